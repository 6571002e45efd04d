"""The zip needs only Windows, and C and C++ can be built against it."""

import re
import socket
import subprocess

from .wine import CC, KIT, NATIVE, ROOT, Case

OF_WINDOWS = "advapi32 avrt gdi32 kernel32 msvcrt ole32 opengl32 shell32 shlwapi user32 winmm ws2_32"
MEMBERS = "float depth(const BoughView *view) { return view->far - view->near; }\n"


class Package(Case):
    def test_it_needs_only_its_own_libraries_and_those_of_windows(self) -> None:
        programs = [*KIT.glob("bin/*.exe"), *KIT.glob("bin/*.dll")]
        headers = self.call("x86_64-w64-mingw32-objdump", "-p", *programs)
        needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers)}
        own = {path.stem.lower() for path in KIT.glob("bin/*.dll")}
        self.assertIn("bough-core", needed)
        self.assertEqual(needed - own - set(OF_WINDOWS.split()), set())

    def test_the_libraries_export_what_those_for_linux_do(self) -> None:
        for name in ("bough-core", "bough"):
            ours = self.call("x86_64-w64-mingw32-objdump", "-p", KIT / f"bin/{name}.dll")
            theirs = self.call("nm", "-D", "--defined-only", ROOT / f"build/lib/lib{name}.so")
            self.assertEqual(
                set(re.findall(r"^\t\[ *\d+\] ([bB]ough\w+)$", ours, re.MULTILINE)),
                set(re.findall(r" ([bB]ough\w+)", theirs)),
            )

    def test_headers_compile_before_and_after_those_of_windows(self) -> None:
        ours, theirs = "#include <bough/bough.h>\n", "#include <windows.h>\n"
        orders = (
            theirs + ours + "#include <shlobj.h>\n#include <mmsystem.h>\n#include <wininet.h>\n",
            "#include <bough/core.h>\n" + theirs + ours,
            ours + theirs + "#include <bough/object/near_and_far.h>\n",
        )
        for compiler, name in ((CC, "a.c"), (CC.replace("gcc", "g++"), "a.cpp")):
            for includes in orders:
                self.write(name, includes + MEMBERS)
                flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{KIT}/include"]
                self.call(compiler, *flags, name)

    def test_a_program_without_the_manifest_saves_and_loads_under_any_name(self) -> None:
        source = """#include <bough/core.h>
            #include <locale.h>
            int main(void) {
                if (!setlocale(LC_ALL, "German")) return 2;
                BoughScene *scene = bough_scene_new();
                bough_node_set_translation(scene->root, bough_vec3(1.5F, 0, 0));
                if (!bough_save(scene, "森.yaml", NULL, NULL)) return 3;
                BoughScene *again = bough_load("森.yaml", NULL, NULL);
                if (*localeconv()->decimal_point != ',') return 4;
                return !again || bough_node_translation(again->root).x != 1.5F;
            }"""
        self.compile(source, str(KIT / "bin/own.exe"))
        self.addCleanup((KIT / "bin/own.exe").unlink)
        self.windows("own")
        self.assertIn("[1.5, 0, 0]", (self.folder / "森.yaml").read_text())

    def test_the_games_play_as_on_linux(self) -> None:
        for game in ("breakout", "pong", "crypt"):
            words = (game, "--headless", "--frames", "900")
            self.assertEqual(self.windows(*words).splitlines(), self.linux(*words).splitlines())

    def test_pong_joins_a_host_on_linux(self) -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        log = self.folder / "host.txt"
        with log.open("w") as out:
            words = [str(NATIVE / "pong"), "--headless", "--frames", "99999", "--host", address]
            host = subprocess.Popen(words, stdout=out, stderr=out)
        self.addCleanup(host.wait)
        self.addCleanup(host.kill)
        self.assertIn("score ", self.windows("pong", "--headless", "--join", address, "--frames", "120"))
        self.assertIn("player 1 has joined", log.read_text())

    def test_a_game_opens_its_window(self) -> None:
        self.assertIn("frames 5", self.windows("crypt", "--frames", "5"))
