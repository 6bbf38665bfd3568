"""usage: lua.py HEADER OUTPUT. Writes the Lua module's declarations, types and plain methods."""

import sys
from pathlib import Path

from header import Api, Form, Function, Member, Struct, read_api, title

SCALARS = {
    "bool": "boolean",
    "double": "number",
    "float": "number",
    "shove_hash": "string",
    "shove_index": "integer?",
    "shove_text": "string",
}
# At the top level of a call these are plain numbers, as in LÖVE.
SPREAD = {"shove_vec2": [".x", ".y"], "shove_pose": [".position.x", ".position.y", ".angle"]}


def type_name(api: Api, kind: str, given: bool = False) -> str:
    if kind in api.structs:
        return f"shove.{title(kind)}{'Input' if given else ''}"
    if kind in api.enums or kind in api.handles:
        return f"shove.{title(kind)}"
    return SCALARS.get(kind, "integer")


def annotate(api: Api, struct: Struct, given: bool) -> list[str]:
    lines = [f"---{struct.doc}", f"---@class {type_name(api, struct.name, given)}"]
    for member in struct.fields:
        kind = type_name(api, member.type, given) + ("[]" if member.form is Form.ARRAY else "")
        if given and member.form is Form.MAYBE:
            kind += "|false"
        mark = "?" if given or member.form is Form.MAYBE else ""
        lines.append(f"---@field {member.name}{mark} {kind} {member.doc}")
    return lines + [""]


def codec(api: Api, struct: Struct) -> list[str]:
    start = f"C.{api.defaults[struct.name]}" if struct.name in api.defaults else "nil"
    lines = [f'values.struct("{struct.name}", {start}, {{']
    for member in struct.fields:
        key = {Form.MAYBE: "flag", Form.ARRAY: "count"}.get(member.form)
        partner = f', {key} = "{member.partner}"' if key else ""
        lines.append(f'  {{ name = "{member.name}", type = "{member.type}"{partner} }},')
    return lines + ["})", ""]


def parameters(api: Api, given: Member) -> tuple[dict[str, str], str]:
    """Its Lua parameters with their types, and the argument that they make."""
    name = given.name
    if given.type == "shove_vec2":
        return {f"{name}_x": "number", f"{name}_y": "number"}, (
            f'values.vector({name}_x, {name}_y, "{name}")'
        )
    argument = f'T.{given.type}.put({name}, "{name}")'
    if given.optional and given.form is Form.POINTER:
        argument = f"{name} and {argument} or nil"
    return {name: type_name(api, given.type, True) + ("?" if given.optional else "")}, argument


def result(api: Api, wanted: Member) -> tuple[list[str], str, dict[str, str]]:
    """Its declarations, its arguments, and what it returns, with their types."""
    name, kind = f"out_{wanted.name}", wanted.type
    lua = type_name(api, kind)
    count = 'local count = ffi.new("uint32_t[1]")'
    if wanted.form is Form.BUFFER:
        return [f"local {name} = values.buffer(T.{kind})", count], (
            f"{name}.items, {name}.capacity, count"
        ), {f"values.list(T.{kind}, {name}.items, count[0])": f"{lua}[]"}
    if wanted.form is Form.ARRAY:
        return [f'local {name} = ffi.new("const {kind}*[1]")', count], f"{name}, count", {
            f"values.list(T.{kind}, {name}[0], count[0])": f"{lua}[]"
        }
    # A reference to an array's item does not keep the array from the collector.
    made = f'ffi.new("{kind}[1]")'
    lines = [f"local {name} = " + (f"values.keep({made})" if kind in api.structs else made)]
    returned = {f"{name}[0]{path}": "number" for path in SPREAD.get(kind, [])}
    returned = returned or {f"T.{kind}.get({name}[0])": lua}
    if wanted.form is Form.RESULT:
        return lines, name, returned
    lines.append('local found = ffi.new("bool[1]")')
    return lines, f"found, {name}", {value: f"{lua}?" for value, lua in returned.items()}


def function(api: Api, call: Function) -> list[str]:
    creates = call.verb == "create"
    is_method = bool(call.owner) and not creates
    given: dict[str, str] = {}
    returned: dict[str, str] = {}
    body = ["values.begin()"]
    arguments = [f'T.{call.owner}.put(self, "self")'] if is_method else []
    for member in call.inputs:
        names, argument = parameters(api, member)
        given |= names
        arguments.append(argument)
    for member in call.results:
        lines, argument, values = result(api, member)
        body += lines
        arguments.append(argument)
        returned |= values
    if creates:
        body.append(f'local made = ffi.new("{call.owner}*[1]")')
        arguments.append("made")
        returned[f"T.{call.owner}.get(made[0])"] = type_name(api, call.owner)
    invocation = f"check(C.{call.name}({', '.join(arguments)}))"
    forms = {member.form: member for member in call.results}
    if buffer := forms.get(Form.BUFFER):
        body += ["repeat", f"  {invocation}", f"until values.fits(out_{buffer.name}, count[0])"]
    else:
        body.append(invocation)
    if Form.MAYBE in forms:
        body.append("if not found[0] then return nil end")
    if returned:
        body.append(f"return {', '.join(returned)}")
    name = f"{title(call.owner)}:{call.verb}" if is_method else (
        f"shove.{call.owner.removeprefix('shove_') or call.verb}"
    )
    return [
        f"---{call.doc}",
        *(f"---@param {word} {kind}" for word, kind in given.items()),
        *(f"---@return {kind}" for kind in returned.values()),
        f"function {name}({', '.join(given)})",
        *(f"  {line}" for line in body),
        "end",
        "",
    ]


def module(api: Api) -> list[str]:
    lines = [
        "-- Made from <shove/shove.h> by physics/bindings/generate/lua.py.",
        'local ffi = require("ffi")',
        f"ffi.cdef([[{api.declarations}]])",
        'local values = require("shove.values")',
        "local C, T, check = values.library, values.codecs, values.check",
        "",
        "---@class shove",
        "local shove = {}",
        *(f"shove.{name} = {value}" for name, value in api.constants.items()),
        "",
    ]
    for name, words in api.enums.items():
        quoted = [f'"{word}"' for word in words]
        lines.append(f"---@alias shove.{title(name)} {'|'.join(quoted)}")
        lines += [f"values.enum(\"{name}\", {{ {', '.join(quoted)} }})", ""]
    for struct in api.structs.values():
        lines += annotate(api, struct, False)
        if struct.name != "shove_vec2":
            if struct.name in api.input_structs():
                lines += annotate(api, struct, True)
            lines += codec(api, struct)
    for name, doc in api.handles.items():
        lines += [f"---{doc}", f"---@class shove.{title(name)}: shove.Handle"]
        lines += [f'local {title(name)} = values.handle("{name}")']
        lines += [f"shove.{title(name)} = {title(name)}", ""]
    for call in api.functions:
        lines += function(api, call)
    return lines + ["return shove"]


if __name__ == "__main__":
    text = "".join(line.rstrip() + "\n" for line in module(read_api(Path(sys.argv[1]))))
    Path(sys.argv[2]).write_text(text, encoding="utf-8")
