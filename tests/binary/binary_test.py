#!/usr/bin/env python3
"""`inlens binary` on a small program: its sizes, what grew, and files that it must refuse."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INLENS = os.path.abspath(sys.argv.pop(1))


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


class Binary(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copytree(Path(__file__).parent / "program", cls.root, dirs_exist_ok=True)
        cls.old, cls.listing = cls.build("old")
        source = cls.root / "main.go"
        source.write_text(source.read_text().replace("middle(n)\n", "middle(n)\n\tmiddle(-n)\n"))
        cls.new, cls.new_listing = cls.build("new one")

    @classmethod
    def build(cls, name):
        done = run("go", "build", "-gcflags=-S", "-o", name, cwd=cls.root)
        assert done.returncode == 0, done.stderr
        return cls.root / name, done.stderr

    def read(self, *arguments):
        done = run(INLENS, "binary", "--format=json", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def assembled(self, listing):
        """The size and the frame of main.work, as the compiler lists them."""
        found = re.search(r"^main\.work STEXT.* size=(\d+).* locals=(\w+)", listing, re.MULTILINE)
        return int(found[1]), int(found[2], 16)

    def test_a_function_has_the_compilers_size_and_frame(self):
        work = next(f for f in self.read(self.old)["functions"] if f["name"] == "main.work")
        self.assertEqual((work["size"], work["frame"]), self.assembled(self.listing))
        self.assertEqual((Path(work["path"]).name, work["line"]), ("main.go", 14))
        self.assertEqual(work["inlined"], 4)

    def test_copies_and_shapes_are_counted(self):
        sizes = self.read(self.old)
        inlined = {share["name"]: share for share in sizes["inlined"]}
        self.assertEqual([inlined[name]["count"] for name in ("main.middle", "main.leaf")], [2, 2])
        self.assertGreater(inlined["main.middle"]["size"], inlined["main.leaf"]["size"])
        generics = {share["name"]: share["count"] for share in sizes["generics"]}
        self.assertEqual(generics["main.First[...]"], 2)

    def test_growth_is_put_down_to_inlining(self):
        (grown,) = self.read(self.old, self.new)["functions"]
        growth = self.assembled(self.new_listing)[0] - self.assembled(self.listing)[0]
        self.assertEqual((grown["name"], grown["size"]), ("main.work", growth))
        self.assertEqual([(c["name"], c["count"]) for c in grown["inlined"]], [("main.middle", 1)])
        text = run(INLENS, "binary", self.old, self.new).stdout
        self.assertIn("main.middle  inlined 1 more time\n", text)

    def test_an_address_outside_the_code_has_no_frames(self):
        found = self.read("--at=0x1,ffffffffffffffff", self.old)["addresses"]
        self.assertEqual([entry["frames"] for entry in found], [[], []])
        self.assertEqual(run(INLENS, "binary", "--at=1,,2", self.old).returncode, 2)

    def test_bad_files_are_refused(self):
        whole = self.old.read_bytes()
        version = re.search(rb"\xff Go buildinf:.{19}go1\.\d\d", whole, re.DOTALL)
        cases = {
            "not a program": b"#!/bin/sh\n",
            "not a Go program": Path(INLENS).read_bytes(),
            "cut short": whole[: len(whole) // 3],
            "does not know (go1.99": whole.replace(version[0], version[0][:-2] + b"99"),
            "does not know (go1.2": whole.replace(b"\xf1\xff\xff\xff\0\0", b"\xf2\xff\xff\xff\0\0"),
        }
        for message, contents in cases.items():
            (self.root / "bad").write_bytes(contents)
            done = run(INLENS, "binary", self.root / "bad")
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)


unittest.main()
