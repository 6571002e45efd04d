"""Which suites a platform has. `python3 -m tests.portable.suites [PLATFORM]` prints them."""

import sys
from pathlib import Path

from apps.packaging.platforms import PLATFORMS

TESTS = Path(__file__).resolve().parents[1]
NEED_GRAPHICS = {"gl", "framework", "viewer", "games", "network"}
NEED_PROGRAMS = {"cli"}


def suites_of(platform: str | None) -> list[str]:
    """None is this machine. A folder with a platform's name is a suite for that one alone."""
    found = {path.parent.name for path in TESTS.glob("*/test_*.c")}
    found -= PLATFORMS.keys() - {platform}
    return sorted(found - NEED_GRAPHICS - NEED_PROGRAMS if platform else found)


if __name__ == "__main__":
    print(*suites_of(sys.argv[1] if sys.argv[1:] else None))
