"""Headless Chromium, driven by its DevTools protocol over a pipe, and a server with no special headers."""

import base64
import functools
import http.server
import json
import os
import select
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

PATIENCE = 180  # seconds
OPTIONS = """--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader
    --no-first-run --disable-quic --disable-background-networking --disable-component-update
    --disable-sync --disable-extensions --disable-dev-shm-usage --no-proxy-server
    --autoplay-policy=document-user-activation-required""".split()
T = TypeVar("T")


def wait_for(find: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


class Server:
    """Serves a folder to this machine alone, and notes each request as "GET /path"."""

    def __init__(self, folder: Path) -> None:
        requests: list[str] = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_request(self, code: int | str = "", size: int | str = "") -> None:
                requests.append(f"{self.command} {self.path}")

            def log_message(self, format: str, *args: Any) -> None:
                pass

        handler = functools.partial(Handler, directory=str(folder))
        self.requests = requests
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()


class Browser:
    def __init__(self, profile: Path) -> None:
        theirs_in, self.out = os.pipe()
        self.incoming, theirs_out = os.pipe()
        command = [shutil.which("chromium") or "chromium", *OPTIONS, f"--user-data-dir={profile}"]
        command += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "about:blank"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        # It reads from descriptor 3 and writes to 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=theirs_in,
            stdout=theirs_out,
            start_new_session=True,
        )
        os.close(theirs_in)
        os.close(theirs_out)
        self.unread = bytearray()
        self.count = 0
        self.events: list[Any] = []

    def receive(self) -> Any:
        while (end := self.unread.find(0)) < 0:
            ready = select.select([self.incoming], [], [], PATIENCE)[0]
            if not ready or not (more := os.read(self.incoming, 1 << 20)):
                raise AssertionError("Chromium has stopped answering")
            self.unread += more
        message = json.loads(self.unread[:end])
        del self.unread[: end + 1]
        return message

    def call(self, method: str, session: str = "", /, **params: Any) -> Any:
        self.count += 1
        message = {"id": self.count, "method": method, "params": params}
        with open(self.out, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message | ({"sessionId": session} if session else {})).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.count:
            self.events.append(answer)
        if "error" in answer:
            raise AssertionError(f"{method}: {answer['error']}")
        return answer["result"]

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Tab:
    def __init__(self, browser: Browser, width: int, height: int, scale: int = 1) -> None:
        self.browser = browser
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        for part in ("Page", "Runtime", "Log"):
            self.call(f"{part}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height, scale)

    def call(self, method: str, /, **params: Any) -> Any:
        return self.browser.call(method, self.session, **params)

    def close(self) -> None:
        self.browser.call("Target.closeTarget", targetId=self.target)

    def resize(self, width: int, height: int, scale: int = 1) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def events(self, method: str) -> list[Any]:
        self.call("Runtime.getIsolateId")  # what was sent before its answer has then arrived
        ours = [each for each in self.browser.events if each.get("sessionId") == self.session]
        return [each["params"] for each in ours if each.get("method") == method]

    def go(self, address: str) -> None:
        loads = len(self.events("Page.loadEventFired"))
        self.call("Page.navigate", url=address)
        wait_for(lambda: len(self.events("Page.loadEventFired")) > loads, address)

    def ask(self, expression: str) -> Any:
        done = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in done:
            raise AssertionError(f"{expression}: {done['exceptionDetails']}")
        return done["result"].get("value")

    def wait(self, expression: str) -> Any:
        try:
            return wait_for(functools.partial(self.ask, expression), expression)
        except AssertionError as error:
            raise AssertionError(f"{error}; the console has {self.complaints()}") from None

    def printed(self, *kinds: str) -> list[str]:
        calls = [each for each in self.events("Runtime.consoleAPICalled") if each["type"] in kinds]
        return [" ".join(str(x.get("value", x.get("description"))) for x in each["args"]) for each in calls]

    def complaints(self) -> list[str]:
        """The program's standard error, exceptions, and WebGL's errors."""
        thrown = [each["exceptionDetails"] for each in self.events("Runtime.exceptionThrown")]
        logged = [each["entry"]["text"] for each in self.events("Log.entryAdded")]
        found = self.printed("warning", "error") + [str(each.get("exception", each)) for each in thrown]
        return found + [text for text in logged if "INVALID_" in text]

    def key(self, code: str, key: str, modifiers: int = 0, kinds: str = "keyDown keyUp") -> None:
        """Of the modifiers, 2 is Ctrl and 8 is Shift."""
        for kind in kinds.split():
            self.call("Input.dispatchKeyEvent", type=kind, code=code, key=key, modifiers=modifiers)

    def type(self, text: str) -> None:
        for letter in text:
            self.key(f"Key{letter.upper()}" if letter.isascii() and letter.isalpha() else "", letter)

    def mouse(self, kind: str, x: float, y: float, buttons: int = 0) -> None:
        button = "none" if kind == "mouseMoved" and not buttons else "left"
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, buttons=buttons, clickCount=1)

    def click(self, x: float, y: float) -> None:
        self.mouse("mouseMoved", x, y)
        self.mouse("mousePressed", x, y, 1)
        self.mouse("mouseReleased", x, y)

    def drop(self, *paths: Path) -> None:
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=300, y=200, data=data)

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
