"""What the tests share: one browser, and one server that has build/web and each test's files."""

import atexit
import base64
import json
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .browser import Browser, Server, Tab

ROOT = Path(__file__).resolve().parents[2]
NATIVE = ROOT / "build/bin"
WORK = Path(tempfile.mkdtemp(prefix="bough-web-"))
SITE = WORK / "site"
SITE.mkdir()
LINKS = {"web": "build/web", "own": "build/wasm/tests", "examples": "apps/examples"}
for name, place in {**LINKS, "command.html": "tests/web/command.html"}.items():
    (SITE / name).symlink_to(ROOT / place)
atexit.register(shutil.rmtree, WORK, ignore_errors=True)
SERVER, BROWSER = Server(SITE), Browser(WORK / "profile")
atexit.register(BROWSER.close)


class Outcome(NamedTuple):
    status: int
    errors: str
    saved: dict[str, bytes]


def native(*words: str | Path) -> str:
    done = subprocess.run([NATIVE / "bough", *words], capture_output=True, text=True, cwd=SITE, check=False)
    if done.returncode:
        raise AssertionError(done.stderr)
    return done.stdout


def pixels(png: bytes) -> bytes:
    """Red, green and blue."""
    return subprocess.check_output(["convert", "png:-", "-depth", "8", "rgb:-"], input=png)


def share_of(color: tuple[int, int, int], png: bytes) -> float:
    rgb = pixels(png)
    return list(zip(rgb[::3], rgb[1::3], rgb[2::3])).count(color) * 3 / len(rgb)


def files_below(folder: Path) -> list[str]:
    return [str(path.relative_to(SITE)) for path in folder.rglob("*") if path.is_file()]


class Case(unittest.TestCase):
    SIZE = (800, 560)

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=SITE))
        self.tab = Tab(BROWSER, *self.SIZE)
        self.addCleanup(self.tab.close)
        SERVER.requests.clear()

    def visit(self, path: str) -> None:
        self.tab.go(f"{SERVER.address}/{path}")

    def command(self, words: list[str], files: Iterable[str], script: str = "web/bough.js") -> Outcome:
        """Paths start from SITE."""
        self.visit("command.html")
        done = self.tab.ask(f"command(...{json.dumps([script, words, list(files)])})")
        saved = {path: base64.b64decode(text) for path, text in done["saved"].items()}
        return Outcome(done["status"], done["errors"], saved)

    def wait_for_frames(self, count: int) -> None:
        frames = "(typeof program == 'object' && program.screen?.frames || 0)"
        self.tab.wait(f"{frames} >= {self.tab.ask(frames) + count}")
