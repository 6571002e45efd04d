"""index.html, and the page that `bough convert` writes."""

import gzip
import itertools
import json
import os
import shutil
import struct
import subprocess
from pathlib import Path
from urllib.parse import quote

from .browser import wait_for
from .pages import BROWSER, NATIVE, ROOT, SERVER, SITE, Case, native, share_of

MAGENTA = (255, 0, 255)
# The viewer lists its controls in a file if it is asked to.
LIST_CONTROLS = """let make;
Object.defineProperty(window, 'BoughModule', {
  set: (given) => make = given,
  get: () => (options) => make({...options, preRun: [({ENV}) => ENV.BOUGH_VIEW_CONTROLS = '/tmp/controls']}),
});"""


def write_model(folder: Path, image: str = "maps/paint é.png") -> Path:
    """A square that takes no light, whose texture and vertices are in files of their own."""
    (folder / image).parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["convert", "-size", "4x4", "xc:#ff00ff", f"png24:{folder / image}"], check=True)
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    numbers = [each for x, y in corners for each in (x, y, 0)] + [0.5] * 8
    (folder / "square.bin").write_bytes(struct.pack("<20f", *numbers))
    floats = {"bufferView": 0, "componentType": 5126, "count": 4}
    paint = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "doubleSided": True}
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}
    model = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "square.bin", "byteLength": 80}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [floats | {"type": "VEC3"}, floats | {"type": "VEC2", "byteOffset": 48}],
        "images": [{"uri": quote(image)}],
        "textures": [{"source": 0}],
        "materials": [paint | {"extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [primitive]}],
        "nodes": [{"mesh": 0, "name": "square"}],
        "scenes": [{"nodes": [0]}],
    }
    (folder / "square.gltf").write_text(json.dumps(model))
    return folder / "square.gltf"


def md2_with_skin(skin: bytes) -> bytes:
    """One triangle, in one frame."""
    frame = struct.pack("<6f16s12B", 1, 1, 1, 0, 0, 0, b"stand1", 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0)
    parts = [skin.ljust(64, b"\0"), bytes(4), struct.pack("<6H", 0, 1, 2, 0, 0, 0), frame, b""]
    offsets = itertools.accumulate(map(len, parts), initial=68)
    return struct.pack("<4s16i", b"IDP2", 8, 4, 4, len(frame), 1, 3, 1, 1, 0, 1, *offsets) + b"".join(parts)


class Viewer(Case):
    def open(self, query: str = "", title: str = "Demo") -> None:
        self.tab.call("Page.addScriptToEvaluateOnNewDocument", source=LIST_CONTROLS)
        self.visit(f"web/{query}")
        self.wait_for_title(title)

    def wait_for_title(self, title: str) -> None:
        self.tab.wait(f"document.title == {json.dumps(f'{title} - Bough')}")

    def wait_for_square(self) -> None:
        wait_for(lambda: share_of(MAGENTA, self.tab.screenshot()) > 0.03, "the texture")

    def click(self, name: str) -> None:
        def find() -> list[int] | None:
            lines = self.tab.ask("program.FS.readFile('/tmp/controls', {encoding: 'utf8'})").splitlines()
            found = [line.split()[:4] for line in lines if line.split(" ", 4)[4] == name]
            return [int(number) for number in found[0]] if found else None

        x, y, width, height = wait_for(find, name)
        self.tab.click(x + width / 2, y + height / 2 + self.tab.ask("program.screen.canvas.offsetTop"))

    def test_it_is_under_2_mb_compressed(self) -> None:
        self.tab.call("Network.clearBrowserCache")
        self.open()
        paths = [SITE / each.removeprefix("GET /") for each in SERVER.requests]
        files = [path / "index.html" if path.is_dir() else path for path in paths]
        self.assertIn("bough.wasm", [path.name for path in files])
        self.assertLess(sum(len(gzip.compress(path.read_bytes(), 6)) for path in files), 2_000_000)
        self.assertFalse(self.tab.ask("crossOriginIsolated"))
        self.assertEqual(self.tab.complaints(), [])

    def test_only_static_files_are_left(self) -> None:
        suffixes = {path.suffix for path in (ROOT / "build/web").rglob("*") if path.is_file()}
        self.assertEqual(suffixes - {".html", ".css", ".js", ".wasm", ".ttf", ".json", ".yaml", ".lua", ".png"}, set())

    def test_drop_edit_and_download(self) -> None:
        model = write_model(self.folder, "paint.png")
        downloads = self.folder / "downloads"
        BROWSER.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        self.open()
        SERVER.requests.clear()
        self.tab.drop(self.folder / "paint.png", model, self.folder / "square.bin")
        self.wait_for_square()
        self.click("outline/row/square")
        self.click("inspector/Mesh.translation/0")
        self.tab.key("KeyA", "a", 2)
        self.tab.type("2.5")
        self.tab.key("Enter", "Enter")
        self.wait_for_title("square.gltf*")
        box = self.tab.ask("document.getElementById('download').getBoundingClientRect().toJSON()")
        self.tab.click(box["x"] + 5, box["y"] + 5)
        self.click("dialog/Save")
        wait_for((downloads / "square.bough").exists, "the download")
        self.assertEqual((SERVER.requests, self.tab.complaints()), ([], []))
        native("convert", downloads / "square.bough", downloads / "square.yaml")
        self.assertIn("translation: [2.5, 0, 0]", (downloads / "square.yaml").read_text())
        native("render", downloads / "square.bough", "--size", "64x64", "-o", downloads / "square.png")
        self.assertGreater(share_of(MAGENTA, (downloads / "square.png").read_bytes()), 0.03)

    def test_a_dropped_folder(self) -> None:
        write_model(self.folder / "my models" / "один")
        self.open()
        self.tab.drop(self.folder / "my models")
        self.wait_for_square()
        self.assertEqual(self.tab.complaints(), [])

    def test_a_texture_that_comes_later(self) -> None:
        model = write_model(self.folder)
        self.open()
        self.tab.drop(model, self.folder / "square.bin")
        self.wait_for_title("square.gltf")
        self.assertIn("paint é.png", "".join(self.tab.complaints()))
        self.tab.drop(self.folder / "maps")
        self.wait_for_square()

    def test_a_file_named_in_the_address(self) -> None:
        model = write_model(self.folder / "a b")
        self.open(f"?file={quote(f'../{model.relative_to(SITE)}')}", "square.gltf")
        self.wait_for_square()
        self.assertEqual(self.tab.complaints(), [])
        SERVER.requests.clear()
        BROWSER.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.tab.key("KeyS", "s", 2)
        self.tab.type("private.bough")
        self.tab.key("Enter", "Enter")
        wait_for((self.folder / "private.bough").exists, "the download")
        self.assertEqual(SERVER.requests, [])

    def test_a_nif_named_in_the_address_gets_its_texture(self) -> None:
        model = write_model(self.folder, "textures/paint.png")
        (self.folder / "meshes").mkdir()
        native("convert", model, self.folder / "meshes/a.nif", "--nif-version", "4.0.0.2")
        (self.folder / "meshes/a_paint.dds").rename(self.folder / "textures/a_paint.dds")
        self.open(f"?file=/{self.folder.name}/meshes/a.nif", "a.nif")
        self.wait_for_square()
        self.assertEqual(self.tab.complaints(), [])
        self.assertIn("/textures/", SERVER.requests[-1])

    def test_a_quake_model_named_in_the_address_gets_its_skin(self) -> None:
        (self.folder / "tris.md2").write_bytes(md2_with_skin(b"models/thing/skin.pcx"))
        self.open(f"?file=/{self.folder.name}/tris.md2", "tris.md2")
        self.assertIn("drop it on this page", "".join(self.tab.complaints()))
        subprocess.run(["convert", "-size", "4x4", "xc:#ff00ff", self.folder / "skin.pcx"], check=True)
        before = self.tab.complaints()
        self.visit(f"web/?file=/{self.folder.name}/tris.md2&again")
        self.wait_for_title("tris.md2")
        self.assertEqual(self.tab.complaints(), before)
        self.assertTrue(self.tab.ask(f"program.FS.analyzePath('fetched/{self.folder.name}/skin.pcx').exists"))

    def test_bad_files_are_explained_and_it_goes_on(self) -> None:
        self.open("?file=<b>none.glb")
        self.assertIn("404", self.tab.wait("message.textContent.match(/^Cannot.*/)?.[0]"))
        (self.folder / "cut.glb").write_bytes(b"glTF\2\0\0\0\xff\0\0\0" + bytes(20))
        self.tab.drop(self.folder / "cut.glb")
        wait_for(lambda: "cut short" in "".join(self.tab.complaints()), "the error")
        self.tab.drop(write_model(self.folder / "good").parent)
        self.wait_for_square()

    def test_one_page_plays_a_scene_with_no_server(self) -> None:
        model = write_model(self.folder / "source")
        name = "<script>alert(1)<!-- &amp; @SCENE@ é"
        page = self.folder / f"{name}.html"
        spin = "{type: KeyframeController, field: translation.x, repeat: wrap, times: [0, 3], values: [0, 0.5]}"
        model.with_name("a.yaml").write_text(
            "bough: 1\nroot: {type: Instance, name: '</script><script>alert(2)</script>',"
            f" source: square.gltf, controllers: [{spin}]}}\n"
        )
        native("convert", model.with_name("a.yaml"), page)
        shutil.rmtree(model.parent)
        self.tab.go(page.as_uri())
        self.wait_for_square()
        first = self.tab.screenshot()
        wait_for(lambda: self.tab.screenshot() != first, "movement")
        self.assertEqual(self.tab.ask("document.title"), name)
        self.assertEqual(self.tab.ask("performance.getEntriesByType('resource').length"), 0)
        self.assertEqual(self.tab.complaints(), [])

    def test_a_page_needs_the_kit(self) -> None:
        (self.folder / "prefix/bin").mkdir(parents=True)
        command = [shutil.copy(NATIVE / "bough", self.folder / "prefix/bin")]
        command += ["convert", SITE / "examples/lod.yaml", self.folder / "a.html"]
        environment = os.environ | {"LD_LIBRARY_PATH": str(ROOT / "build/lib")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, (self.folder / "a.html").exists()), (1, False))
        self.assertIn("./dev build web", done.stderr)
        (self.folder / "prefix/lib/bough/web").mkdir(parents=True)
        shutil.copy(ROOT / "build/wasm/scene.html", self.folder / "prefix/lib/bough/web")
        subprocess.run(command, env=environment, check=True)
