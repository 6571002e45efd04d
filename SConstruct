"""Builds Bough. `scons variant=NAME [TARGET]`; `scons -h` lists the variants."""

import os
import re
from pathlib import Path

from apps.packaging import libraries

SANITIZE = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
VARIANTS = {
    # name: (compiler, flags for compiling and linking, what it is for)
    "release": ("gcc", ["-O2", "-g1"], "optimised; its programs go to build/bin"),
    "debug": ("gcc", ["-O0", "-g"], "for a debugger"),
    "sanitize": ("gcc", ["-O1", "-g1", *SANITIZE], "address, leak and undefined-behaviour checks"),
    "thread": ("gcc", ["-O1", "-g1", "-fsanitize=thread"], "data-race checks"),
    "clang": ("clang", ["-O2", "-g1"], "optimised, by the other compiler"),
    "fuzz": ("clang", ["-O1", "-g1", "-fsanitize=fuzzer-no-link", *SANITIZE], "libFuzzer targets"),
}
OPTIMISED = {"release", "clang"}  # the others assert the rules that headers state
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
if not GetOption("help") and (missing := libraries.what_is_missing(compiler)):
    Exit(missing)
out = "build" if variant == "release" else f"build/{variant}"
os.makedirs(out, exist_ok=True)
SConsignFile(f"{out}/sconsign")
SetOption("num_jobs", os.cpu_count() or 1)
Decider("MD5-timestamp")

env = Environment(
    tools=["gcc", "gnulink", "ar", "compilation_db"],
    ENV=os.environ,
    CC=compiler,
    LINK=compiler,
    # Without contraction every compiler and optimisation level gives the same bits.
    CFLAGS=["-std=c17", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fPIC"]
    + ["-fvisibility=hidden", "-fno-semantic-interposition", "-pthread", *flags, *WARNINGS]
    + (["-Werror"] if ARGUMENTS.get("strict") == "1" else []),
    CPPDEFINES=["_GNU_SOURCE"] + ([] if variant in OPTIMISED else ["BOUGH_ASSERTIONS"]),
    LINKFLAGS=["-pthread", "-Wl,--as-needed", *flags],
    VARIANT=variant,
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


def part(env, packages="", libs="", defines=(), system=False):
    """Compiles the calling SConscript's folder. Returns its objects and the libraries they need.

    Unless `system` is set, the C library's headers declare only what ISO C has.
    """
    own = env.Clone(LIBS=libs.split())
    if not system:
        own["CPPDEFINES"] = [name for name in own["CPPDEFINES"] if name != "_GNU_SOURCE"]
        own["CFLAGS"] = [flag for flag in own["CFLAGS"] if flag != "-pthread"]
    own.Append(CPPDEFINES=["BOUGH_BUILT_IN=true", *defines])
    for name in packages.split():
        own.MergeFlags(libraries.flags_for(name, compiler))
    return {"objects": own.Object(Glob("*.c")), "libs": list(own["LIBS"])}


def parts_in(*folders):
    """Runs the SConscript of each folder and of every folder below it."""
    scripts = [script for folder in folders for script in sorted(Path(folder).rglob("SConscript"))]
    return [SConscript(f"{out}/obj/{script}", exports="env") for script in scripts]


def library(name, parts, exports, needs=()):
    objects = [item for one in parts for item in one["objects"]]
    libs = sorted({lib for one in parts for lib in one["libs"]} | {"m"})
    # One joined object, or a static link would drop every type that nothing refers to by symbol.
    # Without C++'s groups, a program that uses Recast itself cannot have our copy discarded.
    join = Action("ld -r --force-group-allocation -o $TARGET $SOURCES", "join $TARGET")
    joined = env.Command(f"{out}/obj/{name}.o", objects, join)
    shared = env.SharedLibrary(
        f"$LIB/{name}",
        objects,
        LIBS=[need["name"] for need in needs] + libs,
        LIBPATH=["$LIB"],
        SHLIBVERSION=ABI,
        RPATH=[Literal("\\$$ORIGIN")],
        SHLINKFLAGS=["$LINKFLAGS", "-shared", "-Wl,-Bsymbolic-functions"]
        + [f"-Wl,--version-script={exports}"],
    )
    Depends(shared, exports)
    # In the archive, as in the shared library, only exported names can clash with a program's.
    sealed = env.Command(
        f"{out}/obj/{name}-public.o",
        joined,
        Action("objcopy --localize-hidden $SOURCE $TARGET", "seal $TARGET"),
    )
    static = env.StaticLibrary(f"$LIB/{name}", sealed)
    Alias("programs", [shared, static])
    return {"name": name, "joined": joined, "libs": libs, "shared": shared, "static": static}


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


def program(env, name, sources, core_only=False):
    """An application: it sees only the public headers, and finds the shared libraries beside it."""
    own = env.Clone(CPPPATH=["$INCLUDE"], LIBPATH=["$LIB"], RPATH=[Literal("\\$$ORIGIN/../lib")])
    own.Prepend(LIBS=["bough-core", "m"] if core_only else ["bough", "bough-core", "m"])
    built = own.Program(f"$BIN/{name}", sources)
    Alias("programs", built)
    return built


env.AddMethod(part, "Part")
env.AddMethod(program, "Application")
VariantDir(f"{out}/obj", ".", duplicate=False)

CORE = ["object", "scene", "controllers", "stream"]
FULL = ["render/gl", "apps/framework"]
headers = stage_headers("core.h", [*headers_in(CORE), *Path("render").glob("*.h")])
headers += stage_headers("bough.h", headers_in(FULL), first='#include "core.h"\n')
render = [SConscript(f"{out}/obj/render/SConscript", exports="env")]
core = library("bough-core", parts_in(*CORE) + render, "object/exports.map")
full = library("bough", parts_in(*FULL), "apps/packaging/exports.map", needs=[core])

for script in sorted(Path("apps").glob("*/SConscript")):
    if script.parent.name != "framework":
        SConscript(f"{out}/obj/{script}", exports=["env", "core", "full", "headers"])
SConscript(f"{out}/obj/tests/SConscript", exports=["env", "core", "full"])
Alias("compile_commands", env.CompilationDatabase(f"{out}/compile_commands.json"))
Default("programs")
