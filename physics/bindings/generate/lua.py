"""usage: lua.py HEADER OUTPUT. Writes the Lua module: its plain calls, and its other parts."""

import re
import sys
from pathlib import Path

from header import SPREAD, Api, Form, Function, Member, Struct, read_api, title

SOURCES = Path(__file__).parent.parent / "lua"
SCALARS = {
    "bool": "boolean",
    "double": "number",
    "float": "number",
    "shove_hash": "string",
    "shove_index": "integer?",
    "shove_text": "string",
}
# At the top level of a call these are plain numbers, as in LÖVE.
NUMBERS = {"shove_vec2": [".x", ".y"], "shove_pose": [".position.x", ".position.y", ".angle"]}


def type_name(api: Api, kind: str, given: bool = False) -> str:
    if kind in api.structs:
        return f"shove.{title(kind)}{'Input' if given else ''}"
    if kind in api.enums or kind in api.handles:
        return f"shove.{title(kind)}"
    return SCALARS.get(kind, "integer")


def annotate(api: Api, struct: Struct, given: bool) -> list[str]:
    lines = [f"---{struct.doc}", f"---@class {type_name(api, struct.name, given)}"]
    for member in struct.fields:
        kind = type_name(api, member.type, given)
        if member.form in (Form.ARRAY, Form.FIXED):
            kind += "[]"
        if given and member.form is Form.MAYBE:
            kind += "|false"
        mark = "?" if given or member.form is Form.MAYBE else ""
        lines.append(f"---@field {member.name}{mark} {kind} {member.doc}")
    return lines + [""]


def writer(api: Api, struct: Struct) -> list[str]:
    start = f"C.{api.defaults[struct.name]}()" if struct.name in api.defaults else "nil"
    lines = [f'values.struct("{struct.name}", {start}, {{']
    for member in struct.fields:
        extra = {
            Form.MAYBE: f', flag = "{member.partner}"',
            Form.ARRAY: f', count = "{member.partner}"',
            Form.FIXED: f", length = {member.length}",
        }.get(member.form, "")
        lines.append(f'  {member.name} = {{ type = "{member.type}"{extra} }},')
    return lines + ["})", ""]


def read(api: Api, kind: str, source: str, into: str) -> str:
    if kind in api.structs:
        return f"get.{kind}({source}, {into})"
    if kind in ("bool", "double", "float", "int32_t", "uint32_t"):
        return source
    return f"get.{kind}({source})"


def reader(api: Api, struct: Struct) -> list[str]:
    """Straight code for each type lets the compiler do without boxes and references."""
    lines = ["---@type shove.Reader", f"get.{struct.name} = function(c, t)", "  t = t or {}"]
    for member in struct.fields:
        source, into = f"c.{member.name}", f"t.{member.name}"
        value = read(api, member.type, source, into)
        if member.form is Form.MAYBE:
            value = f"c.{member.partner} and {value} or nil"
        elif member.form is not Form.VALUE:
            count = member.length or f"c.{member.partner}"
            value = f"list.{member.type}({source}, {count}, {into})"
        lines.append(f"  {into} = {value}")
    return lines + ["  return t", "end", ""]


def lister(api: Api, kind: str) -> list[str]:
    return [
        "---@type shove.Lister",
        f"list.{kind} = function(items, count, t)",
        "  t = values.resize(t, count)",
        f"  for i = 1, count do t[i] = {read(api, kind, 'items[i - 1]', 't[i]')} end",
        "  return t",
        "end",
        "",
    ]


class Method:
    """One call. The memory for its arguments and results is made once, outside the function."""

    def __init__(self, api: Api, call: Function) -> None:
        self.api, self.call = api, call
        self.spread = call.name + SPREAD in api.prototypes
        self.scratch: list[str] = []
        self.parameters: dict[str, str] = {}
        self.arguments: list[str] = []
        self.returned: dict[str, str] = {}

    def reserve(self, name: str, kind: str) -> str:
        self.scratch += ["---@type any", f'local {name} = ffi.new("{kind}")']
        return name

    def take(self, given: Member) -> None:
        name, kind = given.name, given.type
        if kind == "shove_vec2":
            self.parameters |= {f"{name}_x": "number", f"{name}_y": "number"}
            argument = f'put.float({name}_x, "{name}"), put.float({name}_y, "{name}")'
            if not self.spread:
                argument = f"values.vector({self.reserve(f'in_{name}', kind)}, {argument})"
            self.arguments.append(argument)
            return
        self.parameters[name] = type_name(self.api, kind, True) + ("?" if given.optional else "")
        argument = f'put.{kind}({name}, "{name}")'
        if kind in self.api.structs:
            argument = f'fill.{kind}({self.reserve(f"in_{name}", kind)}, {name}, "{name}")'
        if given.optional and given.form is Form.POINTER:
            argument = f"{name} and {argument} or nil"
        self.arguments.append(argument)

    def give(self, wanted: Member) -> None:
        name, kind = f"out_{wanted.name}", wanted.type
        lua = type_name(self.api, kind)
        if wanted.form in (Form.BUFFER, Form.ARRAY):
            self.parameters["into"] = f"{lua}[]?"
            if wanted.form is Form.BUFFER:
                self.scratch.append(f'local {name} = values.buffer("{kind}")')
                self.arguments.append(f"{name}.items, {name}.capacity, count")
            else:
                self.arguments.append(self.reserve(name, f"const {kind}*[1]") + ", count")
            items = f"{name}.items" if wanted.form is Form.BUFFER else f"{name}[0]"
            self.returned[f"list.{kind}({items}, count[0], into)"] = f"{lua}[]"
            return
        is_struct = kind in self.api.structs
        self.reserve(name, kind if is_struct else f"{kind}[1]")
        maybe = "?" if wanted.form is Form.MAYBE else ""
        self.arguments.append(f"found, {name}" if maybe else name)
        if kind in NUMBERS:
            self.returned |= {name + path: "number" + maybe for path in NUMBERS[kind]}
            return
        if is_struct:
            self.parameters["into"] = f"{lua}?"
        value = read(self.api, kind, name if is_struct else f"{name}[0]", "into")
        self.returned[value] = lua + maybe

    def lines(self) -> list[str]:
        call = self.call
        creates = call.verb == "create"
        is_method = bool(call.owner) and not creates
        if is_method:
            self.arguments.append(f'put.{call.owner}(self, "self")')
        for member in call.inputs:
            self.take(member)
        for member in call.results:
            self.give(member)
        if creates:
            self.arguments.append(self.reserve("made", f"{call.owner}*[1]"))
            self.returned[f"get.{call.owner}(made[0])"] = type_name(self.api, call.owner)
        symbol = call.name + (SPREAD if self.spread else "")
        body = [f"check(C.{symbol}({', '.join(self.arguments)}))"]
        forms = {member.form: member for member in call.results}
        if buffer := forms.get(Form.BUFFER):
            body += [f"if not values.fits(out_{buffer.name}, count[0]) then {body[0]} end"]
        if "into" in self.parameters or "fill." in body[0]:
            body.insert(0, f"values.begin({'self' if is_method else ''})")
        if Form.MAYBE in forms:
            body.append("if not found[0] then return nil end")
        if self.returned:
            body.append(f"return {', '.join(self.returned)}")
        name = f"{title(call.owner)}:{call.verb}" if is_method else (
            f"shove.{call.owner.removeprefix('shove_') or call.verb}"
        )
        block = [
            *self.scratch,
            f"---{call.doc}",
            *(f"---@param {word} {kind}" for word, kind in self.parameters.items()),
            *(f"---@return {kind}" for kind in self.returned.values()),
            f"function {name}({', '.join(self.parameters)})",
            *(f"  {line}" for line in body),
            "end",
        ]
        return ["do", *(f"  {line}" for line in block), "end", ""]


def plain_calls(api: Api) -> str:
    lines = [
        'local values = require("shove.values")',
        'local C = require("shove.library")',
        "local put, fill, get, check = values.put, values.fill, values.get, values.check",
        "---@type table<string, shove.Lister>",
        "local list = {}",
        "---@type any, any",
        'local count, found = ffi.new("uint32_t[1]"), ffi.new("bool[1]")',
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
    for struct in api.input_structs():
        if struct.name != "shove_vec2":
            lines += annotate(api, struct, True) + writer(api, struct)
    for struct in api.output_structs():
        lines += annotate(api, struct, False) + reader(api, struct)
    for kind in api.listed_types():
        lines += lister(api, kind)
    for name, doc in api.handles.items():
        lines += [f"---{doc}", f"---@class shove.{title(name)}: shove.Handle"]
        lines += [f'local {title(name)} = values.handle("{name}")']
        lines += [f"shove.{title(name)} = {title(name)}", ""]
    for call in api.functions:
        lines += Method(api, call).lines()
    return "\n".join(lines + ["return shove", ""])


def module(api: Api) -> str:
    """One file, so that a game can give it any name and folder."""
    parts = {
        name: (SOURCES / "shove" / f"{name}.lua").read_text(encoding="utf-8")
        for name in ("library", "values")
    } | {"api": plain_calls(api)}
    text = "".join(f"local {name}_part = (function()\n{parts[name]}end)()\n\n" for name in parts)
    text += (SOURCES / "shove.lua").read_text(encoding="utf-8")
    text = text.replace('local ffi = require("ffi")\n', "")
    return (
        "-- Shove for LuaJIT and LÖVE. Made by physics/bindings/generate/lua.py.\n"
        'local ffi = require("ffi")\n'
        f'if not pcall(ffi.typeof, "shove_world") then ffi.cdef([[{api.declarations}]]) end\n\n'
    ) + re.sub(r'require\("shove\.(\w+)"\)', r"\1_part", text)


if __name__ == "__main__":
    whole = module(read_api(Path(sys.argv[1])))
    Path(sys.argv[2]).write_text(re.sub(r" +\n", "\n", whole), encoding="utf-8")
