"""usage: typescript.py HEADER OUTPUT. Writes the web package's types, and its plain calls.

Each struct gets straight code to read and write it, which needs no boxed numbers.
"""

import sys
from pathlib import Path

from header import Api, Form, Function, Member, Struct, camel, read_api, title

SCALARS = {
    "bool": "boolean",
    "shove_hash": "string",
    "shove_index": "number | null",
    "shove_text": "string",
}
# On wasm32, where all else that is not a struct takes 4 bytes. Each is aligned to its size.
SIZES = {"bool": 1, "uint16_t": 2, "double": 8, "uint64_t": 8}
# A page has no files, threads or sockets.
LEFT_OUT = {
    f"shove_recorder_{verb}"
    for verb in ("append_to", "save", "save_in_background", "stop_streaming", "stream", "wait")
}


def type_name(api: Api, kind: str, given: bool = False) -> str:
    if kind in api.handles:
        return f"{title(kind)}Base"
    if kind in api.structs or kind in api.enums or kind == "shove_body_id":
        return title(kind) + ("Input" if given and kind in api.structs else "")
    return SCALARS.get(kind, "number")


def layout(api: Api, kind: str) -> tuple[int, int, dict[str, int]]:
    """Its size, its alignment and the offsets of its fields."""
    if kind not in api.structs:
        size = SIZES.get(api.aliases.get(kind, kind), 4)
        return size, size, {}
    end, widest = 0, 1
    offsets: dict[str, int] = {}
    for slot in api.structs[kind].slots:
        size, alignment, _ = layout(api, "*" if slot.stars else slot.type)
        offsets[slot.name] = end + -end % alignment
        end, widest = offsets[slot.name] + size * max(slot.length, 1), max(widest, alignment)
    return end + -end % widest, widest, offsets


def size_of(api: Api, kind: str) -> int:
    return layout(api, kind)[0]


def comment(doc: str, indent: str = "") -> list[str]:
    return [f"{indent}/** {doc} */"] if doc else []


def block(head: str, body: list[str]) -> list[str]:
    return [head + " {", *(f"  {line}" for line in body), "}"]


def interface(api: Api, struct: Struct, given: bool) -> list[str]:
    body: list[str] = []
    for member in struct.fields:
        kind = type_name(api, member.type, given)
        if member.form in (Form.ARRAY, Form.FIXED):
            kind = f"{'readonly ' if given else ''}{kind}[]"
        if member.form is Form.MAYBE:
            kind += " | null"
        body += [*comment(member.doc), f"{camel(member.name)}{'?' if given else ''}: {kind};"]
    head = f"export interface {type_name(api, struct.name, given)}"
    return [*comment(struct.doc), *block(head, body)]


def codec(api: Api, verb: str, kind: str) -> str:
    """The name of the function that reads or writes that type."""
    is_here = kind in api.structs and kind != "shove_vec2"
    return f"{'' if is_here else 'v.'}{verb}{title(kind.removesuffix('_t'))}"


def read(api: Api, kind: str, at: str, into: str) -> str:
    if kind == "float":
        return f"f32[({at}) >> 2]!"
    if kind in api.enums:
        return f"{camel(kind)}Words[v.readInt32({at})]!"
    return f"{codec(api, 'read', kind)}({at}{', ' + into if kind in api.structs else ''})"


def number(value: str, name: str) -> str:
    return f'typeof {value} === "number" ? {value} : v.noNumber({value}, {name})'


def write(api: Api, kind: str, at: str, value: str, name: str) -> str:
    if kind == "float":
        return f"f32[({at}) >> 2] = {number(value, name)};"
    if kind in api.enums:
        return f"v.writeWord({at}, {value}, {name}, {camel(kind)}Words);"
    return f"{codec(api, 'write', kind)}({at}, {value}, {name});"


def reader(api: Api, struct: Struct) -> list[str]:
    offsets, name = layout(api, struct.name)[2], title(struct.name)
    values: dict[str, str] = {}
    for member in struct.fields:
        at, into = f"at + {offsets[member.name]}", f"into?.{camel(member.name)}"
        value = read(api, member.type, at, into)
        if member.form is Form.MAYBE:
            value = f"v.readBool(at + {offsets[member.partner]}) ? {value} : null"
        elif member.form is Form.FIXED:
            value = f"list{title(member.type)}({at}, {member.length}, {into})"
        elif member.form is Form.ARRAY:
            count = f"v.readUint32(at + {offsets[member.partner]})"
            value = f"list{title(member.type)}(v.readUint32({at}), {count}, {into})"
        values[camel(member.name)] = value
    fresh = [f"{key}: {value.replace(f'into?.{key}', 'null')}," for key, value in values.items()]
    return block(f"function read{name}(at: number, into?: {name} | null): {name}", [
        *block("if (!into) return", fresh),
        *(f"into.{key} = {value.replace('?.', '.')};" for key, value in values.items()),
        "return into;",
    ])


def lister(api: Api, kind: str) -> list[str]:
    item = type_name(api, kind)
    value = read(api, kind, f"at + {size_of(api, kind)} * i", "list[i] ?? spare?.[i]")
    spare = ["const spare = v.spareOf(into, count);"] if kind in api.structs else []
    parameters = f"at: number, count: number, into?: {item}[] | null"
    return block(f"function list{title(kind)}({parameters}): {item}[]", [
        "const list = into ?? [];",
        *spare,
        f"for (let i = 0; i < count; ++i) list[i] = {value};",
        "if (list.length !== count) list.length = count;",
        "return list;",
    ])


def field_writer(api: Api, member: Member, offsets: dict[str, int]) -> list[str]:
    key, at = camel(member.name), f"at + {offsets[member.name]}"
    if member.form is Form.VALUE:
        return [write(api, member.type, at, "item", "key")]
    if member.form is Form.MAYBE:
        flag = f"v.writeBool(at + {offsets[member.partner]}, item !== null, key);"
        return [flag, f"if (item !== null) {write(api, member.type, at, 'item', 'key')}"]
    each = f"{size_of(api, member.type)}, {codec(api, 'write', member.type)}"
    if member.form is Form.FIXED:
        return [f'v.writeItems({at}, item, "{key}", {each}, {member.length});']
    return [f'v.writeArray({at}, at + {offsets[member.partner]}, item, "{key}", {each});']


def writer(api: Api, struct: Struct) -> list[str]:
    """It sets just the fields that are given."""
    offsets = layout(api, struct.name)[2]
    cases: list[str] = []
    for member in struct.fields:
        cases += block(f'case "{camel(member.name)}":', [
            f"const item = value.{camel(member.name)};",
            "if (item === undefined) break;",
            *field_writer(api, member, offsets),
            "break;",
        ])
    parameters = f"at: number, value: {type_name(api, struct.name, True)}, name: v.Name"
    head = f"export function write{title(struct.name)}({parameters}): void"
    switch = block("switch (key)", [*cases, "default:", "  v.noField(key);"])
    loop = block("for (const key in value)", switch)
    return block(head, ["v.enter(value, name);", *loop, "v.leave();"])


def take(api: Api, given: Member, library: str) -> tuple[list[str], str]:
    """The statements that prepare an argument, and the argument."""
    name, kind = camel(given.name), given.type
    if kind in api.handles:
        return [], f'v.addressOf({name}, {type_name(api, kind)}, "{name}")'
    if kind == "shove_body_id":
        value = f"{name} ?? 0" if given.optional else name
        return [], f'v.lowHalf({value}, "{name}"), v.highHalf({value})'
    if kind in ("float", "double"):
        return [], number(name, f'"{name}"')
    if kind not in api.structs:
        return [], f'{codec(api, "pass", kind)}({name}, "{name}")'
    at = f"{name}At"
    body = [f"{library}.{api.defaults[kind]}({at});"] if kind in api.defaults else []
    body.append(write(api, kind, at, name, f'"{name}"'))
    room = f"v.allocate({size_of(api, kind)})"
    if given.optional:
        room, body = f"{name} == null ? 0 : {room}", block(f"if ({name} != null)", body)
    return [f"const {at} = {room};", *body], at


def give(api: Api, wanted: Member, into: str) -> tuple[list[str], str, str, str]:
    """Its declarations, its arguments, its value and its type."""
    at, kind, size = f"{camel(wanted.name)}At", wanted.type, size_of(api, wanted.type)
    shown, items = type_name(api, kind), f"list{title(kind)}"
    if wanted.form is Form.BUFFER:
        value = f"{items}(v.buffer, v.readUint32({at}), {into})"
        arguments = f"v.buffer, v.capacity({size}), {at}"
        return [f"const {at} = v.allocate(4);"], arguments, value, shown + "[]"
    if wanted.form is Form.ARRAY:
        value = f"{items}(v.readUint32({at}), v.readUint32({at} + 4), {into})"
        return [f"const {at} = v.allocate(8);"], f"{at}, {at} + 4", value, shown + "[]"
    value = read(api, kind, at, into)
    if wanted.form is Form.MAYBE:
        value, shown = f"v.readBool({at} + {size}) ? {value} : null", shown + " | null"
        return [f"const {at} = v.allocate({size + 1});"], f"{at} + {size}, {at}", value, shown
    return [f"const {at} = v.allocate({size});"], at, value, shown


def function(api: Api, call: Function) -> list[str]:
    creates = call.verb == "create"
    library = "this.library" if call.owner else "core"
    parameters = ["library: Library"] * creates + [
        f"{camel(member.name)}{'?' if member.optional else ''}: {type_name(api, member.type, True)}"
        + (" | null" if member.optional else "")
        for member in call.inputs
    ]
    taken = [take(api, member, library) for member in call.inputs]
    reuses = len(call.results) == 1 and (
        call.results[0].type in api.structs or call.results[0].form in (Form.ARRAY, Form.BUFFER)
    )
    given = [give(api, member, "into" if reuses else "null") for member in call.results]
    parts = taken + [part[:2] for part in given]
    body = [line for lines, _ in parts for line in lines]
    arguments = ["this.address"] * (bool(call.owner) and not creates)
    arguments += [argument for _, argument in parts]
    finish, kind = [f"return {part[2]};" for part in given], given[0][3] if given else "void"
    if creates:
        body.append("const made = v.allocate(4);")
        finish = [f'this.adopt("{call.owner}", made);']
        arguments.append("made")
    elif reuses:
        parameters.append(f"into?: {kind.removesuffix(' | null')} | null")
    elif len(given) > 1:
        named = [(camel(member.name), part) for member, part in zip(call.results, given)]
        kind = "{ " + "; ".join(f"{name}: {part[3]}" for name, part in named) + " }"
        finish = ["return { " + ", ".join(f"{name}: {part[2]}" for name, part in named) + " };"]
    invocation = f"v.check({library}, {library}.{call.name}({', '.join(arguments)}));"
    if call.results and call.results[0].form is Form.BUFFER:
        count, size = f"{camel(call.results[0].name)}At", size_of(api, call.results[0].type)
        invocation = f"do {invocation} while (!v.fits(v.readUint32({count}) * {size}));"
    body += [invocation, *finish]
    if any("v.allocate" in line or "v.passText" in line for line in body):
        body = ["const mark = v.top;", *block("try", body), *block("finally", ["v.release(mark);"])]
    if creates:
        head, body = f"constructor({', '.join(parameters)})", ["super(library);", *body]
    else:
        head = f"{camel(call.verb)}({', '.join(parameters)}): {kind}"
    return [*comment(call.doc), *block(("" if call.owner else "export function ") + head, body)]


def module(api: Api) -> list[str]:
    api.functions = [call for call in api.functions if call.name not in LEFT_OUT]
    lines = [
        "// Made from <shove/shove.h> by physics/bindings/generate/typescript.py.",
        'import { core, f32 } from "./memory.js";',
        'import * as v from "./values.js";',
        'import type { BodyId, Vec2, Vec2Input } from "./values.js";',
        *(f"export const {name} = {value};" for name, value in api.constants.items()),
        "type Call = (...values: number[]) => number;",
        *block("export interface Library", [f"{name}: Call;" for name in api.prototypes]),
    ]
    for name, words in api.enums.items():
        quoted = [f'"{word}"' for word in words]
        lines.append(f"export type {title(name)} = {' | '.join(quoted)};")
        lines.append(f"const {camel(name)}Words = [{', '.join(quoted)}] as const;")
    inputs, outputs = api.input_structs(), api.output_structs()
    for struct in api.structs.values():
        if struct.name == "shove_vec2" or struct not in inputs + outputs:
            continue
        lines += interface(api, struct, False)
        lines += [f"export const sizeOf{title(struct.name)} = {size_of(api, struct.name)};"]
        lines += interface(api, struct, True) + writer(api, struct) if struct in inputs else []
        lines += reader(api, struct) if struct in outputs else []
    for kind in api.listed_types():
        lines += lister(api, kind)
    for owner in ["", *api.handles]:
        calls = [call for call in api.functions if call.owner == owner]
        body = [line for call in calls for line in function(api, call)]
        if owner:
            head = f"export class {type_name(api, owner)} extends v.Handle"
            body = [*comment(api.handles[owner]), *block(head, body)]
        lines += body
    return lines + [""]


if __name__ == "__main__":
    Path(sys.argv[2]).write_text("\n".join(module(read_api(Path(sys.argv[1])))), encoding="utf-8")
