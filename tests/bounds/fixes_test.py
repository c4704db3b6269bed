#!/usr/bin/env python3
"""Holds fixes for bounds checks against runs of the program, and `diff` against the compiler."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INLENS = Path(sys.argv.pop(1)).resolve()
CASES = Path(__file__).parent / "fixes"
COMMENT = re.compile(r"^// fix: (.*)\nfunc (\w+)", re.MULTILINE)


def run(folder, *command, status=0):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == status, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def fixes(folder, *arguments):
    listed = json.loads(run(folder, INLENS, "fix", "--format=json", *arguments))["fixes"]
    return [fix for fix in listed if fix["kind"] == "bounds"]


def checked_lines(folder):
    output = run(folder, "go", "build", "-o", "program", "-gcflags=-d=ssa/check_bce")
    rows = (folder / "cases.go").read_text().splitlines()
    return [rows[int(line) - 1] for line in re.findall(r"cases.go:(\d+):", output)]


class Fixes(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "a folder")
        shutil.copytree(CASES, self.folder)
        marked = COMMENT.findall((CASES / "cases.go").read_text())
        self.expected = {subject: title for title, subject in marked}

    def apply_all(self):
        for subject, title in self.expected.items():
            fix = next(f for f in fixes(self.folder, subject) if f["title"].startswith(title))
            run(self.folder, INLENS, "fix", subject, f"--apply={fix['number']}")

    def commit(self):
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com")
        for words in (["init"], ["add", "."], ["commit", "-m", "A version"]):
            run(self.folder, *git, *words)

    def test_offered_only_where_marked(self):
        self.assertEqual({fix["subject"] for fix in fixes(CASES, "cases.go")}, set(self.expected))

    def test_same_results_without_the_checks(self):
        marked = [row for row in checked_lines(self.folder) if row.endswith("// goes")]
        self.assertGreaterEqual(len(marked), len(self.expected))
        results = run(self.folder, self.folder / "program")
        self.apply_all()
        self.assertEqual([row for row in checked_lines(self.folder) if "// goes" in row], [])
        self.assertEqual(run(self.folder, self.folder / "program"), results)
        self.assertEqual(run(self.folder, "gofmt", "-d", "."), "")

    def test_diff(self):
        self.commit()
        self.apply_all()
        gains = run(self.folder, INLENS, "diff", "--fail-on=bounds", "HEAD")
        self.assertIn("dot has fewer bounds checks in loops: 1 -> 0; at b[i]", gains)
        self.assertIn("word has fewer bounds checks outside loops: 4 -> 1", gains)
        self.commit()
        shutil.copy(CASES / "cases.go", self.folder)
        self.assertIn("note: dot has more", run(self.folder, INLENS, "diff", "HEAD"))
        losses = run(self.folder, INLENS, "diff", "--fail-on=bounds", "HEAD", status=1)
        self.assertIn("dot has more bounds checks in loops: 0 -> 1; at b[i]", losses)
        self.assertNotIn("predicted", losses)
        self.assertIn("(predicted)", run(self.folder, INLENS, "diff", "--engine=native", "HEAD"))


if __name__ == "__main__":
    unittest.main()
