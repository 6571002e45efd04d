"""Files in a browser, where a size has 32 bits and some libraries are left out."""

import base64
import json
import struct
from typing import Any

from .pages import SITE, Case, native

TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)


def gltf(view: dict[str, int], accessor: dict[str, int], primitive: dict[str, object]) -> bytes:
    uri = "data:application/octet-stream;base64," + base64.b64encode(TRIANGLE).decode()
    parts: dict[str, list[dict[str, Any]]] = {
        "buffers": [{"uri": uri, "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36} | view],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", **accessor}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, **primitive}]}],
    }
    scene = {"nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]}
    return json.dumps({"asset": {"version": "2.0"}, **parts, **scene}).encode()


class Files(Case):
    def refusal(self, name: str, contents: bytes) -> str:
        path = self.folder / f"{len(list(self.folder.iterdir()))}{name}"  # or it would be cached
        path.write_bytes(contents)
        relative = str(path.relative_to(SITE))
        done = self.command(["bough", "convert", relative, "out.bough"], [relative])
        self.assertEqual((done.status, done.saved), (1, {}), done.errors)
        return done.errors

    def test_a_converted_file_has_the_native_bytes(self) -> None:
        for suffix in ("bough", "yaml", "glb"):
            words = ["convert", "examples/reach.yaml"]
            native(*words, self.folder / f"out.{suffix}")
            done = self.command(["bough", *words, f"out.{suffix}"], words[1:])
            self.assertEqual(done.saved[f"out.{suffix}"], (self.folder / f"out.{suffix}").read_bytes())

    def test_sizes_that_wrap_in_32_bits_are_refused(self) -> None:
        self.assertIn("ends at byte 4294967324", self.refusal("a.gltf", gltf({"byteOffset": 2**32 - 8}, {}, {})))
        self.assertIn("do not fit", self.refusal("a.gltf", gltf({}, {"byteOffset": 2**32 - 8}, {})))
        self.assertIn("whole number", self.refusal("a.gltf", gltf({}, {"count": 2**32 + 3}, {})))
        texture = "{type: Texture, width: 641, height: 6700417, pixels: [[0, 0, 0, 0]]}"
        scene = f"bough: 1\nroot: {{type: Node, states: [{{type: TextureState, texture: {texture}}}]}}"
        self.assertIn("6700417", self.refusal("a.yaml", scene.encode()))

    def test_a_library_that_is_left_out_is_named(self) -> None:
        ply = b"ply\nformat ascii 1.0\nelement vertex 0\nend_header\n"
        self.assertIn("Assimp", self.refusal("a.ply", ply))
        draco = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}
        packed = json.loads(gltf({}, {}, {"extensions": draco}))
        del packed["accessors"][0]["bufferView"]
        packed |= {"extensionsUsed": [*draco], "extensionsRequired": [*draco]}
        self.assertIn("Draco", self.refusal("a.gltf", json.dumps(packed).encode()))
