"""Paths, saving and archives, as Windows has them."""

import os
import shutil
import struct
from pathlib import Path

from .wine import ROOT, Case, on_drive

BOX = "bough: 1\nroot: {type: Mesh, name: Кубик, geometry: {type: Box}}\n"


def level_of(source: str) -> str:
    return f"bough: 1\nroot: {{type: Node, children: [{{type: Instance, source: '{source}'}}]}}\n"


def pak_of(names: list[str]) -> bytes:
    """Quake's archive, in which each file is the one byte after the header."""
    rows = b"".join(struct.pack("<56sII", name.encode(), 12, 1) for name in names)
    return struct.pack("<4sII", b"PACK", 13, len(rows)) + b"x" + rows


class Files(Case):
    def test_names_may_be_in_any_script_and_have_either_slash(self) -> None:
        self.write("模型 ü/части/ящик🌲.yaml", BOX)
        level = self.write("模型 ü/κόσμος.yaml", level_of("части/ящик🌲.yaml"))
        for path in ("模型 ü/κόσμος.yaml", "模型 ü\\части\\..\\Κόσμος.yaml", on_drive(level)):
            self.windows("bough", "convert", path, "模型 ü\\части\\מפה.yaml")
            self.assertRegex((level.parent / "части/מפה.yaml").read_text(), 'source: "?ящик')
            self.assertIn("Кубик", self.linux("bough", "trace", level.parent / "части/מפה.yaml"))
        self.assertIn("Кубик", self.windows("bough", "trace", on_drive(level)))
        self.assertIn("нет.yaml", self.windows("bough", "check", "нет.yaml", status=1))

    def test_wildcards_need_no_shell(self) -> None:
        for name in ("a.yaml", "Б.YAML", "c.yml"):
            self.write(f"My Mods/{name}", BOX)
        self.windows("bough", "convert", "My Mods\\*.yaml", "--out-dir", "out")
        self.assertEqual({path.name for path in (self.folder / "out").iterdir()}, {"a.bough", "Б.bough"})

    def test_a_path_may_be_longer_than_260_characters(self) -> None:
        deep = "/".join(["глубоко" * 10] * 5)
        self.write(f"{deep}/a.yaml", BOX)
        self.windows("bough", "convert", "глубоко" * 10, "--out-dir", "out")
        self.assertEqual(len(list((self.folder / "out").rglob("a.bough"))), 1)

    def test_a_link_to_another_drive_is_a_whole_path(self) -> None:
        drive = os.environ["WINEPREFIX"] + "/drive_c"
        shutil.copy(self.write("box.yaml", BOX), drive)
        shutil.copy(self.write("level.yaml", level_of("box.yaml")), drive)
        self.windows("bough", "convert", "C:\\level.yaml", "moved.yaml")
        self.assertIn("C:/box.yaml", (self.folder / "moved.yaml").read_text())
        self.assertIn("Кубик", self.windows("bough", "trace", "moved.yaml"))

    def test_a_scene_cannot_name_a_device_or_leave_its_confines(self) -> None:
        self.write("outside.yaml", BOX)
        for name in ("NUL", "..\\outside.yaml", on_drive(self.folder / "outside.yaml")):
            self.write("in/a.yaml", level_of(name))
            said = self.windows("bough", "check", "--strict", "--confine", "IN", "in/a.yaml", status=1)
            self.assertRegex(said, "confined|cannot open|device")
        self.write("in/a.yaml", level_of("B.yaml"))
        self.write("in/b.yaml", BOX)
        self.windows("bough", "check", "--strict", "--confine", "IN", "in/a.yaml")

    def test_a_scene_opens_from_a_share_and_names_no_other(self) -> None:
        shares = Path(os.environ["WINEPREFIX"], "dosdevices/unc/server")  # where Wine has them
        shares.mkdir(parents=True)
        (shares / "art").symlink_to(self.folder)
        self.write("box.yaml", BOX)
        self.write("level.yaml", level_of("box.yaml"))
        self.assertIn("Кубик", self.windows("bough", "trace", "\\\\server\\art\\level.yaml"))
        self.write("level.yaml", level_of("//server/art/box.yaml"))
        self.assertIn("on another machine", self.windows("bough", "check", "level.yaml", status=1))

    def test_a_save_replaces_the_file_whole_or_leaves_it(self) -> None:
        self.write("a.yaml", BOX)
        old = self.write("b.bough", "old")
        with old.open() as reader:
            self.windows("bough", "convert", "a.yaml", "b.bough")
            self.assertEqual(reader.read(), "old")
        self.linux("bough", "diff", "a.yaml", "b.bough")
        old.write_text("old")
        old.chmod(0o444)
        said = self.windows("bough", "convert", "a.yaml", "b.bough", status=1)
        self.assertIn("cannot write: Permission denied", said)
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.yaml", "b.bough"])

    def test_extracting_refuses_names_that_windows_would_misread(self) -> None:
        odd = ["a/nul.txt", "COM1", "a:stream", "dot./b", "c.txt "]
        (self.folder / "a.pak").write_bytes(pak_of(["maps/e1/start.bsp", "null.txt", *odd]))
        said = self.windows("bough", "extract", "a.pak", "--out-dir", "выход", status=1)
        self.assertIn(f"2 extracted, {len(odd)} failed", said)
        self.assertEqual((self.folder / "выход/maps/e1/start.bsp").read_text(), "x")
        again = ("bough", "extract", "a.pak", "MAPS\\*1", "--out-dir", "выход")
        self.assertIn("there already", self.windows(*again, status=1))
        self.assertIn("1 extracted", self.windows(*again, "--force"))

    def test_old_encodings_are_read_as_on_linux(self) -> None:
        for encoding, text in (("cp1251", "меч"), ("shift-jis", "ソ表"), ("iso-8859-2", "łódź")):
            name = text.encode(encoding)
            row = struct.pack("<56sII", name, 12, 1)
            (self.folder / "a.pak").write_bytes(struct.pack("<4sII", b"PACK", 13, 64) + b"x" + row)
            self.windows("bough", "extract", "a.pak", "--encoding", encoding, "--out-dir", ".")
            self.assertTrue((self.folder / text).exists(), encoding)

    def test_pages_are_found_after_a_move(self) -> None:
        shutil.copytree(ROOT / "apps/examples/pages", self.folder / "a/pages")
        shutil.copy(ROOT / "apps/examples/paged.yaml", self.folder / "a")
        self.windows("bough", "convert", "a\\paged.yaml", "ours.yaml")
        self.linux("bough", "convert", "a/paged.yaml", "theirs.yaml")
        self.assertIn("a/pages/", (self.folder / "ours.yaml").read_text())
        self.call("cmp", "ours.yaml", "theirs.yaml")
