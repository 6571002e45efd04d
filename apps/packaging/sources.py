"""How to build each of Bough's libraries from Debian's source package, for other platforms."""

from typing import NamedTuple


class Source(NamedTuple):
    package: str
    files: str = ""  # patterns; one that starts with ! takes files out again
    # Where a program includes a header or a folder from, and where the package has it.
    headers: tuple[tuple[str, str], ...] = ()
    defines: tuple[str, ...] = ()
    # The headers that its own build would write: their names, and their text or template.
    written: tuple[tuple[str, str], ...] = ()
    release: str = "bookworm"
    cmake: tuple[str, ...] = ()  # options, for one that only its own build can make


def at_top(folder: str, names: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, f"{folder}/{name}") for name in names.split())


# For the templates. Every other @NAME@ becomes 1, and every other #cmakedefine is left out.
TEMPLATE_VALUES = {
    "json_inline": "inline",
    "JPEG_LIB_VERSION": "62",
    "VERSION": "2.1.5",
    "LIBJPEG_TURBO_VERSION_NUMBER": "2001005",
    "BITS_IN_JSAMPLE": "8",
    "INLINE": "__inline__ __attribute__((always_inline))",
    "THREAD_LOCAL": "",  # only for its SIMD code, which is left out
    "SIZE_T": "__SIZEOF_SIZE_T__",
    "C_ARITH_CODING_SUPPORTED": "1",
    "D_ARITH_CODING_SUPPORTED": "1",
    "MEM_SRCDST_SUPPORTED": "1",
}

SOURCES = {
    "zlib": Source("zlib", "*.c !gz*.c", at_top(".", "zlib.h zconf.h")),
    "libdeflate": Source("libdeflate", "lib/*.c lib/*/*.c", at_top(".", "libdeflate.h")),
    "liblz4": Source("lz4", "lib/*.c !lib/lz4file.c", at_top("lib", "lz4.h lz4frame.h")),
    "yaml-0.1": Source(
        "libyaml",
        "src/*.c",
        at_top("include", "yaml.h"),
        (
            *("YAML_VERSION_MAJOR=0", "YAML_VERSION_MINOR=2", "YAML_VERSION_PATCH=5"),
            'YAML_VERSION_STRING=\\"0.2.5\\"',
        ),
    ),
    "jansson": Source(
        "jansson",
        "src/*.c",
        at_top("src", "jansson.h"),
        ("HAVE_STDINT_H", "HAVE_UNISTD_H", "HAVE_ATOMIC_BUILTINS"),
        written=(("jansson_config.h", "src/jansson_config.h.in"), ("jansson_private_config.h", "")),
    ),
    "libpng": Source(
        "libpng1.6",
        "png*.c !pngtest.c",
        (*at_top(".", "png.h pngconf.h"), ("pnglibconf.h", "scripts/pnglibconf.h.prebuilt")),
        ("PNG_ARM_NEON_OPT=0",),
    ),
    "libjpeg": Source(
        "libjpeg-turbo",
        "j*.c !j*ext.c !j*565.c !j*-tj.c !jpegtran.c !jcstest.c !jstdhuff.c",
        at_top(".", "jpeglib.h jerror.h jmorecfg.h"),
        written=tuple((name, f"{name}.in") for name in ("jconfig.h", "jconfigint.h", "jversion.h")),
    ),
    "libgif": Source(
        "giflib",
        "?gif_lib.c gif_err.c gif_hash.c gifalloc.c quantize.c openbsd-reallocarray.c",
        at_top(".", "gif_lib.h"),
    ),
    "webp": Source(
        "libwebp",
        "src/dec/*.c src/dsp/*.c src/utils/*.c !src/*/*enc*.c !src/*/*mips*.c !src/dsp/*msa.c"
        " !src/dsp/cost*.c !src/dsp/ssim*.c !src/utils/bit_writer*.c",
        (("webp", "src/webp"),),
    ),
    "lua5.4": Source(
        "lua5.4",
        "src/*.c !src/lua.c !src/luac.c",
        at_top("src", "lua.h luaconf.h lualib.h lauxlib.h"),
        written=(("lua5.4-deb-multiarch.h", '#define DEB_HOST_MULTIARCH ""\n'),),
    ),
    "meshoptimizer": Source("meshoptimizer", "src/*.cpp", at_top("src", "meshoptimizer.h")),
    "recast": Source(
        "recastnavigation",
        "Recast/Source/*.cpp Detour/Source/*.cpp",
        (("recastnavigation", "Recast/Include"), ("recastnavigation", "Detour/Include")),
    ),
    "stb": Source("libstb", headers=(("stb", "."),)),
    "glew": Source("glew", "src/glew.c", (("GL", "include/GL"),), ("GLEW_NO_GLU",)),
    "glfw3": Source(
        "glfw3",
        "src/context.c src/init.c src/input.c src/monitor.c src/vulkan.c src/window.c"
        " src/win32_*.c src/wgl_context.c src/egl_context.c src/osmesa_context.c",
        (("GLFW", "include/GLFW"),),
        ("_GLFW_WIN32", "UNICODE"),
    ),
    "enet": Source("enet", "*.c", (("enet", "include/enet"),), release="trixie"),
    "openal": Source(
        "openal-soft",
        headers=(("AL", "include/AL"),),
        release="trixie",
        cmake=tuple(
            f"-DALSOFT_{part}=OFF"
            for part in "UTILS EXAMPLES EAX EMBED_HRTF_DATA UPDATE_BUILD_VERSION".split()
            + "BACKEND_DSOUND BACKEND_WINMM BACKEND_OTHERIO BACKEND_WAVE".split()
        ),
    ),
}
