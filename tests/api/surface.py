"""Holds the public surface to surface.txt: C declarations, exports, types, fields and flags.

A line that has gone or changed breaks a promise, and always fails. New lines fail until
`surface.py --add` has entered them. Structs' sizes are promised for one BOUGH_ABI, so changing one
means raising that. Run it from the project's root, after `./dev build`.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LIST = Path(__file__).with_name("surface.txt")
HEADER = ["-Ibuild/include", "-x", "c", "build/include/bough/bough.h"]
PRIVATE_MARK = "The rest is"  # a comment after which a struct's members are the library's own
PRIVATE_VERSION = "BOUGH_PRIVATE"  # of symbols that libbough-core exports for libbough alone
PRIVATE_STRUCTS = {
    f"Bough{name}"
    for name in ["Array", "Controller", "Geometry", "List", "Modifier", "Node", "Object"]
}
Json = dict[str, Any]


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def enumerators(enum: Json) -> Iterator[str]:
    value = -1
    for constant in enum["inner"]:
        if constant["kind"] != "EnumConstantDecl":
            continue
        given = constant.get("inner", [{}])[0]
        while "value" not in given and "inner" in given:
            given = given["inner"][0]
        value = int(given.get("value", value + 1))
        # A count of the others grows with them.
        is_count = re.search("_(COUNT|KINDS)$", constant["name"])
        yield f"constant {constant['name']}" + ("" if is_count else f" = {value}")


def private_members(name: str, source: str) -> str:
    body = re.search(rf"struct {name} {{(.*?)\n}}", source, re.DOTALL)
    return body[1].partition(PRIVATE_MARK)[2] if body else ""


def members(struct: Json, source: str) -> Iterator[str]:
    private = private_members(struct["name"], source)
    fields = [inner for inner in struct.get("inner", []) if inner["kind"] == "FieldDecl"]
    for place, field in enumerate(fields):
        name = field["name"]
        if name != "reserved" and not re.search(rf"\b{name}[;,\[]", private):
            yield f"member {struct['name']}.{name} #{place}: {field['type']['qualType']}"


def declarations(tree: Json) -> Iterator[str]:
    source = output_of("clang", "-E", "-C", "-P", *HEADER)
    for item in tree["inner"]:
        name = item.get("name", "")
        if not name.lower().startswith("bough") or name == "bough_abi_mark":
            continue
        if item["kind"] == "EnumDecl":
            yield from enumerators(item)
        elif item["kind"] == "RecordDecl" and name not in PRIVATE_STRUCTS:
            yield from members(item, source)
        elif item["kind"] != "RecordDecl":
            kind = {"FunctionDecl": "function", "VarDecl": "record", "TypedefDecl": "typedef"}
            yield f"{kind[item['kind']]} {name}: {item['type']['qualType']}"
    for macro in re.findall(r"#define (bough_\w+|BOUGH_\w+)", output_of("clang", "-E", "-dM", *HEADER)):
        yield f"macro {macro}"


def abi() -> str:
    macros = output_of("clang", "-E", "-dM", *HEADER)
    return str(re.findall(r"#define BOUGH_ABI (\d+)", macros)[0])


def sizes() -> Iterator[str]:
    """Members' order and types are promised apart, so these complete the binary layout."""
    dump = output_of("clang", "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete", *HEADER)
    number = abi()
    for name, size in re.findall(r"0 \| (?:struct|union) (Bough\w+)\n.*?sizeof=(\d+)", dump, re.DOTALL):
        yield f"layout {number} {name}: {size} bytes"


def exports(declared: set[str]) -> Iterator[str]:
    for library in ["bough-core", "bough"]:
        symbols = output_of("nm", "-D", "--defined-only", "-j", f"build/lib/lib{library}.so")
        for symbol in symbols.split():
            if symbol.rpartition("@")[2] == PRIVATE_VERSION:
                continue
            if symbol not in declared:
                sys.exit(f"lib{library} exports {symbol}, which no public header declares")
            yield f"export {library} {symbol}"


def types() -> Iterator[str]:
    for record in json.loads(output_of("build/bin/bough", "types", "--json")):
        yield f"type {record['name']}: {record['parent']}"
        for field in record["fields"]:
            path = f"{record['name']}.{field['name']}"
            if field["kind"] == "choice":
                yield from (f"choice {path} {choice}" for choice in field["takes"].split(", "))
            takes = "choice" if field["kind"] == "choice" else field["takes"].split(",")[0]
            yield f"field {path}: {takes}" + (f" = {field['default']}" if field["default"] else "")


def flags() -> Iterator[str]:
    for command in re.findall(r"^  ([a-z]+) ", output_of("build/bin/bough", "--help"), re.M):
        for flag in re.findall(r"^  (-\S+)", output_of("build/bin/bough", command, "--help"), re.M):
            yield f"flag {command} {flag}"


def main() -> int:
    tree = json.loads(output_of("clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", *HEADER))
    declared = {item.get("name", "") for item in tree["inner"]}
    now = {*declarations(tree), *sizes(), *exports(declared), *types(), *flags()}
    lines = set(LIST.read_text().splitlines())
    present = f"layout {abi()} "
    promised = {line for line in lines if line.startswith(present) or not line.startswith("layout ")}
    if sys.argv[1:] == ["--add"]:
        promised |= now
        LIST.write_text("".join(f"{line}\n" for line in sorted(lines | now)))
    for line in sorted(promised - now):
        advice = "; raise BOUGH_ABI in object/api.h" if line.startswith(present) else ""
        print(f"broken promise: {line}{advice}")
    for line in sorted(now - promised):
        print(f"new, so run {sys.argv[0]} --add: {line}")
    print(f"{len(promised & now)} of {len(promised)} promises kept")
    return int(promised != now)


if __name__ == "__main__":
    sys.exit(main())
