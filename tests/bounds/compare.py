#!/usr/bin/env python3
"""Compares the predicted bounds checks with the compiler's, on a module or on random packages.

The same seed gives the same packages. Random ones that fall short are kept, and their path printed.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

import generator

CHECK = re.compile(r"^(?:.*/)?(\w+/\w+\.go:\d+:\d+: Found Is\w+)$", re.MULTILINE)


def checks(command: list[str | Path], root: Path) -> set[str]:
    done = subprocess.run(
        [*command, "./..."], cwd=root, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(done.stderr)
    return set(CHECK.findall(done.stdout + done.stderr))


def write_random(root: Path, seeds: range, functions: int) -> None:
    (root / "go.mod").write_text("module m\n\ngo 1.25\n")
    for seed in seeds:
        (root / f"p{seed}").mkdir()
        (root / f"p{seed}/p.go").write_text(generator.package(random.Random(seed), functions))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inlens", type=Path)
    parser.add_argument("--module", type=Path, help="in place of random packages")
    parser.add_argument("--seed", type=int, default=1, help="of the first package")
    parser.add_argument("--packages", type=int, default=3)
    parser.add_argument("--functions", type=int, default=100, help="in each package")
    parser.add_argument("--least", type=float, default=100, help="percent that must agree")
    args = parser.parse_args()

    root = Path(tempfile.mkdtemp(prefix="bounds-")).resolve()
    if args.module:
        shutil.copytree(args.module, root, dirs_exist_ok=True)
    else:
        write_random(root, range(args.seed, args.seed + args.packages), args.functions)
    want = checks(["go", "build", "-gcflags=-d=ssa/check_bce"], root)
    got = checks([args.inlens.resolve(), "bounds", "--format=gc", "--engine=native"], root)
    for line in sorted(want ^ got):
        print("only the compiler:" if line in want else "only inlens:", line)
    agreement = 100 * len(want & got) / max(1, len(want | got))
    print(f"{len(want)} checks, {agreement:.2f}% agree")
    if agreement < args.least:
        print(f"the packages are in {root}")
        return 1
    shutil.rmtree(root)
    return 0


if __name__ == "__main__":
    sys.exit(main())
