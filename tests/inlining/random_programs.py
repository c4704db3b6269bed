#!/usr/bin/env python3
"""Compares inlens with the compiler on random, well-typed Go packages.

The same seed gives the same packages. A module with differences is kept, and its path printed.
"""

import argparse
import random
import shutil
import sys
import tempfile
from pathlib import Path

import pointers
import remarks
from generator import Package


def with_new_of_value(source: str, version: str) -> str:
    """`newOf` in a form stands for `new` of a value, which Go 1.25 lacks."""
    if version == "1.25":
        return source + "func newOf(x int) *int { return &x }\n"
    return source.replace("newOf(", "new(")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inlens", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="of the first package")
    parser.add_argument("--packages", type=int, default=6)
    parser.add_argument("--functions", type=int, default=60, help="in each package")
    parser.add_argument("--arch", default="amd64")
    parser.add_argument("--escapes", action="store_true", help="compare those, on pointer code")
    args = parser.parse_args()
    topic = remarks.ESCAPE if args.escapes else remarks.INLINE
    package = pointers.Package if args.escapes else Package

    root = Path(tempfile.mkdtemp(prefix="random-go-")).resolve()
    version = remarks.go_version()
    (root / "go.mod").write_text(f"module m\n\ngo {version}\n")
    for seed in range(args.seed, args.seed + args.packages):
        (root / f"p{seed}").mkdir()
        source = package(random.Random(seed), args.functions).source()
        (root / f"p{seed}/p.go").write_text(with_new_of_value(source, version))
    want = remarks.of_compiler(root, topic, GOOS="linux", GOARCH=args.arch)
    got = remarks.of_inlens(args.inlens, root, topic, GOOS="linux", GOARCH=args.arch)
    if not remarks.agree(want, got, ("compiler", "inlens")):
        print(f"the packages are in {root}")
        return 1
    shutil.rmtree(root)
    return 0


if __name__ == "__main__":
    sys.exit(main())
