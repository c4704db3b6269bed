"""Holds `inlens check` and `go build` to the same errors in packages of several files.

Each case is a package: its files, and the text of its one error, or None if it builds.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

EMBED = 'import "embed"\n\nvar _ embed.FS\n\n//go:embed '
UNSAFE = 'import _ "unsafe"\n\n'
CLOCK = "//go:linkname now runtime.nanotime\n"
DATA = ["one.txt", "two.txt", "with space.txt", "deep/er/file", "hidden/_file", "inner/go.mod"]

CASES: list[tuple[dict[str, str], str | None]] = [
    ({"a.go": EMBED + "one.txt one.txt\nvar s string"}, None),
    ({"a.go": EMBED + '"with space.txt"\r\nvar b []byte'}, None),
    ({"a.go": EMBED + "*.txt `deep`\n//go:embed all:hidden\nvar files embed.FS"}, None),
    ({"a.go": 'import _ "embed"\n\nvar (\n\t//go:embed d*/*/file\n\ts string\n)'}, None),
    ({"a.go": EMBED + "none.txt\nvar s string"}, "pattern none.txt: no matching files found"),
    ({"a.go": EMBED + "../one.txt\nvar s string"}, "invalid pattern syntax"),
    ({"a.go": EMBED + "hidden\nvar files embed.FS"}, "contains no embeddable files"),
    ({"a.go": EMBED + "inner\nvar files embed.FS"}, "in different module"),
    ({"a.go": EMBED + "*.txt\nvar s string"}, "multiple files for type string"),
    ({"a.go": EMBED + "one.txt\nvar n int"}, "cannot apply to var of type int"),
    ({"a.go": EMBED + "one.txt\nvar s, t string"}, "cannot apply to multiple vars"),
    ({"a.go": EMBED + 'one.txt\nvar s = ""'}, "cannot apply to var with initializer"),
    ({"a.go": EMBED + "one.txt\nfunc f() {}"}, "misplaced go:embed directive"),
    ({"a.go": EMBED + "one.txt\nvar (\n\ts string\n)"}, "misplaced go:embed directive"),
    (
        {
            "a.go": 'import _ "embed"\n\n'
            "func f() {\n\t//go:embed one.txt\n\tvar s string\n\t_ = s\n}"
        },
        "cannot apply to var inside func",
    ),
    ({"a.go": "//go:embed one.txt\nvar s string"}, 'go:embed requires import "embed"'),
    ({"a.go": UNSAFE + CLOCK + "func now() int64"}, None),
    ({"a.go": "func now() int64", "b.go": UNSAFE + CLOCK}, None),
    ({"a.go": UNSAFE + CLOCK + "func now() int64\n\nfunc other()"}, "missing function body"),
    ({"a.go": CLOCK + "func now() int64"}, 'only allowed in Go files that import "unsafe"'),
    ({"a.go": UNSAFE + CLOCK + "const now = 1"}, "must refer to declared function or variable"),
    ({"a.go": UNSAFE + CLOCK + CLOCK + "func now() int64"}, "duplicate //go:linkname for now"),
    ({"a.go": "//go:noescape\nfunc f() {}"}, "can only use //go:noescape with external"),
    (
        {
            "a.go": "type base struct{}\n\nfunc (base) Close() {}\n\ntype Conn struct{ base }\n\n"
            "func End(c Conn) { c.Close() }",
            "a_test.go": "func (Conn) Close() {}",
        },
        None,
    ),
    (
        {"a.go": "type T int\n\nvar _ interface{ M() } = T(0)", "a_test.go": "func (T) M() {}"},
        "does not implement",
    ),
]


def write_package(folder: Path, files: dict[str, str]) -> None:
    for name in DATA:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("module inner\n")
    for name, text in files.items():
        (folder / name).write_bytes(f"package a\n\n{text}\n".encode())


def main() -> int:
    commands = [["go", "build"], [str(Path(sys.argv[1]).resolve()), "check", "--engine=native"]]
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "go.mod").write_text("module cases\n\ngo 1.25\n")
        for number, (files, wanted) in enumerate(CASES):
            write_package(Path(folder) / f"case{number}", files)
            for command in commands:
                words = [*command, f"./case{number}"]
                run = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
                said = run.stdout + run.stderr
                if run.returncode != (1 if wanted else 0) or (wanted or "") not in said:
                    faults.append(f"{files}: wanted {wanted!r}, {command[0]} gave {said!r}")
    print("\n".join(faults) or f"{len(CASES)} packages agree")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
