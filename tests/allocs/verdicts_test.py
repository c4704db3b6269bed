#!/usr/bin/env python3
"""Holds the verdicts and sizes of `inlens allocs` against running programs."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

sys.dont_write_bytecode = True

import generator

INLENS = Path(sys.argv.pop(1)).resolve()
CASES = Path(__file__).resolve().parent / "cases"
SEEDS = [int(seed) for seed in os.environ.get("INLENS_SEEDS", "14").split()]
MAIN = """package main

import (
	"encoding/json"
	"os"
	"runtime"
	"strings"
	"testing"
)

var result int

func most(f func(int, string, []byte) int) (count float64) {
	for _, n := range []int{1, 5, 300} {
		s := strings.Repeat("x ", n)
		b := []byte(s)
		count = max(count, testing.AllocsPerRun(2, func() { result += f(n, s, b) }))
	}
	return count
}

func taken(f func()) float64 {
	var before, after runtime.MemStats
	least := ^uint64(0)
	for range 3 {
		runtime.ReadMemStats(&before)
		f()
		runtime.ReadMemStats(&after)
		least = min(least, after.TotalAlloc-before.TotalAlloc)
	}
	return float64(least)
}

func count(f func()) float64 { return testing.AllocsPerRun(10, f) }

func main() { json.NewEncoder(os.Stdout).Encode(map[string]float64{%s}) }
"""


def examine(source, names, measure):
    """What inlens says of each function, and what `measure` finds when it is run."""
    calls = ", ".join(f'"{name}": {measure}({name})' for name in names)
    env = {**os.environ, "CGO_ENABLED": "0", "GOFLAGS": "", "GOWORK": "off"}
    with tempfile.TemporaryDirectory() as folder:
        files = {"go.mod": (CASES / "go.mod").read_text(), "a.go": source, "main.go": MAIN % calls}
        for name, text in files.items():
            (Path(folder) / name).write_text(text)
        measured, report = (
            json.loads(subprocess.check_output(command, cwd=folder, env=env))
            for command in (["go", "run", "."], [INLENS, "allocs", "--format=json", "a.go"])
        )
    return {each["name"]: each for each in report["packages"][0]["functions"]}, measured


class Verdicts(unittest.TestCase):
    def test_written_cases(self):
        source = (CASES / "cases.go").read_text()
        cases = re.findall(r"^// ([a-z-]+)(?: (\d+))?\nfunc (\w+)", source, re.MULTILINE)
        functions, counts = examine(source, [name for _, _, name in cases], "count")
        for verdict, count, name in cases:
            with self.subTest(name):
                self.assertEqual(functions[name]["allocates"], verdict)
                if count:
                    self.assertEqual(counts[name], int(count))
        generic = [functions[name]["allocates"] for name in ("add", "addTwice", "text", "pass")]
        self.assertEqual((set(generic), functions["half"]["allocates"]), ({"unknown"}, "never"))
        lines = enumerate(source.splitlines(), 1)
        marks = {n: m[1] for n, line in lines if (m := re.search(r" // (\w+)$", line))}
        sites = functions["(*parser).paths"]["sites"]
        self.assertEqual({(site["line"], site["on"]) for site in sites}, set(marks.items()))
        self.assertEqual(functions["Increment"]["sites"][0]["subject"], "string(long)")

    def test_what_never_allocates_does_not(self):
        for seed in SEEDS:
            source, names = generator.program(seed, 400)
            functions, counts = examine(source, names, "most")
            free = [n for n in names if functions[n]["allocates"] in ("never", "on-panic")]
            self.assertEqual([name for name in free if counts[name] > 0], [], f"seed {seed}")
            # To say `may` of everything would be sound too.
            idle = Counter(name in free for name in names if counts[name] == 0)
            self.assertGreater(idle[True], 4 * idle[False])
            self.assertGreater(sum(count > 0 for count in counts.values()), len(names) / 10)

    def test_size_classes(self):
        lengths = [2, 3, 5, 19, 21, 64, 65, 71, 72, 128, 1000, 4095, 4096, 4097]
        types = [f"[{n}]{element}" for n in lengths for element in ("int", "*int")]
        names = [f"New{index}" for index in range(len(types))]
        source = "package main\n\nvar sink any\n"
        for name, each in zip(names, types, strict=True):
            source += f"\nfunc {name}() {{ sink = new({each}) }}\n"
        functions, taken = examine(source, names, "taken")
        self.assertEqual({name: functions[name]["sites"][0]["sizeClass"] for name in names}, taken)


if __name__ == "__main__":
    unittest.main()
