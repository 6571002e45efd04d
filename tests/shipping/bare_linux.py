"""That a packed Linux game needs only what docs/shipping.md says."""

import os
import re
import subprocess
from pathlib import Path

# Holds the right arrow for two seconds.
REPLAY = "bough-replay 1 coins\nvalue across 1\n" + "frame 20000\n" * 100


def output_of(*command: str | Path, **environment: str) -> str:
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, cwd="/", check=False
    )
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def needed_by(path: Path) -> set[str]:
    return set(re.findall(r"\(NEEDED\).*\[(.*)\]", output_of("readelf", "-d", path, LC_ALL="C")))


def loaded_by(path: Path) -> dict[str, Path]:
    return {name: Path(at) for name, at in re.findall(r"(\S+) => (.*) \(", output_of("ldd", path))}


def check(page: str, program: Path, scratch: Path) -> None:
    table = page[page.index("| The system's |") :].split("\n\n")[0]
    stated = re.compile("|".join(rf"{name}[.-]" for name in re.findall(r"`(.*?)`", table)))
    carried = {path.name: path for path in (program.parent / "lib").rglob("*.so*")}
    needed = {name for path in (program, *carried.values()) for name in needed_by(path)}
    assert not (lost := {name for name in needed - set(carried) if not stated.match(name)}), lost

    loaded = loaded_by(program)
    for name, path in carried.items():
        is_spare = path.parent.name == "spare"
        assert loaded[name].samefile(path) != is_spare, f"{name} comes from {loaded[name]}"
    assert {carried[name].parent.name for name in ("libstdc++.so.6", "libgcc_s.so.1")} == {"spare"}

    systems = {name for name in needed if stated.match(name)}
    systems |= {name for each in systems & set(loaded) for name in loaded_by(loaded[each])}
    assert "libstdc++.so.6" not in systems
    audit, replay = scratch / "only_these.so", scratch / "replay.txt"
    source = Path(__file__).resolve().with_name("only_these.c")
    output_of("cc", "-D_GNU_SOURCE", "-shared", "-fPIC", source, "-o", audit)
    replay.write_text(REPLAY)
    bare = {"LD_AUDIT": str(audit), "ONLY_THESE": ":".join(systems), "ONLY_BELOW": str(program.parent)}
    assert output_of(program, "--headless", "--replay", replay, **bare) == "coin 1\n"

    # That machine is bare indeed: without the spare, the game does not start.
    spare = carried["libstdc++.so.6"]
    spare.rename(scratch / spare.name)
    done = subprocess.run([program, "--headless"], env=bare, capture_output=True, text=True, timeout=300, check=False)
    (scratch / spare.name).rename(spare)
    assert done.returncode and spare.name in done.stderr, done.stderr
