"""usage: csharp.py HEADER OUTPUT. Writes Shove.cs: its types and plain calls, and ByHand.cs."""

import sys
from html import escape
from pathlib import Path

from header import Api, Declaration, Form, Function, Member, Struct, camel, read_api, title

BY_HAND = Path(__file__).parent.parent / "csharp" / "ByHand.cs"
SCALARS = {
    "int32_t": "int",
    "shove_status": "int",
    "shove_text": "string",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
}


def summary(doc: str) -> list[str]:
    return [f"/// <summary>{escape(doc, False)}</summary>"] if doc else []


def block(head: str, body: list[str]) -> list[str]:
    return [head + " {", *(f"  {line}" if line else "" for line in body), "}"]


class Writer:
    """A struct of plain values is a C# struct with the same bytes. One that has a default, or
    points at something, is a class, with a RawNAME to hold those bytes."""

    def __init__(self, api: Api) -> None:
        self.api = api

    def is_class(self, kind: str) -> bool:
        if kind not in self.api.structs:
            return kind == "shove_text"
        return kind in self.api.defaults or any(
            slot.stars or slot.type in self.api.callbacks or self.is_class(slot.type)
            for slot in self.api.structs[kind].slots
        )

    def shown(self, kind: str) -> str:
        api = self.api
        if kind in api.structs or kind in api.enums or kind in api.handles:
            return title(kind)
        kind = api.aliases.get(kind, kind)
        return SCALARS.get(kind, kind)

    def raw(self, kind: str) -> str:
        if kind in ("bool", "uint8_t"):
            return "byte"
        if kind == "shove_text" or kind in self.api.handles or kind in self.api.callbacks:
            return "IntPtr"
        return ("Raw" if self.is_class(kind) else "") + self.shown(kind)

    def declared(self, given: Declaration) -> str:
        opaque = given.type in self.api.handles or given.type in ("void", "shove_callbacks")
        return self.raw(given.type) + "*" * (given.stars - opaque)

    def read(self, kind: str, source: str) -> str:
        if kind == "shove_text":
            return f"Native.ReadText({source})"
        return f"new {title(kind)}({source})" if self.is_class(kind) else source

    def write(self, kind: str, source: str, name: str) -> str:
        if kind == "shove_text":
            return f'Native.WriteText({source}, "{name}")'
        return f'Native.Need({source}, "{name}").ToRaw()' if self.is_class(kind) else source

    def read_array(self, kind: str, items: str, count: str, target: str) -> list[str]:
        return [
            f"{target} = new {self.shown(kind)}[{count}];",
            f"for (int i = 0; i < {count}; ++i) {target.removeprefix('var ')}[i] = "
            f"{self.read(kind, items + '[i]')};",
        ]

    def layout(self, struct: Struct) -> list[str]:
        members = {member.name: member for member in struct.fields}
        body: list[str] = []
        for slot in struct.slots:
            name, kind, member = title(slot.name), self.declared(slot), members.get(slot.name)
            doc = summary(member.doc) if member else []
            if slot.name == "reserved":
                body.append(f"fixed ulong reserved[{slot.length}];")
            elif slot.length:
                body += [f"public {kind} {name}{i};" for i in range(slot.length)]
            elif slot.type == "bool":
                head = f"{'public' if member else 'internal'} bool {name}"
                access = f"get => raw{name} != 0; set => raw{name} = Native.Flag(value);"
                body += [f"byte raw{name};", *doc, f"{head} {{ {access} }}"]
            elif member and member.form is Form.MAYBE and not self.is_class(slot.type):
                flag = title(member.partner)
                body += [f"{kind} raw{name};", *doc, *block(f"public {kind}? {name}", [
                    f"get => {flag} ? raw{name} : ({kind}?)null;",
                    f"set {{ {flag} = value.HasValue; raw{name} = value.GetValueOrDefault(); }}",
                ])]
            else:
                body += [*doc, f"public {kind} {name};"]
        hidden = self.is_class(struct.name)
        head = f"{'internal' if hidden else 'public'} unsafe partial struct {self.raw(struct.name)}"
        return [*([] if hidden else summary(struct.doc)), *block(head, body), ""]

    def field(self, member: Member) -> tuple[str, list[str], list[str]]:
        """Of a class: its type, and the statements that read it from `raw` and write it there."""
        name, kind, partner = title(member.name), member.type, title(member.partner)
        shown, raw = self.shown(kind), f"raw.{name}"
        if member.form is Form.ARRAY:
            return shown + "[]", self.read_array(kind, raw, f"raw.{partner}", name), [
                f"raw.{partner} = (uint)({name}?.Length ?? 0);",
                f"{raw} = ({self.raw(kind)}*)Native.Allocate(raw.{partner} * "
                f"sizeof({self.raw(kind)}));",
                f"for (int i = 0; i < raw.{partner}; ++i) {raw}[i] = "
                f"{self.write(kind, name + '[i]', name)};",
            ]
        if member.form is Form.FIXED:
            places = range(member.length)
            items = ", ".join(f"{raw}{i}" for i in places)
            return shown + "[]", [f"{name} = new[] {{ {items} }};"], [
                f"if ({name}?.Length != {member.length}) "
                f'throw new ArgumentException("{name} must have {member.length} items");',
                *(f"{raw}{i} = {name}[{i}];" for i in places),
            ]
        value = self.read(kind, raw)
        if member.form is Form.MAYBE and self.is_class(kind):
            value = f"raw.{partner} ? {value} : null"
        elif member.form is Form.MAYBE:
            shown += "?"
        return shown, [f"{name} = {value};"], [f"{raw} = {self.write(kind, name, name)};"]

    def wrapper(self, struct: Struct) -> list[str]:
        name, raw = title(struct.name), self.raw(struct.name)
        body: list[str] = []
        reads: list[str] = []
        writes: list[str] = []
        for member in struct.fields:
            kind, read, write = self.field(member)
            body += [*summary(member.doc), f"public {kind} {title(member.name)};"]
            reads += read
            writes += write
        if struct in self.api.input_structs():
            default = self.api.defaults.get(struct.name)
            start = f"Native.{default}()" if default else f"new {raw}()"
            body += [f"readonly {raw} start;  // With the fields of a later library."]
            body += [f"public {name}() : this({start}) {{}}"]
            reads += ["start = raw;"]
            body += block(f"internal {raw} ToRaw()", ["var raw = start;", *writes, "return raw;"])
        body += block(f"internal {name}({raw} raw)", reads)
        head = f"public sealed unsafe partial class {name}"
        return [*summary(struct.doc), *block(head, body), ""]

    def take(self, given: Member) -> tuple[str, list[str], str]:
        """Its parameter, the statements that prepare it, and its argument."""
        name, kind = camel(given.name), given.type
        parameter = f"{self.shown(kind)} {name}"
        if kind in self.api.handles:
            return parameter, [], f'Native.Need({name}, "{name}").Pointer'
        if given.form is Form.VALUE:
            value = f"Native.Flag({name})" if kind == "bool" else self.write(kind, name, name)
            return parameter + (" = 0" if given.optional else ""), [], value
        local = f"raw{title(name)}"
        if not given.optional:
            return parameter, [f"var {local} = {self.write(kind, name, name)};"], f"&{local}"
        mark, value = ("", f"{name}?.ToRaw()") if self.is_class(kind) else ("?", name)
        return f"{self.shown(kind)}{mark} {name} = null", [
            f"var {local} = {value} ?? new {self.raw(kind)}();"
        ], f"{name} != null ? &{local} : null"

    def give(self, wanted: Member, call: Function) -> tuple[str, list[str], str, list[str]]:
        """Its type, its declarations, its arguments, and the statements that return it."""
        kind, shown, raw = wanted.type, self.shown(wanted.type), self.raw(wanted.type)
        if wanted.form is Form.BUFFER:
            arguments = "items, (uint)into.Length, &count"
            return "int", ["uint count;"], arguments, ["return (int)count;"]
        if wanted.form is Form.ARRAY:
            start = [f"{raw}* items;", "uint count;"]
            if kind in self.api.structs and not self.is_class(kind):
                return f"ReadOnlySpan<{shown}>", start, "&items, &count", [
                    f"return Native.Keep(new ReadOnlySpan<{raw}>(items, (int)count), "
                    f"ref kept{title(call.verb)});"
                ]
            finish = [*self.read_array(kind, "items", "count", "var all"), "return all;"]
            return shown + "[]", start, "&items, &count", finish
        value = "result != 0" if kind == "bool" else self.read(kind, "result")
        if wanted.form is Form.MAYBE:
            return shown + "?", [f"{raw} result;", "byte found;"], "&found, &result", [
                f"return found != 0 ? {value} : ({shown}?)null;"
            ]
        return shown, [f"{raw} result;"], "&result", [f"return {value};"]

    def guarded(self, call: Function, body: list[str]) -> list[str]:
        """Frees what the arguments took, and keeps the handles from the collector meanwhile."""
        handles = [camel(given.name) for given in call.inputs if given.type in self.api.handles]
        end = [f"GC.KeepAlive({name});" for name in handles + ["this"] * bool(call.owner)]
        start: list[str] = []
        if any(self.is_class(given.type) for given in call.inputs):
            start, end = ["int mark = Native.Mark;"], ["Native.Release(mark);", *end]
        return [*start, *block("try", body), *block("finally", end)] if end else body

    def as_array(self, call: Function, head: str, parameters: list[str]) -> list[str]:
        """The twin of a call that fills a span."""
        kind = call.results[0].type
        names = [p.partition(" = ")[0].split() for p in parameters]
        arguments = ", ".join(("out " if words[0] == "out" else "") + words[-1] for words in names)
        fill = f"{title(call.verb)}({arguments});"
        own = ", ".join(p for p in parameters if not p.endswith(" into"))
        return block(f"{head} {self.shown(kind)}[] {title(call.verb)}({own})", [
            f"var into = new {self.raw(kind)}[16];",
            f"int count = {fill}",
            *block("if (count > into.Length)", [f"into = new {self.raw(kind)}[count];", fill]),
            *self.read_array(kind, "into", "count", "var all"),
            "return all;",
        ])

    def method(self, call: Function) -> list[str]:
        creates = call.verb == "create"
        taken = [self.take(given) for given in call.inputs]
        parameters = [parameter for parameter, _, _ in taken]
        body = [line for _, lines, _ in taken for line in lines]
        arguments = ["Pointer"] * (bool(call.owner) and not creates) + [a for _, _, a in taken]
        kind = "void"
        finish: list[str] = []
        if creates:
            body, finish = body + ["IntPtr made;"], ["Adopt(made);"]
            arguments.append("&made")
            if any(given.type in self.api.handles for given in call.inputs):
                finish.append(f"{camel(call.inputs[0].name)}.Hold(this);")
        elif call.results:
            kind, start, argument, finish = self.give(call.results[0], call)
            body += start
            arguments.append(argument)
        required = sum(not given.optional for given in call.inputs)
        for other in call.results[1:]:
            parameters.insert(required, f"out {self.shown(other.type)} {other.name}")
            body.append(f"{self.raw(other.type)} raw{title(other.name)};")
            arguments.append(f"&raw{title(other.name)}")
            finish.insert(0, f"{other.name} = raw{title(other.name)};")
        invocation = f"Native.Check(Native.{call.name}({', '.join(arguments)}));"
        access = head = "public" if call.owner else "public static"
        doc, more = call.doc, list[str]()
        if call.results and call.results[0].form is Form.BUFFER:
            raw = self.raw(call.results[0].type)
            parameters.insert(required, f"Span<{raw}> into")
            invocation = f"fixed ({raw}* items = &MemoryMarshal.GetReference(into)) {invocation}"
            more = [*summary(doc), *self.as_array(call, head, parameters)]
            doc += " Writes as many as fit, and returns how many there are."
            access = "private" if self.is_class(call.results[0].type) else head
        elif kind.startswith("ReadOnlySpan"):
            more = [f"{self.raw(call.results[0].type)}[] kept{title(call.verb)};"]
        name = title(call.owner) if creates else f"{kind} {title(call.verb)}"
        body = self.guarded(call, [*body, invocation, *finish])
        return [*summary(doc), *block(f"{access} {name}({', '.join(parameters)})", body), *more, ""]

    def methods(self, owner: str) -> list[str]:
        calls = [call for call in self.api.functions if call.owner == owner]
        return [line for call in calls for line in self.method(call)]

    def imports(self) -> list[str]:
        lines: list[str] = []
        for name, prototype in self.api.prototypes.items():
            given = ", ".join(f"{self.declared(p)} {camel(p.name)}" for p in prototype.parameters)
            lines += ['[DllImport("shove", CallingConvention = CallingConvention.Cdecl)]']
            lines += [f"internal static extern {self.declared(prototype.result)} {name}({given});"]
        return block("internal static unsafe partial class Native", lines)

    def types(self) -> list[str]:
        lines: list[str] = []
        for name, words in self.api.enums.items():
            lines += [f"public enum {title(name)} {{ {', '.join(map(title, words))} }}", ""]
        for struct in self.api.structs.values():
            lines += self.layout(struct)
            lines += self.wrapper(struct) if self.is_class(struct.name) else []
        for name, doc in self.api.handles.items():
            free = f"internal override void Destroy(IntPtr at) => Native.{name}_destroy(at);"
            head = f"public sealed unsafe partial class {title(name)} : Handle"
            lines += [*summary(doc), *block(head, [*self.methods(name), free]), ""]
        constants = [f"public const uint {title(n)} = {v};" for n, v in self.api.constants.items()]
        head = "public static unsafe partial class Engine"
        return lines + block(head, [*constants, "", *self.methods("")]) + ["", *self.imports()]


if __name__ == "__main__":
    generated = block("namespace Shove", Writer(read_api(Path(sys.argv[1]))).types())
    Path(sys.argv[2]).write_text(
        "// <auto-generated>Made by physics/bindings/generate/csharp.py.</auto-generated>\n"
        "#pragma warning disable 169, 649, 1591\n"
        + BY_HAND.read_text(encoding="utf-8")
        + "\n".join(["", *generated, ""]),
        encoding="utf-8",
    )
