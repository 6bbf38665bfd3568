"""usage: typescript.py HEADER OUTPUT. Writes the web package's types, layouts and plain methods."""

import sys
from functools import partial
from pathlib import Path

from header import Api, Form, Function, Member, Struct, read_api, title

SCALARS = {
    "bool": "boolean",
    "shove_hash": "string",
    "shove_index": "number | null",
    "shove_text": "string",
}
# On wasm32, where all else that is not a struct takes 4 bytes. Each is aligned to its size.
SIZES = {"bool": 1, "uint16_t": 2, "double": 8, "uint64_t": 8, "shove_body_id": 8}
# A page has no files, threads or sockets.
LEFT_OUT = {
    f"shove_recorder_{verb}"
    for verb in ("append_to", "save", "save_in_background", "stop_streaming", "stream", "wait")
}


def camel(name: str) -> str:
    return name[0] + title(name)[1:]


def type_name(api: Api, kind: str, given: bool = False) -> str:
    if kind in api.handles:
        return f"{title(kind)}Base"
    if kind in api.structs or kind in api.enums or kind == "shove_body_id":
        return title(kind) + ("Input" if given and kind in api.structs else "")
    return SCALARS.get(kind, "number")


def layout(api: Api, kind: str) -> tuple[int, int, dict[str, int]]:
    """Its size, its alignment and the offsets of its fields."""
    if kind not in api.structs:
        return SIZES.get(kind, 4), SIZES.get(kind, 4), {}
    end, widest = 0, 1
    offsets: dict[str, int] = {}
    for name, inner, repeats in api.structs[kind].slots:
        size, alignment, _ = layout(api, inner)
        offsets[name] = end + -end % alignment
        end, widest = offsets[name] + size * repeats, max(widest, alignment)
    return end + -end % widest, widest, offsets


def comment(doc: str, indent: str = "") -> list[str]:
    return [f"{indent}/** {doc} */"] if doc else []


def interface(api: Api, struct: Struct, given: bool) -> list[str]:
    lines = [*comment(struct.doc), f"export interface {type_name(api, struct.name, given)} {{"]
    for member in struct.fields:
        kind = type_name(api, member.type, given)
        if member.form is Form.ARRAY:
            kind = f"{'readonly ' if given else ''}{kind}[]"
        if member.form is Form.MAYBE:
            kind += " | null"
        lines += comment(member.doc, "  ")
        lines.append(f"  {camel(member.name)}{'?' if given else ''}: {kind};")
    return lines + ["}", ""]


def codec(api: Api, struct: Struct) -> list[str]:
    size, _, offsets = layout(api, struct.name)
    given = type_name(api, struct.name, True) if struct.name in api.input_structs() else "never"
    start = f'"{api.defaults[struct.name]}"' if struct.name in api.defaults else "null"
    lines = [
        f"export const {struct.name}: v.Struct<{given}, {title(struct.name)}> = "
        f"v.struct({size}, {start}, () => ({{"
    ]
    for member in struct.fields:
        key = {Form.MAYBE: "flag", Form.ARRAY: "count"}.get(member.form)
        partner = f", {key}: {offsets[member.partner]}" if key else ""
        lines.append(
            f"  {camel(member.name)}: {{ offset: {offsets[member.name]}, "
            f"codec: {codec_name(api, member.type)}{partner} }},"
        )
    return lines + ["}));", ""]


def codec_name(api: Api, kind: str) -> str:
    is_here = kind in api.enums or (kind in api.structs and kind != "shove_vec2")
    return kind if is_here else f"v.{kind}"


def argument(api: Api, given: Member) -> str:
    name = camel(given.name)
    if given.type in api.handles:
        return f'v.addressOf({name}, {type_name(api, given.type)}, "{name}")'
    passed = f'{codec_name(api, given.type)}.pass({name}, "{name}")'
    absent = "0" if given.form is Form.POINTER else "0n"
    return f"{name} == null ? {absent} : {passed}" if given.optional else passed


def result(api: Api, wanted: Member) -> tuple[str, str]:
    """The object that takes it, and its type."""
    maker, suffix = {
        Form.RESULT: ("result", ""),
        Form.MAYBE: ("maybe", " | null"),
        Form.ARRAY: ("view", "[]"),
        Form.BUFFER: ("buffer", "[]"),
    }[wanted.form]
    return f"v.{maker}({codec_name(api, wanted.type)})", type_name(api, wanted.type) + suffix


def function(api: Api, call: Function) -> list[str]:
    given = ", ".join(
        f"{camel(member.name)}{'?' if member.optional else ''}: {type_name(api, member.type, True)}"
        + (" | null" if member.optional else "")
        for member in call.inputs
    )
    arguments = list(map(partial(argument, api), call.inputs))
    if call.verb == "create":
        return [
            *comment(call.doc),
            f"constructor({given}) {{",
            f'  super("{call.owner}", () => [{", ".join(arguments)}]);',
            "}",
        ]
    if call.owner:
        arguments.insert(0, "this.address")
    results = {camel(member.name): result(api, member) for member in call.results}
    kinds = [kind for _, kind in results.values()]
    values = [f"{name}Out.read()" for name in results]
    if len(results) > 1:
        kinds = ["{ " + "; ".join(f"{name}: {kind}" for name, kind in zip(results, kinds)) + " }"]
        values = ["{ " + ", ".join(f"{name}: {read}" for name, read in zip(results, values)) + " }"]
    outputs = ", ".join(f"{name}Out" for name in results)
    return [
        *comment(call.doc),
        f"{'' if call.owner else 'export function '}{camel(call.verb)}({given}): "
        f"{kinds[0] if kinds else 'void'} {{",
        f"  {'return ' if results else ''}v.scoped(() => {{",
        *(f"    const {name}Out = {made};" for name, (made, _) in results.items()),
        f'    v.call("{call.name}", [{", ".join(arguments)}], [{outputs}]);',
        *(f"    return {value};" for value in values),
        "  });",
        "}",
    ]


def module(api: Api) -> list[str]:
    api.functions = [call for call in api.functions if call.name not in LEFT_OUT]
    del api.structs["shove_stream_options"], api.enums["shove_status"]
    lines = [
        "// Made from <shove/shove.h> by physics/bindings/generate/typescript.py.",
        'import * as v from "./values.js";',
        'import type { BodyId, Vec2, Vec2Input } from "./values.js";',
        "",
        *(f"export const {name} = {value};" for name, value in api.constants.items()),
        "",
    ]
    for name, words in api.enums.items():
        quoted = [f'"{word}"' for word in words]
        lines.append(f"export type {title(name)} = {' | '.join(quoted)};")
        lines += [f"const {name} = v.words<{title(name)}>([{', '.join(quoted)}]);", ""]
    for struct in api.structs.values():
        if struct.name != "shove_vec2":
            lines += interface(api, struct, False)
            if struct.name in api.input_structs():
                lines += interface(api, struct, True)
            lines += codec(api, struct)
    for owner in ["", *api.handles]:
        calls = [call for call in api.functions if call.owner == owner]
        body = [line for call in calls for line in function(api, call)]
        if owner:
            head = f"export class {type_name(api, owner)} extends v.Handle {{"
            body = [*comment(api.handles[owner]), head, *(f"  {line}" for line in body), "}"]
        lines += body + [""]
    return lines


if __name__ == "__main__":
    Path(sys.argv[2]).write_text("\n".join(module(read_api(Path(sys.argv[1])))), encoding="utf-8")
