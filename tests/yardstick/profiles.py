"""`inlens hot` beside `go tool pprof -top -lines`, on profiles of a package's own benchmarks.

The benchmarks run twice: for a CPU profile, and for a heap profile of every allocation. Each sample
type of both is compared. A third profile is large: that of go/parser's allocations, as it reads
Go's sources until there are enough samples. Both programs are timed on it. pprof is built
beforehand and started directly, which is its best case.

rows         lines of pprof's tables, over all sample types
wrong        rows that are missing, extra, or differ in their flat or cumulative figure
samples      in the large profile
speed        pprof's time over that of `inlens hot` with its advice; the medians of turns in one run
processor    the same for processor time
"""

import argparse
import json
import re
import resource
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import corpus

ROUNDS = 3
ROW = re.compile(r" *(\d+)\w* +\S+% +\S+% +(\d+)\w* +\S+% +(.*) (\S+):(\d+)(?: \(.*inline\))?")
TYPES = {
    "cpu": {"cpu": "ns", "samples": "count"},
    "heap": {
        **{"alloc_space": "B", "alloc_objects": "count"},
        **{"inuse_space": "B", "inuse_objects": "count"},
    },
}
PARSER = """package main

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strconv"
)

func main() {
	runtime.MemProfileRate = 1
	wanted, _ := strconv.Atoi(os.Args[1])
	paths, _ := filepath.Glob(os.Args[2] + "/src/*/*/*.go")
	for _, path := range paths {
		parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		runtime.GC()
		if samples, _ := runtime.MemProfile(nil, true); samples >= wanted {
			break
		}
	}
	out, _ := os.Create(os.Args[3])
	pprof.WriteHeapProfile(out)
}
"""
Row = tuple[str | Path | int, ...]
Rows = Counter[Row]


def take_profiles(args: argparse.Namespace, package: str, folder: Path) -> dict[str, Path]:
    paths = {kind: folder / f"{kind}.pprof" for kind in TYPES}
    common = ["go", "test", package, "-vet=off", "-run=^$", f"-bench={args.bench}"]
    for flags in (
        [f"-benchtime={args.benchtime}", f"-cpuprofile={paths['cpu']}"],
        ["-benchtime=1x", "-memprofilerate=1", f"-memprofile={paths['heap']}"],
    ):
        done = corpus.run(*common, f"-o={folder}/test", *flags, cwd=args.root)
        if done.returncode:
            raise SystemExit(f"go test failed: {(done.stdout + done.stderr)[-300:]!r}")
    return paths


def take_large_profile(samples: int, folder: Path) -> Path:
    (folder / "main.go").write_text(PARSER)
    profile = folder / "large.pprof"
    words = ["go", "run", "main.go", str(samples), corpus.goroot(), profile]
    corpus.run(*words, cwd=folder, check=True)
    return profile


def row_of(name: str, path: str, *numbers: int | str) -> Row:
    """pprof drops the parentheses from the names of shapes, as if they were C++."""
    return name.partition("[")[0], Path(path).resolve(), *map(int, numbers)


def rows_of_pprof(pprof: str, profile: Path, name: str, unit: str) -> Rows:
    flags = ["-top", "-lines", "-nodefraction=0", f"-sample_index={name}", f"-unit={unit}"]
    table = corpus.run(pprof, *flags, profile, check=True).stdout.partition("cum%\n")[2]
    rows = (ROW.fullmatch(row) for row in table.splitlines())
    return Counter(row_of(m[3], m[4], m[5], m[1], m[2]) for m in rows if m)


def rows_of_inlens(args: argparse.Namespace, package: str, profile: Path, name: str) -> Rows:
    output = corpus.run_inlens(args, "hot", "--format=json", f"--sample={name}", profile, package)
    return Counter(
        row_of(row["function"], row["path"], row["line"], row["flat"], row["cumulative"])
        for row in json.loads(output)["lines"]
        if row["line"] > 0
    )


def count_samples(pprof: str, profile: Path) -> int:
    listing = corpus.run(pprof, "-raw", profile, check=True).stdout.partition("\nLocations")[0]
    return len(re.findall(r"^(?: +\d+)+:", listing, re.MULTILINE))


def timed(command: list[str | Path], root: Path) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""

    def now() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    start = now()
    corpus.run(*command, cwd=root, check=True)
    end = now()
    return end[0] - start[0], end[1] - start[1]


def race(args: argparse.Namespace, pprof: str, package: str, profile: Path) -> dict[str, float]:
    commands: list[list[str | Path]] = [
        [pprof, "-top", "-lines", profile],
        [args.inlens, "hot", profile, package],
    ]
    turns = [[timed(command, args.root) for command in commands] for _ in range(ROUNDS)]
    figures = {}
    for index, name in enumerate(("speed", "processor")):
        theirs, ours = (median(turn[side][index] for turn in turns) for side in (0, 1))
        print(f"{name}: pprof {1000 * theirs:.0f} ms, inlens {1000 * ours:.0f} ms")
        figures[name] = theirs / ours
    return figures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("patterns", nargs="*", default=["go/parser", "go/printer"])
    parser.add_argument("--bench", default=".", help="as for go test")
    parser.add_argument("--benchtime", default="500ms", help="of the run for the CPU profile")
    parser.add_argument("--samples", type=int, default=50000, help="of the large profile")


def measure(args: argparse.Namespace) -> corpus.Report:
    pprof = corpus.run("go", "tool", "-n", "pprof", check=True).stdout.strip()
    rows, differences = 0, []
    with tempfile.TemporaryDirectory() as scratch:
        large = take_large_profile(args.samples, Path(scratch))
        cases = [("go/parser", large, {"alloc_space": "B"})]
        for package in corpus.package_files(args.root, args.patterns):
            profiles = take_profiles(args, package, Path(tempfile.mkdtemp(dir=scratch)))
            cases += [(package, profile, TYPES[kind]) for kind, profile in profiles.items()]
        for package, profile, types in cases:
            for name, unit in types.items():
                theirs = rows_of_pprof(pprof, profile, name, unit)
                ours = rows_of_inlens(args, package, profile, name)
                rows += theirs.total()
                differences += [f"{name}: only pprof has {row}" for row in theirs - ours]
                differences += [f"{name}: only inlens has {row}" for row in ours - theirs]
        figures = {"rows": rows, "wrong": len(differences), "samples": count_samples(pprof, large)}
        return {**figures, **race(args, pprof, "go/parser", large)}, differences
