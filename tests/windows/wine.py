"""The zip, unpacked on a new Windows that has nothing else."""

import atexit
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from .server import wine_server

ROOT = Path(__file__).resolve().parents[2]
NATIVE = ROOT / "build/bin"
CC = "x86_64-w64-mingw32-gcc-posix"
WORK = Path(tempfile.mkdtemp(prefix="bough-windows-"))
os.environ |= {
    "WINEPREFIX": str(WORK / "prefix"),
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",  # in which Wine takes the names of files
}


def unpack() -> Path:
    newest = max((ROOT / "build/package").glob("*-windows.zip"), key=os.path.getmtime)
    with zipfile.ZipFile(newest) as archive:
        archive.extractall(WORK / "Мои игры")
    return WORK / "Мои игры" / newest.stem


AT_EXIT = ExitStack()
atexit.register(AT_EXIT.close)
AT_EXIT.callback(shutil.rmtree, WORK, ignore_errors=True)
AT_EXIT.enter_context(wine_server())
KIT = unpack()


def on_drive(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=WORK))

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def call(self, *words: str | Path, status: int = 0) -> str:
        """Returns all that it printed, with the line ends that it gave."""
        done = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=600, check=False)
        said = (done.stdout + done.stderr).decode(errors="replace")
        self.assertEqual(done.returncode, status, f"{words}: {said[-3000:]}")
        return said

    def windows(self, program: str, *words: str | Path, status: int = 0) -> str:
        return self.call("wine", KIT / f"bin/{program}.exe", *words, status=status)

    def linux(self, program: str, *words: str | Path, status: int = 0) -> str:
        return self.call(NATIVE / program, *words, status=status)

    def compile(self, source: str, output: str, *flags: str | Path) -> None:
        self.write("source.c", source)
        paths = [f"-I{KIT}/include", f"-L{KIT}/lib"]
        self.call(CC, "-Wall", "-Werror", "source.c", "-o", output, *paths, *flags, "-lbough-core")
