"""A browser draws what the native program does."""

import subprocess
from pathlib import Path

from .pages import NATIVE, ROOT, SITE, Case, files_below, native, pixels

EXAMPLES = files_below(SITE / "examples")
# Two drivers may break ties at an edge, place samples and choose mip levels differently. So a few
# pixels may be far off, and the rest a little.
FAR, MOST_FAR_OFF, MOST_MEAN_ERROR = 32, 0.01, 1.5


class Pictures(Case):
    def assert_alike(self, ours: bytes, theirs: bytes) -> None:
        one, other = pixels(ours), pixels(theirs)
        errors = [abs(a - b) for a, b in zip(one, other, strict=True)]
        worst = [max(pixel) for pixel in zip(errors[::3], errors[1::3], errors[2::3])]
        self.assertGreater(len(set(other)), 8, "the native picture is blank")
        self.assertLess(sum(error > FAR for error in worst) / len(worst), MOST_FAR_OFF)
        self.assertLess(sum(errors) / len(errors), MOST_MEAN_ERROR)

    def gallery_commands(self) -> list[list[str]]:
        """Found by giving its script programs that only print how they were called."""
        for name in ("bough", "example-viewports"):
            (self.folder / name).write_text(f'#!/bin/sh\nprintf "%s\\t" {name} "$@"; echo\n')
            (self.folder / name).chmod(0o755)
        calls = subprocess.check_output([ROOT / "docs/gallery/render", self.folder, self.folder], text=True)
        calls = calls.replace(f"{ROOT}/docs/gallery/../../apps/", "")
        return [line.split("\t")[:-1] for line in calls.splitlines()]

    def test_the_gallery(self) -> None:
        subprocess.run([ROOT / "docs/gallery/render", NATIVE, self.folder], check=True)
        drawn = set()
        for words in self.gallery_commands():
            with self.subTest(words):
                done = self.command(words, EXAMPLES, "web/bough.js" if words[0] == "bough" else "own/own.js")
                self.assertEqual((done.status, self.tab.complaints()), (0, []))
                [(name, picture)] = done.saved.items()
                drawn.add(name)
                self.assert_alike(picture, (self.folder / name).read_bytes())
        self.assertEqual(drawn, {path.name for path in (ROOT / "docs/gallery").glob("*.png")})

    def compare(self, scene: Path, *options: str) -> None:
        words = ["render", str(scene), "--size", "400x225", "--time", "0.7", *options, "-o"]
        native(*words, self.folder / "native.png")
        done = self.command(["bough", *words, "web.png"], EXAMPLES)
        self.assertEqual((done.status, self.tab.complaints()), (0, []))
        self.assert_alike(done.saved["web.png"], (self.folder / "native.png").read_bytes())

    def test_skins_morphs_particles_and_scripts(self) -> None:
        for name in ("reach", "waves", "fountain", "scripts", "island"):
            with self.subTest(name):
                self.compare(Path(f"examples/{name}.yaml"))
