"""Builds Bough. `scons variant=NAME [TARGET]`; `scons -h` lists the variants."""

import os
import re
from pathlib import Path

from apps.packaging import emscripten, fetch, libraries
from apps.packaging.platforms import PLATFORMS, SYSTEMS

SANITIZE = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
VARIANTS = {
    # name: (compiler, flags for compiling and linking, what it is for)
    "release": ("gcc", ["-O2", "-g1"], "optimised; its programs go to build/bin"),
    "debug": ("gcc", ["-O0", "-g"], "for a debugger"),
    "sanitize": ("gcc", ["-O1", "-g1", *SANITIZE], "address, leak and undefined-behaviour checks"),
    "thread": ("gcc", ["-O1", "-g1", "-fsanitize=thread"], "data-race checks"),
    "clang": ("clang", ["-O2", "-g1"], "optimised, by the other compiler"),
    "fuzz": ("clang", ["-O1", "-g1", "-fsanitize=fuzzer-no-link", *SANITIZE], "libFuzzer targets"),
    **{name: (each.cc, list(each.flags), each.about) for name, each in PLATFORMS.items()},
}
OPTIMISED = {"release", "clang", *PLATFORMS}  # the others assert the rules that headers state
ABI = re.search(r"#define BOUGH_ABI (\d+)", Path("object/api.h").read_text())[1]
WARNINGS = """-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
    -Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wwrite-strings""".split()

Help(
    "Targets: programs (the default, with the libraries); tests; fuzzers; peer;\n"
    "compile_commands; install and uninstall, with PREFIX=DIR and DESTDIR=DIR.\n"
    "strict=1 makes warnings errors. Variants:\n"
    + "".join(f"  {name:9} {about}\n" for name, (_, _, about) in VARIANTS.items())
)
for name in ("PREFIX", "DESTDIR"):  # or it would install into the system unasked
    if name.lower() in ARGUMENTS:
        Exit(f"there is no option '{name.lower()}'; did you mean {name}?")
variant = ARGUMENTS.get("variant", "release")
if variant not in VARIANTS:
    Exit(f"no variant '{variant}'; choose from {', '.join(VARIANTS)}")
compiler, flags, _ = VARIANTS[variant]
platform = PLATFORMS.get(variant)  # None for this machine's own
systems = platform.systems if platform else ("posix",)
if not GetOption("help") and (missing := libraries.what_is_missing(compiler, bool(platform))):
    Exit(missing)
# build/web has only what is served.
out = {"release": "build", "web": "build/wasm"}.get(variant, f"build/{variant}")
os.makedirs(out, exist_ok=True)
SConsignFile(f"{out}/sconsign")
SetOption("num_jobs", os.cpu_count() or 1)
Decider("MD5-timestamp")

env = Environment(
    tools=["gcc", "g++", "gnulink", "ar", "compilation_db"],
    ENV=os.environ,
    CC=compiler,
    CXX=compiler,
    LINK=compiler,
    # Without contraction every compiler and optimisation level gives the same bits.
    CFLAGS=["-std=c17", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fPIC"]
    + ["-fvisibility=hidden", "-fno-semantic-interposition", "-pthread", *flags, *WARNINGS]
    + (["-Werror"] if ARGUMENTS.get("strict") == "1" else []),
    CPPDEFINES=["_GNU_SOURCE"] + ([] if variant in OPTIMISED else ["BOUGH_ASSERTIONS"]),
    LINKFLAGS=["-pthread", "-Wl,--as-needed", *flags],
    VARIANT=variant,
    SYSTEMS=systems,
    ABI=ABI,
    BIN=Dir(f"{out}/bin"),
    LIB=Dir(f"{out}/lib"),
    OUT=Dir(out),
    INCLUDE=Dir("build/include"),
    STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True,
)
if ARGUMENTS.get("verbose") != "1":
    env.Replace(CCCOMSTR="cc $SOURCE", LINKCOMSTR="link $TARGET", SHLINKCOMSTR="link $TARGET")
    env.Replace(ARCOMSTR="archive $TARGET", RANLIBCOMSTR="index $TARGET")
    env.Replace(CXXCOMSTR="cc $SOURCE")
if platform:
    try:
        fetch.fetch(platform.sources, Path(out, "include"))
    except fetch.FetchError as error:
        Exit(str(error))
    env.Replace(ENV={**os.environ, **dict(platform.environment)}, CXX=platform.cxx)
    env.Replace(LINK=platform.cxx, AR=f"{platform.tools}ar", RANLIB=f"{platform.tools}ranlib")
    env.Replace(CPPFLAGS=["-isystem", f"{out}/include"], LINKFLAGS=flags)
    env.Replace(STATIC_DEFINES=["GLEW_STATIC", "YAML_DECLARE_STATIC"])
    env.Append(CPPDEFINES=env["STATIC_DEFINES"])
    env["CFLAGS"] = [flag for flag in env["CFLAGS"] if flag not in ("-fPIC", "-pthread")]
    if variant == "web":
        env["CFLAGS"].remove("-fno-semantic-interposition")
        env["CC"] = env["CXX"] = emscripten.compiler(env["ENV"])


def has(env, name):
    """Whether the build has an optional library. `scons NAME=0` leaves one out."""
    if ARGUMENTS.get(name) == "0":
        return False
    return name in platform.sources if platform else libraries.has_optional(name, compiler)


def own_sources(env, folder="."):
    """A folder's C files, with those of its subfolders for this platform's systems."""
    found = {}
    for place in (*systems, "."):
        for source in Glob(f"{folder}/{place}/*.c"):
            if source.srcnode().exists():  # and not what the build has written
                found.setdefault(source.name, source)
    return [found[name] for name in sorted(found)]


def part(env, packages="", libs="", defines=()):
    """Compiles the calling SConscript's folder. Returns its objects and the libraries they need.

    Outside a system's subfolder, the C library's headers declare only what ISO C has.
    """
    own = env.Clone(LIBS=libs.split())
    own.Append(CPPDEFINES=["BOUGH_BUILT_IN=true", *defines])
    for name in [] if platform else packages.split():
        own.MergeFlags(libraries.flags_for(name, compiler))
    iso = own.Clone()
    iso["CPPDEFINES"] = [name for name in own["CPPDEFINES"] if name != "_GNU_SOURCE"]
    iso["CFLAGS"] = [flag for flag in own["CFLAGS"] if flag != "-pthread"]
    objects = [(own if one.dir.name in SYSTEMS else iso).Object(one)[0] for one in env.OwnSources()]
    return {"objects": objects, "libs": list(own["LIBS"])}


def shim(env, source, flags):
    """Compiles a C++ file that stands between Bough and a library."""
    for_c_alone = {"-std=c17", "-Wstrict-prototypes", "-Wmissing-prototypes"}
    kept = [flag for flag in env["CFLAGS"] if flag not in for_c_alone]
    return env.Object(source, CXXFLAGS=["-std=c++17", "-fno-rtti", *flags, *kept])


def parts_in(*folders):
    """Runs the SConscript of each folder and of every folder below it."""
    scripts = [script for folder in folders for script in sorted(Path(folder).rglob("SConscript"))]
    return [SConscript(f"{out}/obj/{script}", exports="env") for script in scripts]


def embedded(env, name, source):
    """A C file that has a file's contents as NAME_bytes and NAME_size."""

    def write(target, source, env):
        data = source[0].get_contents()
        Path(target[0].path).write_text(
            f"#include <stddef.h>\nconst size_t {name}_size = {len(data)};\n"
            f"const unsigned char {name}_bytes[] = {{{','.join(map(str, data))}}};\n"
        )

    return env.Command(f"{name}_bytes.c", source, Action(write, "embed $SOURCE"))


def headers_in(folders):
    return [path for folder in folders for path in Path(folder).rglob("*.h")]


def stage_headers(umbrella, found, first=""):
    """Links the public headers under build/include/bough, and gathers them in one."""
    root = Path("build/include/bough")
    public = [path for path in sorted(found) if not path.name.endswith("_internal.h")]
    for path in public:
        link = root / path
        link.parent.mkdir(parents=True, exist_ok=True)
        if not link.is_symlink():
            link.symlink_to(os.path.relpath(path, link.parent))
    text = "#pragma once\n" + first + "".join(f'#include "{path}"\n' for path in public)
    if not (root / umbrella).exists() or (root / umbrella).read_text() != text:
        (root / umbrella).write_text(text)
    return public


env.AddMethod(part, "Part")
env.AddMethod(shim, "Shim")
env.AddMethod(embedded, "Embedded")
env.AddMethod(has, "Has")
env.AddMethod(own_sources, "OwnSources")
VariantDir(f"{out}/obj", ".", duplicate=False)

CORE = ["object", "scene", "controllers", "stream"]
FULL = ["render/gl", "apps/framework"]
headers = stage_headers("core.h", [*headers_in(CORE), *Path("render").glob("*.h")])
headers += stage_headers("bough.h", headers_in(FULL), first='#include "core.h"\n')
needs = SConscript("apps/packaging/needs/SConscript", ["env", "platform"]) if platform else []
# Each platform links in its own way. The script gives env.Library and env.Application.
linker = variant if platform else "linux"
SConscript(f"apps/packaging/link/{linker}.scons", ["env", "platform", "needs", "headers"])

render = [SConscript(f"{out}/obj/render/SConscript", exports="env")]
core = env.Library("bough-core", parts_in(*CORE) + render)
full = None if variant == "arm" else env.Library("bough", parts_in(*FULL), needs=[core])

APPS = {"windows": "cli games examples", "web": "cli games web", "arm": ""}
for app in APPS.get(variant, "bench cli examples games packaging").split():
    SConscript(f"{out}/obj/apps/{app}/SConscript", exports=["env", "core", "full", "headers"])
SConscript(f"{out}/obj/apps/packaging/kit.scons", exports=["env", "platform", "headers"])
if platform:
    SConscript(f"{out}/obj/tests/portable/SConscript", ["env", "core", "platform", "needs"])
else:
    SConscript(f"{out}/obj/tests/SConscript", exports=["env", "core", "full"])
Alias("compile_commands", env.CompilationDatabase(f"{out}/compile_commands.json"))
Default("programs")
