"""Runs another platform's suites for `./dev test PLATFORM SUITE...`, each test in its own process.

FILTER='GROUP/*' chooses tests. Every test's verdict and processor time go to tests/verdicts.txt in the
platform's build folder.
"""

import os
import re
import resource
import signal
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from tests.windows.server import wine_server

from .left_out import files_left_out, left_out_of
from .suites import TESTS

BUILD = TESTS.parent / "build"
PATIENCE = 600  # seconds, for a test that states no limit


class Emulator(NamedTuple):
    command: str
    programs: Path
    suffix: str
    environment: dict[str, str]
    server: Callable[[], AbstractContextManager[None]] = nullcontext


EMULATORS = {
    "arm": Emulator("qemu-aarch64", BUILD / "arm/tests", "", {"QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu"}),
    "web": Emulator("node", BUILD / "wasm/tests", ".js", {"BOUGH_SOURCE_DIR": str(TESTS.parent)}),
    "windows": Emulator(
        "wine",
        BUILD / "windows/tests",
        ".exe",
        {
            "WINEPREFIX": str(BUILD / "windows/wine"),
            "WINEPATH": str(BUILD / "windows/bin"),
            "WINEDEBUG": "-all",
            # It must not offer downloads, write menus, or wait in a debugger after a crash.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
            "LC_ALL": "C.UTF-8",
        },
        wine_server,
    ),
}


class Result(NamedTuple):
    name: str
    verdict: str  # passed, skipped, failed or crashed
    words: str  # why it was skipped, or what it printed
    seconds: float = 0


def call(emulator: Emulator, suite: str, words: list[str], limit: float) -> tuple[int, str, float]:
    """The program's status, what it printed, and its processor time."""
    command = [emulator.command, str(emulator.programs / f"{suite}{emulator.suffix}"), *words]
    # Not a pipe, which Wine's services would hold open.
    with TemporaryDirectory(prefix="bough-test-") as folder, TemporaryFile(buffering=0) as log:
        child = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

        def stop() -> None:
            log.write(f"\nit was stopped after {limit:g} seconds\n".encode())
            os.kill(child.pid, signal.SIGKILL)

        timer = threading.Timer(limit, stop)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode(errors="replace").replace("\r\n", "\n")
        return child.returncode, output, usage.ru_utime + usage.ru_stime


def run_test(emulator: Emulator, suite: str, name: str, limit: float) -> Result:
    status, output, seconds = call(emulator, suite, [name], limit)
    found = re.search(r"\nverdict: (passed|failed|skipped) ?(.*)\n\Z", output)
    if status or not found:
        return Result(name, "crashed", f"{output}\nit ended with status {status}", seconds)
    return Result(name, found[1], found[2] or output[: found.start()], seconds)


def run_suite(platform: str, suite: str, chosen: str) -> list[Result]:
    emulator, reasons = EMULATORS[platform], left_out_of(platform, suite)
    status, listing, _ = call(emulator, suite, [], PATIENCE)
    listed = re.findall(r"^test: (\S+) (\S+)$", listing, re.MULTILINE)
    if status or not listed:
        return [Result("(the list of tests)", "crashed", listing)]
    limits = {name: float(limit) or PATIENCE for name, limit in listed}
    if len(limits) < len(listed):
        return [Result("(the list of tests)", "failed", "two tests have one name")]
    skipped = {}
    for path in files_left_out(platform, suite):
        reason = reasons.pop(path.name)
        for group, name in re.findall(r"^Test\((\w+),\s*(\w+)", path.read_text(), re.MULTILINE):
            skipped[f"{group}/{name}"] = reason
    for pattern, reason in reasons.items():
        if not (names := [name for name in limits if fnmatchcase(name, pattern)]):
            return [Result(pattern, "failed", "left_out.py names it, but there is no such test")]
        skipped |= dict.fromkeys(names, reason)

    def result_of(name: str) -> Result:
        if name in skipped:
            return Result(name, "skipped", skipped[name])
        return run_test(emulator, suite, name, limits[name])

    wanted = [name for name in dict.fromkeys([*limits, *skipped]) if fnmatchcase(name, chosen)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(result_of, wanted))


def is_bad(result: Result) -> bool:
    return result.verdict not in ("passed", "skipped")


def runner_works(platform: str) -> bool:
    results = run_suite(platform, "verdicts", "*")
    wrong = [result for result in results if not result.name.startswith(f"{result.verdict}/")]
    for result in wrong:
        print(f"the runner is broken: {result.name} {result.verdict}\n{result.words}")
    return not wrong


def summary(results: list[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    return "{passed} passed, {failed} failed, {crashed} crashed, {skipped} left out".format_map(counts)


def run_suites(platform: str, suites: tuple[str, ...]) -> int:
    everything: list[Result] = []
    for suite in suites:
        results = run_suite(platform, suite, os.environ.get("FILTER") or "*")
        for result in filter(is_bad, results):
            lines = [line[:300] for line in result.words.splitlines() if line.strip()]
            print(f"{result.verdict.upper()} {suite}/{result.name}", *lines[-20:], sep="\n    ")
        print(f"== {suite} ({platform}): {summary(results)}", flush=True)
        everything += [result._replace(name=f"{suite}/{result.name}") for result in results]

    record = EMULATORS[platform].programs / "verdicts.txt"
    with record.open("w") as file:
        for name, verdict, words, seconds in everything:
            print(f"{seconds:6.2f} {verdict} {name}", words * (verdict == "skipped"), file=file)
    reasons = Counter(result.words for result in everything if result.verdict == "skipped")
    for reason, count in reasons.most_common():
        print(f"{count:4} left out: {reason}")
    print(f"{summary(everything)}; {record.relative_to(BUILD.parent)} names them")
    return int(not everything or any(map(is_bad, everything)))


def main(platform: str, *suites: str) -> int:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ |= EMULATORS[platform].environment
    with EMULATORS[platform].server():
        return run_suites(platform, suites) if runner_works(platform) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
