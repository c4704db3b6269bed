#!/usr/bin/env python3
"""Compares the places that inlens and the compiler print for code under `//line` directives."""

import subprocess
import sys
import tempfile
from pathlib import Path

PATHS = ["grammar.y", "./gen/../grammar.y", "gen/lexer.l", "../shared.y", "/far//away.y", ""]
SOURCE = "package p\n" + "".join(
    f"//line {path}:{10 * n}{column}\nfunc F{n}x{len(column)}() {{}}\n"
    for n, path in enumerate(PATHS, 1)
    for column in ("", ":3")
)


def lines(root: Path, *command: str) -> list[str]:
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    output = done.stdout + done.stderr
    return sorted(line.partition(" with cost")[0] for line in output.splitlines())


def main() -> int:
    inlens = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        (root / "go.mod").write_text("module m\n\ngo 1.25\n")
        (root / "deep/p").mkdir(parents=True)
        (root / "deep/p/p.go").write_text(SOURCE)
        want = lines(root, "go", "build", "-gcflags=-m", "./...")
        got = lines(root, inlens, "inline", "--format=gc", "--engine=native", "./...")
    for line in sorted({*want} ^ {*got}):
        print(f"{line}  [only {'the compiler' if line in want else 'inlens'}]")
    return 0 if want == got and len(want) > 2 * len(PATHS) else 1


if __name__ == "__main__":
    sys.exit(main())
