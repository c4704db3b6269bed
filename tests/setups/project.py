"""A scratch Go module, and ways to run inlens, go and git in it."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "yardstick"))

from lsp import Server

__all__ = ["BAD", "GOOD", "INLENS", "MODULE", "Project", "Server", "main"]

INLENS = Path(sys.argv.pop(1)).resolve()
MODULE = "module m\n\ngo 1.24\n"
# The compiler inlines no function that defers.
GOOD = "package l\n\nfunc F() int { return 1 }\n"
BAD = "package l\n\nfunc F() int { defer func() {}(); return 1 }\n"


class Project(unittest.TestCase):
    def setUp(self):
        self.outside = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.outside / "project"
        self.variables = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
        self.write({"go.mod": MODULE})

    def write(self, files):
        for name, text in files.items():
            path = Path(os.path.normpath(self.root / name))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            if text.startswith("#!"):
                path.chmod(0o755)

    def environment(self):
        return {**os.environ, **self.variables}

    def start(self, *words, folder=".", user=None, **variables):
        where = os.path.normpath(self.root / folder)
        environment = {**self.environment(), "PWD": where, **variables}
        return subprocess.run(
            words,
            cwd=where,
            env=environment,
            user=user,
            capture_output=True,
            text=True,
            check=False,
        )

    def inlens(self, *words, **options):
        return self.start(INLENS, *words, **options)

    def go(self, *words, **options):
        return self.start("go", *words, **options)

    def git(self, *words, **options):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return self.start("git", *identity, "-c", "commit.gpgSign=false", *words, **options)

    def expect(self, done, status, *phrases):
        output = done.stdout + done.stderr
        self.assertEqual(done.returncode, status, output)
        for phrase in phrases:
            self.assertIn(phrase, output)


def main():
    unittest.main(warnings="ignore")
