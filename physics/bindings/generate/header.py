"""Reads <shove/shove.h> into plain values. It knows only the forms that the header uses."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

# Parameters that may be left out.
OPTIONAL = {"about", "attach", "filter", "options", "rule", "settings"}
# These take flat arrays, bytes or part of a struct, so each language writes its own.
BY_HAND = {
    "shove_snapshot_from_bytes",
    "shove_snapshot_to_bytes",
    "shove_world_read_poses",
    "shove_world_save",
    "shove_world_set_body",
    "shove_world_set_settings",
    "shove_world_set_velocities",
}


class Form(Enum):
    VALUE = auto()  # T
    MAYBE = auto()  # A field after `bool has_NAME`, or a result after `bool* found`.
    ARRAY = auto()  # const T* in a struct, or const T** as a result; a count follows.
    POINTER = auto()  # const T*, or a handle.
    RESULT = auto()  # T*
    BUFFER = auto()  # T*, capacity, count


@dataclass
class Member:
    """A field or a parameter."""

    name: str
    type: str
    form: Form
    doc: str = ""
    partner: str = ""  # Of a field: the one that holds its flag or its count.

    @property
    def optional(self) -> bool:
        return self.name in OPTIONAL


@dataclass
class Struct:
    name: str
    doc: str
    slots: list[tuple[str, str, int]]  # Every C field: its name, type or "*", and repeats.
    fields: list[Member]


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
    enums: dict[str, list[str]] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)  # A struct's default function.
    handles: dict[str, str] = field(default_factory=dict)  # With their comments.
    callbacks: set[str] = field(default_factory=lambda: {"void"})
    functions: list[Function] = field(default_factory=list)

    def input_structs(self) -> set[str]:
        found = {given.type for call in self.functions for given in call.inputs}
        for _ in self.structs:
            for name in found & self.structs.keys():
                found |= {member.type for member in self.structs[name].fields}
        return found & self.structs.keys()


def title(name: str) -> str:
    """shove_body_def gives BodyDef."""
    return name.removeprefix("shove_").title().replace("_", "")


def split_declaration(text: str) -> tuple[str, str, str]:
    """Gives the type, its marks as in "const**", and the name."""
    parts = re.fullmatch(r"\s*(const )?(\w+)(\**)\s+(\w+)\s*", text)
    if parts is None:
        raise ValueError(f"not a form that the bindings know: {text}")
    return parts[2], (parts[1] or "").strip() + parts[3], parts[4]


def read_struct(api: Api, name: str, doc: str, body: str) -> Struct:
    struct = Struct(name, doc, [], [])
    for text, repeats, note in re.findall(r"([^;\n]+?)(?:\[(\d+)\])?;(?:\s*///< (.*))?", body):
        kind, marks, member = split_declaration(text)
        previous = struct.slots[-1] if struct.slots else ("", "", 0)
        is_pointer = marks or kind in api.callbacks
        struct.slots.append((member, "*" if is_pointer else kind, int(repeats or 1)))
        if member == "reserved" or member.startswith("has_") or kind in api.callbacks:
            continue
        if member.endswith("_count") and previous[1] == "*":
            struct.fields[-1].partner = member
        elif previous[0] == f"has_{member}":
            struct.fields.append(Member(member, kind, Form.MAYBE, note, previous[0]))
        else:
            struct.fields.append(Member(member, kind, Form.ARRAY if marks else Form.VALUE, note))
    return struct


def read_function(api: Api, name: str, doc: str, parameters: str) -> None:
    left = [split_declaration(text) for text in parameters.split(",")]
    if name in BY_HAND or name.endswith("_destroy") or any(
        kind in api.callbacks or kind == "shove_callbacks" for kind, _, _ in left
    ):
        return
    owner = next((handle for handle in api.handles if name.startswith(handle + "_")), "")
    left = [parameter for parameter in left if parameter[0] != owner]
    call = Function(name, doc, owner, [], [])
    while left:
        kind, marks, word = left.pop(0)
        if marks in ("", "const*") or kind in api.handles:
            call.inputs.append(Member(word, kind, Form.POINTER if marks else Form.VALUE))
        elif word == "found":
            kind, _, word = left.pop(0)
            call.results.append(Member(word, kind, Form.MAYBE))
        elif marks == "const**":
            call.results.append(Member(word, kind, Form.ARRAY))
            del left[0]
        elif left and left[0][2] == "capacity":
            call.results.append(Member(word, kind, Form.BUFFER))
            del left[:2]
        else:
            call.results.append(Member(word, kind, Form.RESULT))
    api.functions.append(call)


def read_statement(api: Api, doc: str, text: str) -> None:
    if found := re.match(r"typedef int32_t (\w+);\nenum \{(.*)\};", text, re.S):
        names = [name.split("_") for name in re.findall(r"\bSHOVE_\w+", found[2])]
        shared = next(n for n, words in enumerate(zip(*names)) if len(set(words)) > 1)
        api.enums[found[1]] = ["_".join(words[shared:]).lower() for words in names]
    elif found := re.match(r"(?:typedef )?struct (\w+) \{(.*)\}", text, re.S):
        api.structs[found[1]] = read_struct(api, found[1], doc, found[2])
        api.handles.pop(found[1], None)
    elif found := re.match(r"typedef struct (\w+) \1;", text):
        api.handles[found[1]] = doc
    elif found := re.match(r"typedef \w+ \(\*(\w+)\)", text):
        api.callbacks.add(found[1])
    elif found := re.match(r"(\w+) (shove_default_\w+)\(void\);", text):
        api.defaults[found[1]] = found[2]
    elif found := re.match(r"shove_status (\w+)\((.*)\);", text, re.S):
        read_function(api, found[1], doc, found[2])


def read_api(header: Path) -> Api:
    parts = re.findall(r"#include <shove/(c/\w+\.h)>", header.read_text(encoding="utf-8"))
    text = "".join((header.parent / part).read_text(encoding="utf-8") for part in parts)
    api = Api(re.sub(r"\n\s*\n+", "\n", re.sub(r" *(//|#define).*", "", text)))
    for name, value in re.findall(r"#define SHOVE_(\w+) (\w+)", text):
        api.constants[name] = int(value, 0)
    statement = r"^((?:/// .*\n)*)((?:typedef int32_t \w+;\n(?=enum))?\w[^;{]*(?:\{[^}]*\}[^;]*)?;)"
    for comment, code in re.findall(statement, text, re.M):
        read_statement(api, " ".join(line[4:] for line in comment.splitlines()), code)
    del api.structs["shove_callbacks"]
    return api
