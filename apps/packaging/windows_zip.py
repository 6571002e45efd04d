"""For `./dev package windows`: writes a zip that needs nothing but Windows into build/package."""

import re
import zipfile
from pathlib import Path

BUILT, KIT = Path("build/windows"), Path("build/lib/bough/windows")
GAMES = ("breakout", "crypt", "pong", "stress")


def below(folder: Path, place: str, pattern: str = "**/*") -> dict[str, Path]:
    found = (path for path in folder.glob(pattern) if path.is_file() and path.name != "SConscript")
    return {f"{place}/{path.relative_to(folder)}": path for path in found}


def contents() -> dict[str, Path]:
    files = {"LICENSE.txt": Path("LICENSE"), "README.md": Path("README.md")}
    files |= below(KIT / "licences", "licences")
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
