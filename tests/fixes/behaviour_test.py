#!/usr/bin/env python3
"""Holds the fixes of cases/ against their "fix:" comments, gofmt, and runs of the program."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INLENS = Path(sys.argv.pop(1)).resolve()
CASES = Path(__file__).parent / "cases"
COMMENT = re.compile(r"^// fix: (.*)\n(?:func|type) (\w+)", re.MULTILINE)


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def fixes(folder, *arguments):
    listed = json.loads(run(folder, INLENS, "fix", "--format=json", *arguments))["fixes"]
    return [fix for fix in listed if fix["kind"] != "inlining"]


def apply_all(folder, subjects):
    for subject in subjects:
        run(folder, INLENS, "fix", subject, f"--apply={fixes(folder, subject)[0]['number']}")


def observe(folder):
    """What the cases return, and the allocations and bytes of each."""
    run(folder, "go", "build", "-o", "program")
    lines = map(str.split, run(folder, folder / "program", "usage").splitlines())
    return run(folder, folder / "program"), {name: (int(n), int(size)) for name, n, size in lines}


class Fixes(unittest.TestCase):
    def setUp(self):
        self.expected = {
            subject: title
            for path in CASES.glob("*.go")
            for title, subject in COMMENT.findall(path.read_text())
        }

    def copy(self, restyle=lambda text: text):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "a folder")
        shutil.copytree(CASES, folder)
        for path in folder.glob("*.go"):
            path.write_bytes(restyle(path.read_bytes()))
        return folder

    def test_offered_where_marked(self):
        offered = [(fix["subject"], fix["title"]) for fix in fixes(CASES)]
        self.assertCountEqual([subject for subject, _ in offered], self.expected)
        for subject, title in offered:
            self.assertTrue(title.startswith(self.expected[subject]), title)

    def test_same_results_for_less(self):
        folder = self.copy()
        results, before = observe(folder)
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for words in (
            ["init", "-q"],
            ["add", "*.go", "go.mod"],
            [*identity, "commit", "-qmbefore"],
        ):
            run(folder, "git", *words)
        apply_all(folder, self.expected)
        gate = run(folder, INLENS, "diff", "--fail-on=allocation", "HEAD")
        self.assertRegex(gate, r"\n0 regressions, \d\d+ improvements")
        self.assertEqual(run(folder, "gofmt", "-d", "."), "")
        self.assertEqual(fixes(folder), [])
        same_results, after = observe(folder)
        self.assertEqual(results, same_results)
        for subject, title in self.expected.items():
            with self.subTest(subject):
                if promise := re.search(r"takes (\d+) bytes instead of (\d+)", title):
                    sizes = (after[subject][1], before[subject][1])
                    self.assertEqual(sizes, tuple(map(int, promise.groups())))
                else:
                    self.assertLess(after[subject][0], before[subject][0])

    def test_files_as_saved(self):
        def restyle(text):
            return b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")

        subjects = ["joins", "extendsParameter", "staysNil", "boundComesLater", "node"]
        plain, styled = self.copy(), self.copy(restyle)
        apply_all(plain, subjects)
        apply_all(styled, subjects)
        for path in plain.glob("*.go"):
            self.assertEqual(restyle(path.read_bytes()), (styled / path.name).read_bytes())


if __name__ == "__main__":
    unittest.main()
