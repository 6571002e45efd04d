"""Holds the library's sources to their layers. It needs no build.

- Only a system's folder (posix, windows or web) includes a system header beyond ISO C.
- Nothing whose results differ between C libraries decides a pose or a file.
- A folder includes only the folders below it.
- Of the core's internal headers, libbough includes only those that are listed here.
- Only render/gl uses OpenGL. That holds for the programs in apps too.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SYSTEMS = ("posix", "windows", "web")
OPENGL_SIDE = "render/gl"
# Each layer, and all that it may include besides itself.
CORE: dict[str, list[str]] = {
    "object": [],
    "scene": ["object"],
    "stream": ["object"],
    "controllers": ["object", "scene"],
    "render": ["object", "scene"],
    "stream/formats": ["object", "scene", "stream", "controllers", "render"],
}
LAYERS = CORE | {
    OPENGL_SIDE: ["object", "scene", "render"],
    "apps/framework": [*CORE, OPENGL_SIDE],
}
# Inline helpers without state, and what object/exports.map exports for libbough.
FOR_LIBBOUGH = (
    "controllers/script/machine_internal.h",
    "object/assert_internal.h",
    "object/containers/",
    "object/error_internal.h",
    "object/names_internal.h",
    "object/platform/",
    "object/text/",
    "render/sort_internal.h",
    "render/view_internal.h",
    "scene/math/simd_internal.h",
    "scene/paths/guide_internal.h",
    "scene/states/image_internal.h",
    "scene/states/shared_image_internal.h",
)
# Private layouts, and the sources of libbough that read them. One that is not used is a fault.
PRIVATE_LAYOUTS = {
    "render/draw_list_internal.h": (  # what the draw list offers its back end
        "render/gl/renderer_internal.h",
        "render/gl/shader_internal.h",
    ),
    "scene/node_internal.h": (
        "render/gl/deform.c",  # a flag that is tested for every instance
        "apps/framework/audio/sound.c",  # the flag that lists a type's nodes
        "apps/framework/entities/names.c",  # watching for a change of name
    ),
    "object/type_internal.h": (
        "apps/framework/entities/component.c",  # a type's defaults, read for every added component
    ),
}
# Less locale.h, signal.h, threads.h and time.h, whose work is the platform layer's.
ISO_C = """assert complex ctype errno fenv float inttypes iso646 limits math setjmp stdalign stdarg
    stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath uchar wchar wctype"""
INTRINSICS = re.compile(r"\w+intrin\.h|arm_neon\.h|wasm_simd128\.h")
THIRD_PARTY = re.compile(
    r"(AL|EGL|GL|GLFW|assimp|draco|enet|recastnavigation|stb|webp)/.*"
    r"|(lauxlib|lua|lualib)\.h"
    r"|(gif_lib|jansson|jerror|jpeglib|libdeflate|lz4frame|meshoptimizer|png|yaml|zlib)\.h"
)
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
OPENGL = re.compile(
    r'#\s*include\s*[<"](E?GL|GLES\d?|OpenGL|glad|epoxy)/'
    r"|\b(e?gl|glew|glX|wgl)[A-Z]\w*\s*\(|\b(E?GL|GLEW)_[A-Z]|\bGL(u?int|enum|sizei|float)\b"
)
UNSTABLE_SORT = re.compile(r"\bqsort\(")
INEXACT = re.compile(r"\b(a?(sin|cos|tan)h?|atan2|exp2?|expm1|log(2|10|1p)?|pow|cbrt|hypot)f?\(")
ONLY_DRAWN_OR_HEARD = ("render", OPENGL_SIDE, "apps/framework")
FEATURE_MACRO = re.compile(r"\s*#\s*define\s+(_\w+_SOURCE)\b")


def layer_of(path: str) -> str:
    return max((layer for layer in LAYERS if path.startswith(f"{layer}/")), key=len, default="")


def is_portable(header: str) -> bool:
    is_iso = header.removesuffix(".h") in ISO_C.split() or header == "new"  # for the C++ shims
    return is_iso or bool(INTRINSICS.fullmatch(header) or THIRD_PARTY.fullmatch(header))


def fault_of_line(source: str, line: str) -> str | None:
    layer = layer_of(source)
    if layer != OPENGL_SIDE and OPENGL.search(line.partition("//")[0]):
        return f"OpenGL is for {OPENGL_SIDE} alone"
    if not layer:  # a program
        return None
    code = line.partition("//")[0]
    if UNSTABLE_SORT.search(code) and Path(source).parent.name not in SYSTEMS:
        return "C libraries order equal items differently; use bough_sort_stably"
    if layer not in ONLY_DRAWN_OR_HEARD and not source.endswith(".cpp") and INEXACT.search(code):
        return "C libraries round this differently; use object/elementary_internal.h"
    if macro := FEATURE_MACRO.match(line):
        return f"{macro[1]} is for the build to define, and only in a system's folder"
    if not (include := INCLUDE.match(line)):
        return None
    target = os.path.normpath(Path(source).parent / include[2])
    if include[1] == "<" or not (ROOT / target).exists():
        if Path(source).parent.name in SYSTEMS or is_portable(include[2]):
            return None
        return f"{include[2]} is a system header; use object/platform"
    if Path(target).parent.name in SYSTEMS and Path(source).parent.name not in SYSTEMS:
        return f"{target} is for one system alone"
    below = layer_of(target)
    if below != layer and below not in LAYERS[layer]:
        return f"{layer} may not include {target}"
    is_private = layer not in CORE and below in CORE and target.endswith("_internal.h")
    is_allowed = target.startswith(FOR_LIBBOUGH) or source in PRIVATE_LAYOUTS.get(target, ())
    if is_private and not is_allowed:
        return f"{target} is private to libbough-core"
    return None


def faults(sources: list[Path]) -> Iterator[str]:
    for path in sources:
        source = path.relative_to(ROOT).as_posix()
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if fault := fault_of_line(source, line):
                yield f"{source}:{number}: {fault}"


def unused_exceptions() -> Iterator[str]:
    for header, readers in PRIVATE_LAYOUTS.items():
        for reader in readers:
            path = ROOT / reader
            included = f'{os.path.relpath(ROOT / header, path.parent)}"'
            if not path.exists() or included not in path.read_text(encoding="utf-8"):
                yield f"{reader} does not include {header}; take it out of PRIVATE_LAYOUTS"


def main() -> int:
    sources = sorted({path for top in [*LAYERS, "apps"] for path in (ROOT / top).rglob("*.[ch]")})
    sources += sorted({path for top in LAYERS for path in (ROOT / top).rglob("*.cpp")})
    found = [*faults(sources), *unused_exceptions()]
    print(*found, f"{len(sources)} sources, {len(found)} faults of layering", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
