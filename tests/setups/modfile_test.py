#!/usr/bin/env python3
"""go.mod and go.work in the editor. The go command says which are wrong, and how to format them."""

from project import INLENS, MODULE, Project, Server, main

DIRECTIVES = [
    *("go 1.23", "module n", "toolchain go1.24.0", "toolchain 1.24", "toolchain default x"),
    *("godebug panicnil=1", "godebug panicnul=1", "godebug panicnil", "godebug default=go1.21"),
    *("godebug default=1.21", "tool example.com/t", "tool example.com//t", "tool", "ignore ./a"),
    *("exclude a.com/a v1.0.0", "exclude a.com/a v2.0.0", "exclude a.com/a v2.0.0+incompatible"),
    *("exclude a.com/a/v3 v3.1.0-rc.1", "exclude a.com/a/v3 v1.0.0", "exclude a.com/a 1.0.0"),
    *("exclude gopkg.in/a.v2 v2.0.0", "exclude gopkg.in/a.v2 v3.0.0", "exclude a.com/a"),
    *('exclude "a.com/a" v1.0.0', 'exclude "a.com/a v1.0.0', "exclude (\na.com/a v1.0.0"),
    *("exclude ()", "exclude (\n) x", "/* no comment */", "use ./a", "requires a.com/a v1.0.0"),
    *("replace a.com/a => ./a", "replace a.com/a => a", "replace a.com/a => ./a v1.0.0"),
    *("replace a.com/a v1.0.0 => b.com/b v1.0.0", "replace a.com/a => b.com/b@v1.0.0"),
    *("retract v1.0.0", "retract [v1.0.0, v1.1.0]", "retract [v1.0.0 v1.1.0]", "retract 1"),
]
MODULES = [
    *("go 1.24\n", "module a b\n", "module a/\n", 'module "a b"\n', "module m\ngo 1\n"),
    *("module m\r\n\r\ngo 1.24rc1\r\n", "module m\ngo 1.24.0.1\n", "module m\ngo 1.24.0"),
]
WORKSPACES = [
    *("go 1.24\nuse .\n", "go 1.23\nuse .\n", "use .\n", "go 1.24\nuse (\n.\n./\n)\n"),
    *("go 1.24\nuse ./absent\n", "go 1.24\nuse .\nmodule m\n"),
    *("go 1.24\nuse .\nreplace m => ./a\n", "go 1.24\nuse .\nreplace m v1.0.0 => ./a\n"),
]
UNTIDY = """

// Head.
module   m//name
go 1.24
require(

  // First.
  a.com/a   v1.0.0 // indirect


\tb.com/b v1.0.0
  // Last.
)
// Alone.

// Attached.
retract [ v1.0.0 ,v1.1.0 ]
replace a.com/a  =>  ./a"""


class ModFiles(Project):
    def opened(self, server, name, text):
        self.write({name: text})
        server.open(self.root / name, text)
        return self.root / name

    def compare_errors(self, name, texts):
        verdicts = set()
        with Server([INLENS], self.root, None, self.environment()) as server:
            for text in texts:
                items = server.ask("diagnostic", self.opened(server, name, text))["items"]
                judged = self.go("list", "-m")
                verdicts.add(judged.returncode)
                with self.subTest(text, go=judged.stderr, inlens=items):
                    self.assertEqual(any(d["severity"] == 1 for d in items), judged.returncode != 0)
        self.assertEqual(verdicts, {0, 1})

    def test_errors_of_modules(self):
        self.compare_errors("go.mod", [f"{MODULE}{line}\n" for line in DIRECTIVES] + MODULES)

    def test_errors_of_workspaces(self):
        self.compare_errors("go.work", WORKSPACES)

    def test_formatting(self):
        with Server([INLENS], self.root, None, self.environment()) as server:
            path = self.opened(server, "go.mod", UNTIDY)
            edits = server.ask("formatting", path, options={"tabSize": 8, "insertSpaces": False})
        lines, text = UNTIDY.splitlines(keepends=True), UNTIDY
        for edit in reversed(edits):
            ends = (edit["range"][side] for side in ("start", "end"))
            start, end = (len("".join(lines[: at["line"]])) + at["character"] for at in ends)
            text = text[:start] + edit["newText"] + text[end:]
        self.assertEqual(text, self.go("mod", "edit", "-fmt", "-print").stdout)


if __name__ == "__main__":
    main()
