"""Brings Debian's source packages into a folder of the build, and gathers their headers."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from .libraries import output_of
from .sources import SOURCES, TEMPLATE_VALUES, Source

ROOT = Path("build/sources")
KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"


class FetchError(Exception):
    pass


def apt(*words: str, where: Path) -> subprocess.CompletedProcess[str]:
    """With lists of the build's own, so that it needs no root and changes nothing else."""
    own = (ROOT / "apt").resolve()
    folders = {"Etc::SourceList": own / "sources.list", "Etc::SourceParts": "/dev/null"}
    folders |= {"State::Lists": own / "lists", "Cache": own}
    options = [f"-oDir::{name}={path}" for name, path in folders.items()]
    command = ["apt-get", "-qq", *options, *words]
    return subprocess.run(command, cwd=where, capture_output=True, text=True, check=False)


def update_lists() -> None:
    """From the mirrors that this machine takes Debian from."""
    form = "$(REPO_URI) $(CODENAME)"
    targets = output_of(["apt-get", "indextargets", "--format", form, "Origin: Debian"])
    if not targets:
        raise FetchError("other platforms are built on Debian, after `apt-get update`")
    mirrors = {
        "-security" if name.endswith("-security") else "": address
        for address, name in (line.split() for line in targets.splitlines())
    }
    (ROOT / "apt/lists/partial").mkdir(parents=True, exist_ok=True)
    (ROOT / "apt/sources.list").write_text(
        "".join(
            f"deb-src [signed-by={KEYS}] {address} {release}{ending} main\n"
            for release in sorted({source.release for source in SOURCES.values()})
            for ending, address in mirrors.items()
        )
    )
    apt("update", where=ROOT)  # a list that is missing shows when a package is asked for


def download(source: Source, folder: Path) -> None:
    """Its security update if the mirror has one. The folder appears whole or not at all."""
    print(f"fetch {source.package}", file=sys.stderr)
    scratch = ROOT / "partial"
    for suite in (f"{source.release}-security", source.release):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        done = apt("source", "--only-source", f"{source.package}/{suite}", where=scratch)
        if done.returncode == 0:
            next(path for path in scratch.iterdir() if path.is_dir()).rename(folder)
            shutil.rmtree(scratch)
            return
    raise FetchError(f"cannot fetch the source of {source.package}:\n{done.stderr}")


def fill_in(template: str) -> str:
    def definition(found: re.Match[str]) -> str:
        return f"#define {found[1]} 1" if found[1] in TEMPLATE_VALUES else ""

    text = re.sub(r"#cmakedefine (\w+).*", definition, template)
    return re.sub(r"@(\w+)@", lambda found: TEMPLATE_VALUES.get(found[1], "1"), text)


def headers_of(source: Source) -> dict[str, bytes]:
    folder, found = ROOT / source.package, {}
    for name, place in source.headers:
        if (folder / place).is_file():
            found[name] = (folder / place).read_bytes()
        for path in (folder / place).glob("*.[ch]"):
            found[f"{name}/{path.name}"] = path.read_bytes()
    for name, text in source.written:
        is_template = text.endswith(".in")
        found[name] = (fill_in((folder / text).read_text()) if is_template else text).encode()
    return found


def fetch(names: tuple[str, ...], include: Path) -> None:
    """Makes sure of these libraries' sources, and puts their headers in `include`."""
    sources = [SOURCES[name] for name in names]
    missing = [source for source in sources if not (ROOT / source.package).is_dir()]
    if missing:
        update_lists()
    for source in missing:
        download(source, ROOT / source.package)
    for source in sources:
        for name, data in headers_of(source).items():
            path = include / name
            if not path.exists() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)


def files_of(source: Source) -> list[Path]:
    files: set[Path] = set()
    for pattern in source.files.split():
        matches = set((ROOT / source.package).glob(pattern.lstrip("!")))
        files = files - matches if pattern.startswith("!") else files | matches
    return sorted(files)
