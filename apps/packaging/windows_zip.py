"""For `./dev package windows`: writes a zip that needs nothing but Windows into build/package."""

import re
import zipfile
from pathlib import Path

from .fetch import ROOT
from .platforms import PLATFORMS
from .sources import SOURCES

BUILT = Path("build/windows")
GAMES = ("breakout", "crypt", "pong", "stress")


def below(folder: Path, place: str, pattern: str = "**/*") -> dict[str, Path]:
    found = (path for path in folder.glob(pattern) if path.is_file() and path.name != "SConscript")
    return {f"{place}/{path.relative_to(folder)}": path for path in found}


def licences() -> dict[str, Path]:
    packages = [SOURCES[name].package for name in PLATFORMS["windows"].sources]
    found = {name: ROOT / name / "debian/copyright" for name in packages}
    for name in ("fonts-dejavu-core", "mingw-w64-common"):
        found[name] = Path("/usr/share/doc", name, "copyright")
    found["LGPL-2"] = ROOT / SOURCES["openal"].package / "COPYING"
    return {f"licences/{name}.txt": path for name, path in found.items()}


def contents() -> dict[str, Path]:
    files = {"LICENSE.txt": Path("LICENSE"), "README.md": Path("README.md")} | licences()
    files |= {f"bin/{name}.exe": BUILT / f"bin/{name}.exe" for name in ("bough", *GAMES)}
    files |= below(BUILT / "bin", "bin", "fonts/*")
    files |= below(BUILT / "bin", "bin", "*.dll") | below(BUILT / "share", "share")
    files |= below(BUILT / "lib", "lib", "*.dll.a") | below(BUILT / "lib", "lib", "*.o")
    files |= below(Path("build/include"), "include")
    return files | below(Path("docs"), "docs") | below(Path("apps/examples"), "apps/examples")


def main() -> None:
    version = re.findall(r'BOUGH_VERSION "(.*)"', Path("object/api.h").read_text())[0]
    top = f"bough-{version}-windows"
    out = Path("build/package", f"{top}.zip")
    out.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in sorted(contents().items()):
            archive.write(path, f"{top}/{name}")
    print(out.resolve())


if __name__ == "__main__":
    main()
