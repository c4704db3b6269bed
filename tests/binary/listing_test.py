#!/usr/bin/env python3
"""`inlens asm`, and machine code in the server. Sizes and checks are the compiler's own."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "yardstick"))

from lsp import Server, position

INLENS = os.path.abspath(sys.argv.pop(1))

SOURCE = """package main

type Store struct {
	pad  [5000]int
	last *int
}

func at(s []int, i int) int { return s[i] }

func third(s []int) int { return at(s, 3) + 1 }

//go:noinline
func (t *Store) Keep(s []int) {
	kept := third(s) // \x1b[31m
	t.last = &kept
}

//go:noinline
func First[T any](s []T) func() T { return func() T { return s[0] } }

func Unused[T any](s []T) int { return len(s) }

func dead(n int) int { return n * n }

var sink []int

func main() {
	new(Store).Keep(sink)
	println(First(sink)(), First([]string{""})(), third(sink[1:]))
}
"""


class Project(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory(suffix=" a(b)"))
        cls.root = Path(folder).resolve()
        cls.path = cls.root / "main.go"
        (cls.root / "go.mod").write_text("module example.com/store.v2\n\ngo 1.25\n")
        cls.path.write_bytes(SOURCE.replace("\n", "\r\n").encode())

    def run_here(self, *command):
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)

    def compiled(self, text=SOURCE):
        """The size and the frame of Keep, from the compiler."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.go").write_text(text)
            command = ["go", "list", "-export", "-gcflags=-S", f"{folder}/main.go"]
            listing = self.run_here(*command).stderr
        found = re.search(r"Keep STEXT.* size=(\d+).* locals=(\w+)", listing)
        return int(found[1]), int(found[2], 16)


class CommandLine(Project):
    def functions(self, *arguments):
        done = self.run_here(INLENS, "asm", "--format=json", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)["functions"]

    def test_what_the_compiler_adds_is_named(self):
        (keep,) = self.functions("Store.Keep")
        self.assertEqual((keep["size"], keep["frame"]), self.compiled())
        self.assertEqual(sum(one["size"] for one in keep["instructions"]), keep["size"])
        named = {
            one["purpose"]: [(frame["function"], frame["line"]) for frame in one["frames"]]
            for one in keep["instructions"]
            if one.get("purpose") not in (None, "failure", "runtime")
        }
        own = "main.(*Store).Keep"
        wanted = {
            "stack-check": [(own, 13)],
            "allocation": [(own, 14)],
            "bounds-check": [("main.at", 8), ("main.third", 10), (own, 14)],
            "nil-check": [(own, 15)],
            "write-barrier": [(own, 15)],
        }
        self.assertEqual(named, wanted)

    def test_the_text_has_the_source_and_no_control_characters(self):
        text = self.run_here(INLENS, "asm", "main.go:15").stdout
        self.assertIn("   14 │ kept := third(s) // \\x1b[31m\n", text)
        self.assertIn("inlined main.at, main.go:8 │ func at(s []int, i int) int", text)
        self.assertRegex(text, r"CALL +runtime\.\w+\(SB\) +; allocates")

    def test_each_shape_comes_before_the_literals(self):
        names = [function["name"].removeprefix("main.") for function in self.functions("First")]
        shapes = ["First[go.shape.int]", "First[go.shape.string]"]
        self.assertEqual(names, shapes + [f"{shape}.func1" for shape in shapes])

    def test_without_code_the_cause_is_given(self):
        cases = {
            ("Unused",): "instantiate",
            ("Absent",): "found no function called Absent",
            ("main.go",): "give a line",
            ("--target=js/wasm", "First"): "WebAssembly",
            ("--profile=go.mod", "First"): "cannot read the profile",
        }
        for arguments, message in cases.items():
            done = self.run_here(INLENS, "asm", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)

    def test_an_overlay_that_does_not_compile(self):
        (self.root / "broken.txt").write_text(SOURCE.replace("&kept", "kept"))
        (self.root / "overlay.json").write_text('{"Replace": {"main.go": "broken.txt"}}')
        done = self.run_here(INLENS, "asm", "--overlay=overlay.json", "Store.Keep")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("main.go:15:11: cannot use kept", done.stderr)


class Editor(Project):
    def serve(self, **settings):
        self.server = self.enterContext(Server([INLENS], self.root, settings))
        self.text = SOURCE
        self.server.open(self.path, self.text)

    def edit(self, old, new):
        self.text = self.text.replace(old, new)
        self.server.versions[self.path] += 1
        document = {"uri": self.path.as_uri(), "version": self.server.versions[self.path]}
        change = {"textDocument": document, "contentChanges": [{"text": self.text}]}
        self.server.notify("textDocument/didChange", change)

    def place(self, word):
        return position(self.text, self.text.index(word))

    def listing(self, word="Keep"):
        params = {"textDocument": {"uri": self.path.as_uri()}, "position": self.place(word)}
        return self.server.request("inlens/listing", params)

    def hover(self, word):
        return self.server.ask("hover", self.path, self.place(word))["contents"]["value"]

    def until(self, ask, holds):
        deadline = time.monotonic() + 180
        while not holds(answer := ask()):
            self.assertLess(time.monotonic(), deadline, answer)
            time.sleep(0.05)
        return answer

    def settled(self, word="Keep"):
        return self.until(lambda: self.listing(word), lambda got: got["state"] != "compiling")

    def assert_heading(self, listing):
        size, frame = self.compiled(self.text)
        heading = f"(*Store).Keep: {size} bytes of code, {frame} of frame"
        self.assertEqual((listing["rows"][1]["text"], listing["stale"]), (heading, False))

    def test_the_listing_follows_edits_and_outlasts_errors(self):
        self.serve()
        self.assertEqual(self.listing()["state"], "compiling")
        self.assert_heading(self.settled())
        self.edit("t.last = &kept", "t.pad[kept] = 1")
        self.assertTrue(self.listing()["stale"])
        good = self.settled()
        self.assert_heading(good)
        self.assertEqual(self.listing("var sink")["function"], "Store.Keep")

        self.edit("type Store", "\n\ntype Store")
        self.edit("pad[kept]", "pad[lost]")
        failed = self.settled()
        self.assertEqual((failed["state"], failed["stale"]), ("failed", True))
        self.assertIn("main.go:17: undefined: lost", [row["text"] for row in failed["rows"]])
        self.assertEqual(failed["rows"][-1]["text"], good["rows"][-1]["text"])
        self.assertEqual(failed["rows"][-1]["line"], good["rows"][-1]["line"] + 2)

    def test_sizes_and_nil_checks(self):
        self.serve(codeSizes=True, nilCheckHints=True)
        size, frame = self.compiled()
        title = f"code {size} B, frame {frame} B"
        self.until(lambda: self.server.ask("codeLens", self.path), lambda got: title in str(got))
        self.assertIn(f"{size} bytes, with a frame of {frame} bytes", self.hover("Keep"))
        whole = {"start": self.place("package"), "end": self.place("func main")}
        hints = self.server.ask("inlayHint", self.path, range=whole)
        checks = [hint["position"] for hint in hints if hint["label"] == "nil check"]
        self.assertEqual(checks, [self.place(" = &kept")])
        self.edit("&kept", "nil; _ = kept")
        self.assertNotIn(f"{size} bytes, with", self.hover("Keep"))

    def test_an_untrusted_workspace_is_not_compiled(self):
        self.serve(untrusted=True, codeSizes=True)
        listing = self.listing()
        self.assertEqual(listing["state"], "absent")
        self.assertIn("untrusted", listing["rows"][0]["text"])

    def test_the_hover_tells_what_the_linker_kept(self):
        self.serve(binary="built")
        self.assertIn("Cannot read `built`", self.hover("third"))
        remarks = self.run_here("go", "build", "-gcflags=-m", "-o", "built").stderr
        count = remarks.count("inlining call to third")
        self.assertRegex(self.hover("third"), rf"inlined {count} times, \d+ B; the linker dropped")
        self.assertIn(f"its own code takes {self.compiled()[0]} B", self.hover("Keep"))
        self.assertIn("The linker dropped it", self.hover("dead"))
        (self.root / "built").write_bytes((self.root / "built").read_bytes()[:9000])
        self.assertIn("cut short", self.hover("third"))


unittest.main(warnings="ignore")
