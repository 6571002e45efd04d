"""The tests that cannot apply on a platform. A line that names no test fails the run."""

import os
from pathlib import Path

from .suites import TESTS

# The platforms, SUITE/GROUP/TEST with wildcards or SUITE/FILE.c, and the reason.
LEFT_OUT: list[tuple[str, str, str]] = [
    ("windows web", "object/test_ownership.c", "it is about POSIX's owners and modes"),
    ("windows web", "stream/test_interrupted.c", "it needs POSIX's processes"),
    ("windows web", "object/test_process.c", "it needs POSIX's processes"),
    ("windows web arm", "formats/test_assimp.c", "it needs Assimp"),
    ("windows web arm", "formats/test_assimp_mends.c", "it needs Assimp"),
    ("windows web arm", "formats/test_assimp_versions.c", "it needs Assimp"),
    ("windows web arm", "extend/hook/assimp_*", "it needs Assimp"),
    ("arm", "nif/search/paths_are_read_in_the_encoding", "the cross C library has no code pages"),
    ("arm", "nif/search/text_is_decoded_unless_*", "the cross C library has no code pages"),
    ("arm", "gltf/export/names_become_utf8_*", "the cross C library has no code pages"),
    ("arm web", "nif/search/any_encoding_of_*", "the system has no such code page"),
    ("web", "object/parallel_for/visits_each_*", "it needs threads"),
    ("web", "object/parallel_for/really_runs_*", "it needs threads"),
    ("web", "object/tasks/run_on_a_worker_*", "it needs threads"),
    ("web", "extend/memory/a_null_error_leaves_*", "it needs threads"),
    ("web", "stream/loading/a_file_past_the_default_limit_*", "a file cannot be so large"),
    ("windows web", "object/platform/a_font_is_found_in_the_users_*", "it is about Linux's folders"),
    ("windows", "scene/math/elementary_functions_agree_*", "MinGW's own sine is too coarse"),
]
if os.environ.get("QUICK"):
    LEFT_OUT.append(("arm", "query/roaming/*", "QUICK is set, and each takes a minute under qemu"))


def left_out_of(platform: str, suite: str) -> dict[str, str]:
    """The reasons, by what follows the suite's name."""
    return {
        name.removeprefix(f"{suite}/"): reason
        for platforms, name, reason in LEFT_OUT
        if platform in platforms.split() and name.startswith(f"{suite}/")
    }


def files_left_out(platform: str, suite: str) -> list[Path]:
    return [TESTS / suite / name for name in left_out_of(platform, suite) if name.endswith(".c")]
