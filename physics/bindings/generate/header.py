"""Reads <shove/shove.h> with pycparser, into the plain values that the generators share."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

from pycparser import CParser, c_ast, c_generator  # type: ignore

# Parameters that may be left out.
OPTIONAL = {"about", "attach", "filter", "options", "rule", "settings"}
# These take flat arrays, bytes, files or part of a struct, so each language writes its own.
BY_HAND = {
    "shove_map_create",
    "shove_recorder_to_bytes",
    "shove_snapshot_from_bytes",
    "shove_snapshot_to_bytes",
    "shove_world_read_poses",
    "shove_world_save",
    "shove_world_set_body",
    "shove_world_set_settings",
    "shove_world_set_velocities",
}
# A function with this ending is another's twin, which takes a vector as two numbers.
SPREAD = "_xy"
STANDARD_TYPES = ("bool", "int32_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t")


class Form(Enum):
    VALUE = auto()  # T
    FIXED = auto()  # T[N]
    MAYBE = auto()  # A field after `bool has_NAME`, or a result after `bool* found`.
    ARRAY = auto()  # const T* in a struct, or const T** as a result; a count follows.
    POINTER = auto()  # const T*, or a handle.
    RESULT = auto()  # T*
    BUFFER = auto()  # T*, capacity, count


@dataclass
class Declaration:
    """A field, a parameter or a result, as C has it."""

    name: str
    type: str
    stars: int = 0
    const: bool = False
    length: int = 0  # Of an array.


@dataclass
class Member:
    """A field or a parameter, as the bindings show it."""

    name: str
    type: str
    form: Form
    doc: str = ""
    partner: str = ""  # Of a field: the one that holds its flag or its count.
    length: int = 0

    @property
    def optional(self) -> bool:
        return self.name in OPTIONAL


@dataclass
class Struct:
    name: str
    doc: str
    slots: list[Declaration]
    fields: list[Member]


@dataclass
class Prototype:
    result: Declaration
    parameters: list[Declaration]


@dataclass
class Function:
    name: str
    doc: str
    owner: str  # The handle that it makes or is a method of, or empty.
    inputs: list[Member]  # Without that handle.
    results: list[Member]

    @property
    def verb(self) -> str:
        return self.name.removeprefix((self.owner or "shove") + "_")


@dataclass
class Api:
    declarations: str = ""  # For a C parser that has no preprocessor.
    constants: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # Other names of numbers.
    enums: dict[str, list[str]] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)  # A struct's default function.
    handles: dict[str, str] = field(default_factory=dict)  # With their comments.
    callbacks: set[str] = field(default_factory=lambda: {"void", "shove_callbacks"})
    prototypes: dict[str, Prototype] = field(default_factory=dict)  # Of every function.
    functions: list[Function] = field(default_factory=list)  # Those that can be generated.

    def reachable(self, found: set[str]) -> list[Struct]:
        """Those structs, and the ones that they hold."""
        for _ in self.structs:
            for name in found & self.structs.keys():
                found = found | {member.type for member in self.structs[name].fields}
        return [struct for name, struct in self.structs.items() if name in found]

    def input_structs(self) -> list[Struct]:
        given = {member.type for call in self.functions for member in call.inputs}
        return self.reachable(given | {"shove_map_options"})

    def output_structs(self) -> list[Struct]:
        return self.reachable({member.type for call in self.functions for member in call.results})

    def listed_types(self) -> list[str]:
        """Those that come back in arrays."""
        members = [member for call in self.functions for member in call.results]
        members += [member for struct in self.output_structs() for member in struct.fields]
        lists = (Form.ARRAY, Form.BUFFER, Form.FIXED)
        return sorted({member.type for member in members if member.form in lists})


def title(name: str) -> str:
    """shove_body_def gives BodyDef."""
    return name.removeprefix("shove_").title().replace("_", "")


def camel(name: str) -> str:
    return name[0] + title(name)[1:]


class Comments:
    """The parser drops them, so they are found again by the line of what they describe."""

    def __init__(self, text: str) -> None:
        self.lines = text.splitlines()

    def above(self, node: Any) -> str:
        start = end = node.coord.line - 1
        while self.lines[start - 1].startswith("/// "):
            start -= 1
        return " ".join(line[4:] for line in self.lines[start:end])

    def beside(self, node: Any) -> str:
        line: str = self.lines[node.coord.line - 1]
        return line.partition("///< ")[2]


def declaration_of(name: str, node: Any) -> Declaration:
    found = Declaration(name, "")
    while not isinstance(node, c_ast.TypeDecl):
        if isinstance(node, c_ast.ArrayDecl):
            found.length = int(node.dim.value)
        elif isinstance(node, c_ast.PtrDecl):
            found.stars += 1
        else:
            raise ValueError(f"{name} has a form that the bindings do not know")
        node = node.type
    found.type, found.const = " ".join(node.type.names), "const" in node.quals
    return found


def read_struct(api: Api, node: Any, comments: Comments) -> Struct:
    struct = Struct(node.name, comments.above(node), [], [])
    previous = Declaration("", "")
    for child in node.decls:
        slot = declaration_of(child.name, child.type)
        member = Member(slot.name, slot.type, Form.VALUE, comments.beside(child), "", slot.length)
        if slot.name.endswith("_count") and previous.stars:
            struct.fields[-1].partner = slot.name
        elif not (slot.name.startswith(("reserved", "has_")) or slot.type in api.callbacks):
            if previous.name == f"has_{slot.name}":
                member.form, member.partner = Form.MAYBE, previous.name
            elif slot.stars or slot.length:
                member.form = Form.ARRAY if slot.stars else Form.FIXED
            struct.fields.append(member)
        struct.slots.append(slot)
        previous = slot
    return struct


def read_function(api: Api, name: str, doc: str, parameters: list[Declaration]) -> None:
    if name in BY_HAND or name.endswith(("_destroy", SPREAD)) or any(
        parameter.type in api.callbacks for parameter in parameters
    ):
        return
    owner = next((handle for handle in api.handles if name.startswith(handle + "_")), "")
    left = [parameter for parameter in parameters if parameter.type != owner]
    call = Function(name, doc, owner, [], [])
    while left:
        first = left.pop(0)
        if first.stars == 0 or (first.const and first.stars == 1) or first.type in api.handles:
            form = Form.POINTER if first.stars else Form.VALUE
            call.inputs.append(Member(first.name, first.type, form))
            continue
        form = Form.RESULT
        if first.name == "found":
            form, first = Form.MAYBE, left.pop(0)
        elif first.stars == 2:
            form, left = Form.ARRAY, left[1:]
        elif left and left[0].name == "capacity":
            form, left = Form.BUFFER, left[2:]
        call.results.append(Member(first.name, first.type, form))
    api.functions.append(call)


def read_prototype(api: Api, node: Any, doc: str) -> None:
    result = declaration_of("", node.type.type)
    parameters = [declaration_of(p.name, p.type) for p in node.type.args.params if p.name]
    api.prototypes[node.name] = Prototype(result, parameters)
    if node.name.startswith("shove_default_"):
        api.defaults[result.type] = node.name
    elif result.type == "shove_status":
        read_function(api, node.name, doc, parameters)


def read_node(api: Api, node: Any, comments: Comments) -> None:
    inner = node.type.type if isinstance(node, c_ast.Typedef) else node.type
    if isinstance(inner, c_ast.Enum):
        # It gives the values of the typedef before it.
        names = [item.name.split("_") for item in inner.values.enumerators]
        shared = next(n for n, words in enumerate(zip(*names)) if len(set(words)) > 1)
        api.enums[api.aliases.popitem()[0]] = ["_".join(name[shared:]).lower() for name in names]
    elif isinstance(inner, c_ast.Struct) and inner.decls is None:
        api.handles[inner.name] = comments.above(node)
    elif isinstance(inner, c_ast.Struct):
        api.handles.pop(inner.name, None)
        if inner.name not in api.callbacks:
            api.structs[inner.name] = read_struct(api, inner, comments)
    elif isinstance(node.type, c_ast.FuncDecl):
        read_prototype(api, node, comments.above(node))
    elif isinstance(inner, c_ast.FuncDecl):
        api.callbacks.add(node.name)
    elif isinstance(inner, c_ast.IdentifierType):
        api.aliases[node.name] = " ".join(inner.names)


def read_api(header: Path) -> Api:
    parts = re.findall(r"#include <shove/(c/\w+\.h)>", header.read_text(encoding="utf-8"))
    text = "".join((header.parent / part).read_text(encoding="utf-8") for part in parts)
    standard = "".join(f"typedef int {name}; " for name in STANDARD_TYPES)
    # The parts use nothing else of the preprocessor.
    tree = CParser().parse(standard + re.sub(r"(//|#define).*", "", text), str(header))
    del tree.ext[: len(STANDARD_TYPES)]
    api = Api(re.sub(r"\s*\n\s*", " ", c_generator.CGenerator().visit(tree)).replace("; ", ";\n"))
    for name, value in re.findall(r"#define SHOVE_(\w+) (\w+)", text):
        api.constants[name] = int(value, 0)
    comments = Comments(text)
    for node in tree.ext:
        read_node(api, node, comments)
    del api.enums["shove_status"]
    return api
