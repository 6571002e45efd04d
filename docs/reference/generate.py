"""Writes the API reference from the public headers: a page for each layer, and one of every function.

Run it from the project's root. With --check it writes nothing, and fails if a page is out of date.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent
PAGES = {
    "objects": ("Objects and types", "object"),
    "scene": ("The scene graph", "scene"),
    "controllers": ("Controllers", "controllers"),
    "files": ("Files", "stream"),
    "rendering": ("Culling and drawing", "render"),
    "framework": ("The game framework", "apps/framework"),
}
SOURCE_NOTE = "Generated from the headers by `python3 docs/reference/generate.py`."
SKIPPED_LINE = re.compile(r"#pragma once|#include |BOUGH_(BEGIN|END)_API$|// clang-format ")
INLINE_BODY = re.compile(r"^static inline ([^{;]*\)) \{\n.*?^\}", re.MULTILINE | re.DOTALL)
PRIVATE_MEMBERS = re.compile(r"\n*    // The rest is .*?^\}", re.MULTILINE | re.DOTALL)
FUNCTION = re.compile(r"^(?!typedef)\w[\w *]*\b(bough_\w+)\([^;{]*\)", re.MULTILINE)
FUNCTION_MACRO = re.compile(r"^#define (bough_\w+\([^)]*\))", re.MULTILINE)


@dataclass
class Entry:
    """A comment, and the declarations that follow it. Either may be empty."""

    comment: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)


def entries_of(header: Path) -> list[Entry]:
    text = INLINE_BODY.sub(r"\1;", header.read_text())
    text = PRIVATE_MEMBERS.sub("\n    // The rest is private.\n}", text)
    entries, depth = [Entry()], 0
    for line in text.splitlines():
        if SKIPPED_LINE.match(line):
            continue
        if depth or (line and not line.startswith("//")):
            entries[-1].code.append(line)
            bare = line.partition("//")[0]
            depth += 0 if line.startswith("#") else bare.count("{") - bare.count("}")
        elif not line or entries[-1].code:
            entries.append(Entry([line[3:]] if line else []))
        else:
            entries[-1].comment.append(line[3:])
    return [entry for entry in entries if entry.comment or entry.code]


def as_markdown(line: str) -> str:
    """An indented line is an example, and backticks already mark code."""
    if line.startswith("    "):
        return line
    parts = line.split("`")
    parts[::2] = [re.sub(r"([<*\[]|(?<!\w)_)", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts)


def section(header: Path) -> Iterator[str]:
    yield f"## {header}"
    code: list[str] = []
    for entry in entries_of(header):
        if entry.comment and code:
            yield "```c\n" + "\n\n".join(code) + "\n```"
            code = []
        if entry.comment:
            yield "\n".join(as_markdown(line) for line in entry.comment)
        if entry.code:
            code.append("\n".join(entry.code))
    if code:
        yield "```c\n" + "\n\n".join(code) + "\n```"


def functions_of(header: Path) -> list[str]:
    code = "\n".join(line for entry in entries_of(header) for line in entry.code)
    code = re.sub(r"\s*BOUGH_PRINTF\(.*?\)|//.*", "", code)
    found = [" ".join(match[0].split()) for match in FUNCTION.finditer(code)]
    return found + FUNCTION_MACRO.findall(code)


def anchor(header: Path) -> str:
    return re.sub(r"[/.]", "", str(header))


def pages() -> dict[Path, str]:
    written = {}
    listing = ["# Every function", f"{SOURCE_NOTE} Each heading leads to that header's reference."]
    for name, (title, folder) in PAGES.items():
        headers = sorted(h for h in Path(folder).rglob("*.h") if not h.stem.endswith("_internal"))
        parts = [f"# {title}", f"{SOURCE_NOTE} [One page](README.md) lists every function."]
        parts.append(" ·\n".join(f"[{header.name}](#{anchor(header)})" for header in headers))
        listing.append(f"## [{title}]({name}.md)")
        for header in headers:
            parts.extend(section(header))
            if functions := functions_of(header):
                listing.append(f"### [{header}]({name}.md#{anchor(header)})")
                listing.append("```c\n" + "\n".join(functions) + "\n```")
        written[FOLDER / f"{name}.md"] = "\n\n".join(parts) + "\n"
    written[FOLDER / "README.md"] = "\n\n".join(listing) + "\n"
    return written


def main() -> int:
    written = pages()
    promised = re.findall(r"^function (\w+):", Path("tests/api/surface.txt").read_text(), re.M)
    listed = set(re.findall(r"(\w+)\(", written[FOLDER / "README.md"]))
    faults = [f"{name} is missing from the list" for name in promised if name not in listed]
    for path, text in written.items():
        if sys.argv[1:] != ["--check"]:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            faults.append(f"{path.name} is out of date; run python3 docs/reference/generate.py")
    print("\n".join(faults) or f"the reference has all {len(promised)} functions")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
