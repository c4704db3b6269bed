"""Batch commands beside an earlier build of inlens, such as the last release.

Each figure is the earlier build's wall time over this one's, as the median of runs that alternate.

inline_std   inlens inline std
escape_std   inlens escape std
escape_cmd   inlens escape cmd/compile/...
differences  lines that only one of the builds prints. Each should be a correction
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import corpus

COMMANDS = {
    "inline_std": ("inline", "std"),
    "escape_std": ("escape", "std"),
    "escape_cmd": ("escape", "cmd/compile/..."),
}


class Run(NamedTuple):
    wall: float
    processor: float
    megabytes: int
    output: bytes


def run_once(program: Path, words: tuple[str, ...], root: Path) -> Run:
    command = [str(program.resolve()), *words, "--engine=native", "--format=gc"]
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=root, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status != 0:
            raise SystemExit(f"{' '.join(command)} failed")
        output.seek(0)
        return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, output.read())


def describe(runs: list[Run]) -> str:
    wall, processor = median(r.wall for r in runs), median(r.processor for r in runs)
    return f"{wall:.2f} s, {processor:.2f} s of processor time, {max(r.megabytes for r in runs)} MB"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("earlier", type=Path, help="the program to compare with")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=COMMANDS, help="take this figure alone")


def measure(args: argparse.Namespace) -> corpus.Report:
    figures, rows, differences = {}, [], []
    for name in [args.only] if args.only else COMMANDS:
        before, now = [], []
        for _ in range(args.runs):
            before.append(run_once(args.earlier, COMMANDS[name], args.root))
            now.append(run_once(args.inlens, COMMANDS[name], args.root))
        old, new = (set(runs[-1].output.decode().splitlines()) for runs in (before, now))
        differences += [f"only before: {line}" for line in sorted(old - new)]
        differences += [f"only now: {line}" for line in sorted(new - old)]
        figures[name] = median(a.wall / b.wall for a, b in zip(before, now, strict=True))
        rows.append(f"{name}: before {describe(before)}; now {describe(now)}")
    return {**figures, "differences": len(differences)}, rows + differences
