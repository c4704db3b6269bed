#!/usr/bin/env python3
"""What inlens writes, to files and terminals, and what it does when it cannot read or write."""

import json
import os
import shutil
import subprocess

from project import GOOD, INLENS, MODULE, Project, main

# A limit on the size of files stands in for a full disk.
CRAMPED = ("sh", "-c", 'trap "" XFSZ; ulimit -f 2; exec "$0" "$@"', INLENS)
HIDDEN = "\x1b\x07\x9b\u202e\u2066"
NOBODY = 65534


class Files(Project):
    def setUp(self):
        super().setUp()
        self.write({"a.go": GOOD})

    def test_a_page_replaces_another_only_when_it_is_whole(self):
        self.write({"r.html": "old"})
        (self.root / "r.html").chmod(0o640)
        (self.root / "link.html").symlink_to("r.html")
        before = sorted(self.root.iterdir())
        self.expect(self.start(*CRAMPED, "report", "-o", "link.html"), 2, "cannot write link.html")
        self.assertEqual((self.root / "r.html").read_text(), "old")
        self.expect(self.inlens("report", "-o", "link.html"), 0)
        self.assertEqual(
            (self.root / "r.html").read_text(), self.inlens("report", "-o", "-").stdout
        )
        self.assertEqual((self.root / "r.html").stat().st_mode & 0o777, 0o640)
        self.assertEqual(sorted(self.root.iterdir()), before)

    def test_no_project_file_is_replaced(self):
        self.write({"Makefile": "all:\n"})
        (self.root / "link.html").symlink_to("go.mod")
        for name in ("go.mod", "go.work", "a.go", "Makefile", "link.html"):
            self.expect(self.inlens("report", "-o", name), 2, name)
        self.expect(self.inlens("serve", "--record", "go.mod"), 2, "go.mod")
        self.assertEqual((self.root / "go.mod").read_text(), MODULE)
        self.assertFalse((self.root / "go.work").exists())

    def test_a_page_of_any_name_can_be_written_again(self):
        self.write({"page": ""})
        for _ in range(2):
            self.expect(self.inlens("report", "-o", "page"), 0)

    def test_a_recording_that_is_cut_short_says_so(self):
        body = json.dumps({"jsonrpc": "2.0", "method": "$/padding", "params": ["x" * 9000]})
        done = subprocess.run(
            [*CRAMPED, "serve", "--record", "s.session"],
            input=f"Content-Length: {len(body)}\r\n\r\n{body}",
            cwd=self.root,
            capture_output=True,
            text=True,
            check=False,
        )
        self.expect(done, 2, "cannot write all of s.session")

    def test_what_cannot_be_read_does_not_pass(self):
        self.write(
            {"p/p.go": "package p\n", "p/q/q.go": "package q\n", "p/p_test.go": "package p\n"}
        )
        self.write({"r/r/r.go": "package r\n"})
        self.outside.chmod(0o755)
        program = shutil.copy(INLENS, self.outside)
        user = NOBODY if os.getuid() == 0 else None
        for name, mode in (
            ("p", 0),
            ("r", 0o444),
            ("p/q/q.go", 0),
            ("p/p_test.go", 0),
            ("go.mod", 0),
        ):
            (self.root / name).chmod(mode)
            done = self.start(program, "check", "./...", user=user)
            (self.root / name).chmod(0o755)
            self.expect(done, 2, f"project/{name}")
        self.expect(self.start(program, "check", "./...", user=user), 0)


class Terminal(Project):
    def test_hidden_characters_are_escaped(self):
        go = (
            f'package m\n\nvar S any\n\nfunc F() {{\n\tS = []string{{"{HIDDEN}"}} // {HIDDEN}\n}}\n'
        )
        name = f'@"a{HIDDEN}\\1B"'
        mlir = f"func.func private {name}() {{ return }}\n"
        mlir += f"func.func @f() {{\n  call {name}() : () -> ()\n  return\n}}\n"
        self.write({f"a{HIDDEN}\n.go": go, "a.mlir": mlir})
        for words in (
            ("inline",),
            ("inline", "--format=json"),
            ("escape", "--why"),
            ("explain", "F"),
            ("tokens", f"a{HIDDEN}\n.go"),
            ("inline", "a.mlir"),
            ("inline", "--format=gc", "a.mlir"),
        ):
            with self.subTest(words):
                done = self.inlens(*words)
                self.expect(done, 0, "\\u202e")
                self.assertFalse(set(HIDDEN) & set(done.stdout + done.stderr))
                self.assertNotIn("\n.go", done.stdout)


class Strict(Project):
    def test_an_unchecked_guard_fails_only_with_strict(self):
        never_built = "package m\n\n//inlens:cost <= 9\nfunc F[T any](t T) T { return t }\n"
        self.write({"a.go": never_built})
        self.expect(self.inlens("check"), 0, "is not checked")
        self.expect(
            self.inlens("check", "--strict"), 1, "a.go:3:1: //inlens:cost <= 9 is not checked"
        )
        (finding,) = json.loads(self.inlens("check", "--strict", "--format=json").stdout)[
            "findings"
        ]
        self.assertEqual((finding["code"], finding["severity"]), ("guard-unchecked", "warning"))
        self.expect(self.inlens("check", "--strict", "--syntax"), 2)
        self.write({"a.go": never_built + "\nvar _ = F(1)\n"})
        self.expect(self.inlens("check", "--strict"), 0)


if __name__ == "__main__":
    main()
