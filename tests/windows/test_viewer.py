"""The viewer, driven by its keys and its mouse."""

import os
import subprocess

from .wine import KIT, Case, on_drive, wait_until

SCENE = """# Mind the gap
bough: 1
root:
  type: Mesh
  name: square
  geometry: {type: Box, size: [2, 2, 0.001]}
  states: [{type: Material, diffuse: [1, 0, 0, 1]}]
"""
PLUGIN = """#include <bough/core.h>
typedef struct { BoughController base; } Lift;
static void apply(BoughController *self, BoughObject *target, double time) {
    float y = 0; BODY;
    bough_node_set_translation((BoughNode *)target, bough_vec3(0, y, 0));
}
BOUGH_DEFINE_TYPE(Lift, BoughController, .help = "Lifts",
    .methods = &(BoughControllerMethods){.apply = apply});
"""
HEAD_ON = "--eye 0,0,10 --target 0,0,0 --fov 90 --background 0,0,0".split()


def find_window(title: str) -> str:
    command = ["xdotool", "search", "--onlyvisible", "--name", f"^{title} - Bough$"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


class Viewer(Case):
    window = ""
    turn = 0

    def launch(self, title: str, *words: str) -> subprocess.Popen[bytes]:
        with (self.folder / "messages").open("wb") as messages:
            viewer = subprocess.Popen(
                ["wine", str(KIT / "bin/bough.exe"), "view", "--size", "1000x700", *words, *HEAD_ON],
                cwd=self.folder,
                env=os.environ | {"BOUGH_VIEW_CONTROLS": "controls"},
                stderr=messages,
            )
        self.addCleanup(lambda: print((self.folder / "messages").read_text(), end=""))
        self.addCleanup(viewer.wait)
        self.addCleanup(viewer.kill)
        self.take_window(title)
        return viewer

    def take_window(self, title: str) -> None:
        self.await_title(title)
        self.call("xdotool", "windowfocus", "--sync", self.window)
        self.control("picture")

    def await_title(self, title: str) -> None:
        def is_there() -> bool:
            self.window = find_window(title)
            return bool(self.window)

        wait_until(is_there, f"the title {title}")

    def controls(self) -> dict[str, list[int]]:
        """Those of a frame that has seen all the input so far."""
        self.turn += 1
        x, path = 2 + 2 * (self.turn % 100), self.folder / "controls"
        found: dict[str, list[int]] = {}

        def is_fresh() -> bool:
            self.call("xdotool", "mousemove", "--window", self.window, str(x), "1")
            lines = [line.split(" ", 4) for line in path.read_text().splitlines()] if path.exists() else []
            found.clear()
            found.update({line[4]: [int(word) for word in line[:4]] for line in lines})
            return found.get("mouse", [])[:2] == [x, 1]

        wait_until(is_fresh, "a frame")
        return found

    def control(self, name: str) -> list[int]:
        wait_until(lambda: name in self.controls(), name)
        return self.controls()[name]

    def click(self, name: str) -> None:
        left, top, width, height = self.control(name)
        place = [str(left + width // 2), str(top + height // 2)]
        self.call("xdotool", "mousemove", "--window", self.window, *place, "click", "1")

    def keys(self, *names: str) -> None:
        for name in names:
            self.call("xdotool", "key", "--delay", "50", name)
            self.controls()

    def enter(self, text: str) -> None:
        self.controls()
        self.call("xdotool", "type", "--", text)
        self.keys("Return")

    def move_square(self, x: str) -> None:
        self.click("outline/row/square")
        self.click("inspector/Mesh.translation/0")
        self.enter(x)

    def is_square_at(self, x: int, y: int) -> bool:
        left, top, width, height = self.control("picture")
        column, row = left + width // 2 + x * height // 20, top + height // 2 - y * height // 20
        crop = ["-crop", f"1x1+{column + 12}+{row + 12}", "-depth", "8", "rgb:pixel"]
        self.call("import", "-window", self.window, *crop)
        red, green, _ = (self.folder / "pixel").read_bytes()
        return red > 128 > green

    def quit(self) -> None:
        self.call("xdotool", "key", "ctrl+q")
        wait_until(lambda: not find_window(".*"), "the window to close")

    def test_an_edit_outlasts_a_crash_and_is_saved_under_a_typed_path(self) -> None:
        scene = self.write("уровень/a.yaml", SCENE)
        viewer = self.launch("a.yaml", "уровень\\a.yaml")
        wait_until(lambda: self.is_square_at(0, 0), "the square")
        self.move_square("3")
        wait_until(lambda: self.is_square_at(3, 0), "the square to move")
        store = KIT.parents[1] / "prefix/drive_c/users"
        pattern = "*/AppData/Local/bough/recovery/*/scene"
        wait_until(lambda: any("[3, 0, 0]" in path.read_text() for path in store.glob(pattern)), "a copy")
        viewer.kill()
        wait_until(lambda: not find_window(".*"), "the window to close")

        viewer = self.launch("a.yaml", "уровень/a.yaml")
        self.click("dialog/Recover")
        self.await_title("a.yaml\\*")
        self.keys("ctrl+shift+s")
        self.enter("..\\b.yaml")
        self.await_title("b.yaml")
        self.quit()
        self.assertEqual(viewer.wait(), 0)
        self.assertEqual(scene.read_text(), SCENE)
        self.assertRegex((self.folder / "b.yaml").read_text(), r"(?s)# Mind the gap.*\[3, 0, 0\]")
        self.assertEqual(list(store.glob(pattern)), [])

    def test_a_file_dropped_on_the_program_is_opened(self) -> None:
        words = ["wine", "start", "/wait", on_drive(KIT / "bin/bough.exe")]
        viewer = subprocess.Popen([*words, on_drive(self.write("дом.yaml", SCENE))])
        self.addCleanup(viewer.kill)
        self.await_title("дом.yaml")
        self.call("xdotool", "windowfocus", "--sync", self.window)
        wait_until(lambda: self.call("xdotool", "key", "ctrl+q") or not find_window(".*"), "the end")
        self.assertEqual(viewer.wait(), 0)

    def test_a_rebuilt_plugin_is_taken_up_and_one_that_crashes_is_not(self) -> None:
        def build(body: str) -> None:
            self.compile(PLUGIN.replace("BODY", body), "next.dll", "-shared")
            (self.folder / "next.dll").replace(self.folder / "lift.dll")

        build("y = 3")
        self.write("a.yaml", SCENE + "  controllers: [{type: Lift}]\n")
        viewer = self.launch("a.yaml", "a.yaml", "--plugin", "lift.dll")
        wait_until(lambda: self.is_square_at(0, 3), "the square")
        build("y = *(volatile float *)(uintptr_t)(time < -1)")
        messages = self.folder / "messages"
        wait_until(lambda: "the old one stays: it crashed" in messages.read_text(), "the refusal")
        build("y = -3")
        self.assertEqual(viewer.wait(120), 0)
        self.take_window("a.yaml")
        wait_until(lambda: self.is_square_at(0, -3), "the square to move")
        self.quit()
