"""The compiler that Emscripten drives."""

import subprocess
from collections.abc import Mapping


def compiler(environment: Mapping[str, str]) -> str:
    """The command that emcc would run. Called directly it saves starting Python for each file, and
    clang-tidy understands it."""
    plain = dict(environment)
    wrapper = plain.pop("EM_COMPILER_WRAPPER", "")

    def ask(*command: str) -> str:
        return subprocess.run(command, env=plain, capture_output=True, text=True).stdout.strip()

    version = ask("em-config", "CLANG_ADD_VERSION").replace("None", "")
    clang = f"{ask('em-config', 'LLVM_ROOT')}/clang{version and '-'}{version}"
    return f"{wrapper} {clang} {ask('emcc', '--cflags')}".strip()
