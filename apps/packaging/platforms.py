"""The platforms that Bough is built for from Debian, beside the machine's own."""

import os
from typing import NamedTuple


class Platform(NamedTuple):
    about: str
    cc: str
    cxx: str
    tools: str  # what the names of `ar`, `ld` and their kin start with
    # The folders of system code that it compiles. Of two files with one name, the first is taken.
    systems: tuple[str, ...]
    flags: tuple[str, ...]  # for compiling and linking
    sources: tuple[str, ...]  # the libraries that it builds, by the names in sources.py
    libs: tuple[str, ...] = ()  # the system's own, which those need
    environment: tuple[tuple[str, str], ...] = ()


SYSTEMS = ("posix", "windows", "web")
FOR_THE_CORE = (
    *("zlib", "libdeflate", "liblz4", "yaml-0.1", "jansson", "libpng", "libjpeg", "libgif"),
    *("webp", "lua5.4", "meshoptimizer", "recast", "stb"),
)
PLATFORMS = {
    "windows": Platform(
        "64-bit Windows, by MinGW",
        "x86_64-w64-mingw32-gcc-posix",
        "x86_64-w64-mingw32-g++-posix",
        "x86_64-w64-mingw32-",
        systems=("windows",),
        flags=("-O2",),
        sources=(*FOR_THE_CORE, "glew", "glfw3", "openal", "enet"),
        libs=("opengl32", "gdi32", "shell32", "ws2_32", "winmm"),
    ),
    "web": Platform(
        "browsers, by Emscripten",
        "emcc",
        "em++",
        "em",
        systems=("web", "posix"),
        flags=("-O2", "-msimd128"),
        sources=FOR_THE_CORE,
        # Debian's Emscripten needs Debian's Python and Node modules.
        environment=(("PATH", f"/usr/bin:{os.environ['PATH']}"), ("NODE_PATH", "/usr/share/nodejs")),
    ),
    "arm": Platform(
        "the core for 64-bit ARM Linux",
        "aarch64-linux-gnu-gcc",
        "aarch64-linux-gnu-g++",
        "aarch64-linux-gnu-",
        systems=("posix",),
        # GCC 12 crashes when it vectorises a loop of fmax for ARM.
        flags=("-O2", "-pthread", "-fno-tree-loop-vectorize"),
        sources=FOR_THE_CORE,
    ),
}
