"""Holds the library's sources to their layers. It needs no build.

- Only object/platform/posix includes a system header beyond ISO C.
- A folder includes only the folders below it.
- Of the core's internal headers, libbough includes only those that are listed here.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SYSTEM_SIDE = "object/platform/posix"
# Each layer, and all that it may include besides itself.
CORE: dict[str, list[str]] = {
    "object": [],
    SYSTEM_SIDE: ["object"],
    "scene": ["object"],
    "stream": ["object"],
    "controllers": ["object", "scene"],
    "render": ["object", "scene"],
    "stream/formats": ["object", "scene", "stream", "controllers", "render"],
}
PORTABLE_CORE = [layer for layer in CORE if layer != SYSTEM_SIDE]
LAYERS = CORE | {
    "render/gl": ["object", "scene", "render"],
    "apps/framework": [*PORTABLE_CORE, "render/gl"],
}
# Inline helpers without state, and what object/exports.map exports for libbough.
FOR_LIBBOUGH = (
    "object/assert_internal.h",
    "object/containers/",
    "object/error_internal.h",
    "object/platform/",
    "object/text/",
)
# Private layouts that a part of libbough reads inline. Add to these only for a measured gain.
PRIVATE_LAYOUTS = {
    "render/gl": (
        "object/list_internal.h",
        "object/object_internal.h",
        "render/",  # it is the draw list's back end
        "scene/states/image_internal.h",
        "scene/node_internal.h",
        "scene/math/simd_internal.h",
    ),
    "apps/framework": (
        "object/field_internal.h",
        "object/type_internal.h",
        "scene/node_internal.h",
    ),
}
# Less locale.h, signal.h, threads.h and time.h, whose work is the platform layer's.
ISO_C = """assert complex ctype errno fenv float inttypes iso646 limits math setjmp stdalign stdarg
    stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath uchar wchar wctype"""
INTRINSICS = re.compile(r"\w+intrin\.h|arm_neon\.h|wasm_simd128\.h")
THIRD_PARTY = re.compile(
    r"(AL|EGL|GL|GLFW|assimp|stb)/.*"
    r"|(gif_lib|jansson|jerror|jpeglib|libdeflate|meshoptimizer|png|yaml|zlib)\.h"
)
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
FEATURE_MACRO = re.compile(r"\s*#\s*define\s+(_\w+_SOURCE)\b")


def layer_of(path: str) -> str:
    return max((layer for layer in LAYERS if path.startswith(f"{layer}/")), key=len, default="")


def is_portable(header: str) -> bool:
    is_iso = header.removesuffix(".h") in ISO_C.split()
    return is_iso or bool(INTRINSICS.fullmatch(header) or THIRD_PARTY.fullmatch(header))


def fault_of_line(source: str, line: str) -> str | None:
    layer = layer_of(source)
    if macro := FEATURE_MACRO.match(line):
        return f"{macro[1]} is for the build to define, and only in {SYSTEM_SIDE}"
    if not (include := INCLUDE.match(line)):
        return None
    target = os.path.normpath(Path(source).parent / include[2])
    if include[1] == "<" or not (ROOT / target).exists():
        if layer == SYSTEM_SIDE or is_portable(include[2]):
            return None
        return f"{include[2]} is a system header; use object/platform"
    below = layer_of(target)
    if below != layer and below not in LAYERS[layer]:
        return f"{layer} may not include {target}"
    is_private = layer not in CORE and below in CORE and target.endswith("_internal.h")
    if is_private and not target.startswith(FOR_LIBBOUGH + PRIVATE_LAYOUTS[layer]):
        return f"{target} is private to libbough-core"
    return None


def faults(sources: list[Path]) -> Iterator[str]:
    for path in sources:
        source = path.relative_to(ROOT).as_posix()
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if fault := fault_of_line(source, line):
                yield f"{source}:{number}: {fault}"


def main() -> int:
    sources = sorted({path for layer in LAYERS for path in (ROOT / layer).rglob("*.[ch]")})
    found = list(faults(sources))
    print(*found, f"{len(sources)} sources, {len(found)} faults of layering", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
