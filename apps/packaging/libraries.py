"""The libraries that Bough is built on: how to find each, and which package has it."""

import shutil
import subprocess
from functools import cache
from typing import NamedTuple


class Library(NamedTuple):
    header: str  # looked for where pkg-config does not know the name
    link: str
    debian: str
    fedora: str
    arch: str


# By pkg-config's names. giflib, stb and meshoptimizer come without a .pc file from their makers.
LIBRARIES = {
    "egl": Library("EGL/egl.h", "-lEGL", "libegl-dev", "libglvnd-devel", "libglvnd"),
    "gl": Library("GL/gl.h", "-lGL", "libgl-dev", "libglvnd-devel", "libglvnd"),
    "glew": Library("GL/glew.h", "-lGLEW -lGL", "libglew-dev", "glew-devel", "glew"),
    "glfw3": Library("GLFW/glfw3.h", "-lglfw", "libglfw3-dev", "glfw-devel", "glfw"),
    "jansson": Library("jansson.h", "-ljansson", "libjansson-dev", "jansson-devel", "jansson"),
    "libdeflate": Library(
        "libdeflate.h", "-ldeflate", "libdeflate-dev", "libdeflate-devel", "libdeflate"
    ),
    "libgif": Library("gif_lib.h", "-lgif", "libgif-dev", "giflib-devel", "giflib"),
    "libjpeg": Library(
        "jpeglib.h", "-ljpeg", "libjpeg-dev", "libjpeg-turbo-devel", "libjpeg-turbo"
    ),
    "liblz4": Library("lz4frame.h", "-llz4", "liblz4-dev", "lz4-devel", "lz4"),
    "libpng": Library("png.h", "-lpng", "libpng-dev", "libpng-devel", "libpng"),
    "lua5.4": Library("lua.h", "-llua", "liblua5.4-dev", "lua-devel", "lua"),
    "meshoptimizer": Library(
        "meshoptimizer.h",
        "-lmeshoptimizer",
        "libmeshoptimizer-dev",
        "meshoptimizer-devel",
        "meshoptimizer",
    ),
    "openal": Library("AL/al.h", "-lopenal", "libopenal-dev", "openal-soft-devel", "openal"),
    "stb": Library("stb/stb_truetype.h", "", "libstb-dev", "stb-devel", "stb"),
    "yaml-0.1": Library("yaml.h", "-lyaml", "libyaml-dev", "libyaml-devel", "libyaml"),
    "zlib": Library("zlib.h", "-lz", "zlib1g-dev", "zlib-devel", "zlib"),
}
OPTIONAL = {
    "recast": ("c++", "new recastnavigation/Recast.h"),
    "draco": ("c++", "draco/compression/decode.h"),
    "webp": ("c", "webp/decode.h"),
    "enet": ("c", "enet/enet.h"),
}


def output_of(command: list[str], given: str = "") -> str | None:
    if not shutil.which(command[0]):
        return None
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    return done.stdout if done.returncode == 0 else None


@cache
def flags_for(name: str, compiler: str) -> str | None:
    """For compiling and linking, or None if the library is not installed."""
    library = LIBRARIES[name]
    # One that is only headers is compiled in, whatever a system's .pc file would link.
    flags = output_of(["pkg-config", "--cflags", "--libs", name]) if library.link else None
    if flags is not None:
        # As system headers, they are spared Bough's warnings.
        return " ".join(
            f"-isystem {flag[2:]}" if flag.startswith("-I") else flag for flag in flags.split()
        )
    found = output_of([compiler, "-E", "-x", "c", "-"], f"#include <{library.header}>\n")
    return None if found is None else library.link


@cache
def has_optional(name: str, compiler: str) -> bool:
    """One in C++ needs a compiler that takes that too."""
    if name == "assimp":
        return output_of(["pkg-config", "--exists", "assimp"]) is not None
    language, headers = OPTIONAL[name]
    source = "".join(f"#include <{header}>\n" for header in headers.split())
    return output_of([compiler, "-E", "-x", language, "-"], source) is not None


def what_is_missing(compiler: str, builds_its_own: bool) -> str:
    """A message for the user, or nothing if all is there."""
    if not shutil.which(compiler):
        return f"the compiler {compiler} is not installed"
    return "\n".join(
        f"{name} is not installed: its package is {library.debian} on Debian, "
        f"{library.fedora} on Fedora and {library.arch} on Arch"
        for name, library in LIBRARIES.items()
        if not builds_its_own and flags_for(name, compiler) is None
    )
