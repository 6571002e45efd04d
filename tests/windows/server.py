"""One Wine server for a whole run of tests."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

IDLE_SECONDS = 1800  # after which the server of a run that was killed ends by itself


@contextmanager
def wine_server() -> Iterator[None]:
    """Serves WINEPREFIX, which is made if it is new, and leaves nothing of it running.

    Left to itself, Debian's server ends with its last program, and cuts off any that is starting.
    """

    def call(*command: str, check: bool = True) -> None:
        # Wine's own processes would hold a pipe open.
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=check)

    def stop() -> None:
        call("wineserver", "-k", check=False)  # which fails if there is none
        call("wineserver", "-w")

    Path(os.environ["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
    stop()
    try:
        call("wineserver", f"-p{IDLE_SECONDS}")
        call("wineboot", "-i")
        yield
    finally:
        stop()
