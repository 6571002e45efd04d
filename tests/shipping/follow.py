"""Runs the commands of docs/shipping.md in turn, as if typed into one shell.

A block marked `play` starts the game, and one marked `serve` a web server. Those are played, and
then stopped.
"""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.web.browser import Browser, Tab

from . import bare_linux
from .playing import take_a_coin, wait_for

PAGE = Path("docs/shipping.md").read_text()


class Shell:
    """Its folder and variables last from one block to the next."""

    def __init__(self, work: Path) -> None:
        self.state, self.log = work / "state", work / "log"
        self.state.touch()

    def start(self, commands: str) -> "subprocess.Popen[bytes]":
        script = f'. "$0"\n{commands}{{ export -p; printf "cd %q" "$PWD"; }} >"$0"'
        with self.log.open("wb") as log:
            command = ["bash", "-e", "-c", script, str(self.state)]
            return subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)

    def said(self) -> str:
        return self.log.read_text(errors="replace")[-3000:]

    def run(self, commands: str) -> None:
        assert self.start(commands).wait() == 0, f"{commands}{self.said()}"
        assert "bough: warning" not in self.said(), self.said()

    @contextmanager
    def running(self, commands: str) -> Iterator["subprocess.Popen[bytes]"]:
        process = self.start(commands)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def output_of(*command: str) -> bytes:
    return subprocess.run(command, capture_output=True, check=False).stdout


def windows() -> list[str]:
    return output_of("xdotool", "search", "--onlyvisible", "--name", "^coins$").decode().split()


def is_heard(recording: Path) -> bool:
    """Past its header, a silent file of 16-bit samples is zeros, but for dither."""
    data = recording.read_bytes()[128:] if recording.exists() else b""
    return any(8 < byte < 248 for byte in data[1::2])


def play_in_a_window(shell: Shell, commands: str, recording: Path) -> None:
    recording.unlink(missing_ok=True)
    with shell.running(commands) as game:

        def picture() -> bytes:
            assert game.poll() is None, f"the game has ended: {shell.said()}"
            return output_of("import", "-silent", "-window", "root", "ppm:-")

        def press_right() -> None:
            output_of("xdotool", "windowfocus", wait_for("the window", windows)[0], "keydown", "Right")

        take_a_coin(picture, press_right)
        output_of("xdotool", "keyup", "Right")
        if "wine" not in commands:  # whose OpenAL cannot write to a file
            wait_for("the chime", lambda: is_heard(recording))
    wait_for("the window to close", lambda: not windows())


def play_in_a_browser(shell: Shell, commands: str, work: Path) -> None:
    with shell.running(commands.replace(" 8000", " 0")), ExitStack() as stack:  # any free port
        port = wait_for("the server", lambda: re.search(r"port (\d+) ", shell.said()))[1]
        browser = Browser(work / "chromium")
        stack.callback(browser.close)
        tab = Tab(browser, 640, 360)
        tab.go(f"http://127.0.0.1:{port}")

        def picture() -> bytes:
            assert not tab.complaints(), tab.complaints()
            return tab.screenshot()

        take_a_coin(picture, lambda: tab.key("ArrowRight", "ArrowRight", kinds="keyDown"))
        assert tab.printed("log") == ["coin 1"] and tab.ask("document.title") == "coins"


def check_packed(home: Path, work: Path) -> None:
    """From here on, neither Bough nor the game's own files are where they were."""
    (home / ".local").rename(work / "former-bough")
    (home / "coins/data").rename(work / "former-data")
    dist = home / "coins/dist"
    bare_linux.check(PAGE, dist / "linux/coins", work)
    font = dist / "linux/fonts/DejaVuSans.ttf"
    font.rename(work / font.name)
    font.write_text("This is read before the system's.")
    done = subprocess.run([dist / "linux/coins", "--frames", "1"], capture_output=True, check=False)
    assert f"{font}: this is not a whole".encode() in done.stderr, done.stderr
    (work / font.name).replace(font)
    for platform in ("linux", "windows", "web"):
        terms = "".join(path.read_text(errors="replace") for path in dist.glob(f"{platform}/licences/*.txt"))
        for author in ("Bitstream", "Lua.org", "Jean-loup Gailly"):
            assert author in terms, f"{platform} lacks the notice of {author}"


def follow(work: Path) -> None:
    home, recording = work / "home", work / "heard.wav"
    home.mkdir()
    (work / "openal.conf").write_text(f"drivers=wave\nsample-type=int16\n[wave]\nfile={recording}\n")
    os.environ |= {
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "ALSOFT_CONF": str(work / "openal.conf"),
        "PYTHONUNBUFFERED": "1",
        "WINEPREFIX": str(work / "wine"),
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEDEBUG": "-all",
    }
    shell = Shell(work)
    blocks = re.findall(r"^```sh ?(\w*)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert [kind for kind, _ in blocks if kind] == ["play", "play", "play", "serve"]
    for kind, commands in blocks:
        print(commands, end="", flush=True)
        if kind == "play":
            play_in_a_window(shell, commands, recording)
        elif kind == "serve":
            play_in_a_browser(shell, commands, work)
        else:
            shell.run(commands)
        if not kind and (home / "coins/dist").exists():
            check_packed(home, work)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="bough-shipping-") as folder:
        try:
            follow(Path(folder).resolve())
        finally:
            for action in ("-k", "-w") if Path(folder, "wine").exists() else ():
                output_of("wineserver", action)  # that of this prefix alone
    print("the game plays on Linux, on Windows and in a browser")


if __name__ == "__main__":
    main()
