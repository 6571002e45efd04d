"""Windows writes the same bytes as Linux, and draws the same pictures."""

import filecmp
import shlex
import unittest
from pathlib import Path

from .wine import KIT, ROOT, Case

SHARED = ROOT.parent / "shared"
EXAMPLES = ROOT / "apps/examples"
needs_corpus = unittest.skipUnless((SHARED / "corpus").is_dir(), "there is no corpus")


class Same(Case):
    def compare(self, *words: str | Path) -> None:
        """Each writes into a folder of its own, at one depth so that links are the same."""
        out = self.folder / str(len(list(self.folder.iterdir())))
        self.windows("bough", *words, "--out-dir", out / "windows")
        self.linux("bough", *words, "--out-dir", out / "linux")
        ours, theirs = (
            sorted(path.relative_to(top) for path in top.rglob("*") if path.is_file())
            for top in (out / "windows", out / "linux")
        )
        self.assertTrue(ours)
        self.assertEqual(ours, theirs)
        differing = filecmp.cmpfiles(out / "windows", out / "linux", map(str, ours), shallow=False)
        self.assertEqual(differing[1:], ([], []), words)

    def test_examples_in_every_format(self) -> None:
        for how in ("bough --compress", "yaml", "glb", "obj --time 1.5", "nif --nif-version 20.0.0.5"):
            self.compare("convert", EXAMPLES, "--only", "yaml", "--to", *how.split())

    def test_pictures_of_the_examples(self) -> None:
        self.compare("render", EXAMPLES, "--only", "yaml", "--size", "160x120", "--time", "1")

    @needs_corpus
    def test_the_corpus_in_every_format(self) -> None:
        for suffix in ("glb", "gltf", "nif"):
            for to in ("bough", "yaml", "glb"):
                self.compare("convert", SHARED / "corpus", "--only", suffix, "--to", to)

    @needs_corpus
    def test_both_corpora_have_their_expected_values(self) -> None:
        program = shlex.quote(str(KIT / "bin/bough.exe"))
        wrapper = self.write("bough", f'#!/bin/sh\nexec wine {program} "$@"\n')
        wrapper.chmod(0o755)
        corpus = SHARED / "corpus"
        self.call(corpus / "check", "--bough", wrapper, corpus / "gltf", corpus / "nif")
