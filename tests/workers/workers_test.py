#!/usr/bin/env python3
"""Usage: workers_test.py INLENS. Holds the output of several workers against that of one."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INLENS = str(Path(sys.argv.pop(1)).resolve())
PACKAGES = ["bufio", "container/...", "errors", "path", "sort", "text/scanner", "unicode/utf8"]


def run(jobs, *words, folder=None):
    command = [INLENS, *words, "--engine=native", f"--jobs={jobs}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


class Workers(unittest.TestCase):
    def same(self, *words, folder=None):
        alone = run(1, *words, folder=folder)
        self.assertEqual(alone, run(4, *words, folder=folder))
        return alone

    def test_results(self):
        for words in (
            ["inline", "--format=gc"],
            ["inline", "--format=json", "--all-calls"],
            ["escape", "--format=gc"],
            ["allocs", "--format=json"],
            ["bounds", "--all", "--engine=native"],
            ["escape", "--format=json", "--why", "--all"],
        ):
            with self.subTest(words):
                status, output, _ = self.same(*words, "--no-tests", *PACKAGES)
                self.assertEqual(status, 0)
                self.assertLess(output.index("bufio.go"), output.rindex("utf8.go"))

    def test_errors_failures_and_sources_keep_their_order(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "go.mod").write_text("module m\n\ngo 1.25\n")
            for i in range(10, 40):
                (folder / f"p{i}").mkdir()
                (folder / f"p{i}/a.go").write_text(f"package p\n\nfunc F() {{ missing{i}() }}\n")
                if i % 10 == 0:
                    (folder / f"p{i}/b.go").write_text("package other\n")
            # So large that it is begun first.
            (folder / "p25/large.go").write_text("package p\n" + "// text\n" * 10000)
            status, output, complaints = self.same("check", "./...", folder=folder)
            self.assertEqual(status, 2)
            places = [output.index(f"missing{i}") for i in range(10, 40) if i % 10]
            self.assertEqual(places, sorted(places))
            self.assertLess(complaints.index("p10"), complaints.index("p30"))
            run(4, "report", "-o", "page.html", "./p11", "./p12", "./p13", folder=folder)
            self.assertIn("missing13", (folder / "page.html").read_text())

    def test_each_named_file_is_checked_once(self):
        files = {"a.go": "p", "a_test.go": "p", "b_test.go": "p_test"}
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "go.mod").write_text("module m\n\ngo 1.25\n")
            for file, package in files.items():
                (folder / file).write_text(f"package {package}\n\nvar _ = missing\n")
            for targets in ([".", *files], [*files, "."]):
                for options in ([], ["--no-tests"]):
                    with self.subTest(targets=targets, options=options):
                        _, output, _ = self.same("check", *options, *targets, folder=folder)
                        self.assertEqual([output.count(f"{file}:3") for file in files], [1, 1, 1])

    def test_imports_that_are_read_ahead(self):
        """A lone worker has other cores read its imports, and must still see what `go` would."""
        files = {
            "go.mod": "module m\n\ngo 1.25\n",
            "user/a.go": 'package user\n\nimport "m/wide"\n\nvar _ = wide.F7() + wide.Hidden\n',
            "user/b.go": 'package user\n\nimport (\n\t_ "m/absent"\n\t_ "m/torn"\n)\n',
            "wide/hidden.go": "//go:build ignore\n\npackage wide\n\nconst Hidden = 1\n",
            "wide/wide_test.go": "package wide\n\nconst Hidden = 2\n",
            "torn/a.go": "package a\n",
            "torn/b.go": "package b\n",
        }
        for i in range(200):
            files[f"wide/f{i}.go"] = f"package wide\n\nfunc F{i}() int {{ return {i} }}\n"
        with tempfile.TemporaryDirectory() as name:
            for path, text in files.items():
                Path(name, path).parent.mkdir(exist_ok=True)
                Path(name, path).write_text(text)
            _, output, _ = self.same("check", "./user", "errors", folder=name)
        self.assertIn("undefined: wide.Hidden", output)
        self.assertIn("m/absent", output)
        self.assertIn("found packages a (a.go) and b (b.go)", output)
        self.assertNotIn("F7", output)

    def test_bad_number(self):
        for jobs in ("0", "x", "", "1000"):
            status, _, complaints = run(jobs, "inline", "errors")
            self.assertEqual(status, 2)
            self.assertIn("--jobs must be a number", complaints)


if __name__ == "__main__":
    unittest.main()
