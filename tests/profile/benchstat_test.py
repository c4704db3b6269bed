#!/usr/bin/env python3
"""Holds the verdicts of `inlens fix --bench` against benchstat's, on the results that it saves.

The benchmarks report seeded figures in place of measured ones, so that many lie near the threshold
and many are tied.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

INLENS = Path(sys.argv.pop(1)).resolve()
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
BENCHSTAT = CACHE / "inlens/tools/benchstat/bin/benchstat"
UNITS = {"sec/op": "ns/op", "B/op": "B/op", "allocs/op": "allocs/op"}
CASES = 60

SUBJECT = "package noise\n\nconst version = {}\n"
BENCHMARKS = f"""package noise

import (
	"fmt"
	"math/rand"
	"os"
	"testing"
)

func BenchmarkNoise(b *testing.B) {{
	turns, _ := os.ReadFile("turns")
	os.WriteFile("turns", fmt.Append(turns, version), 0o600)
	random := rand.New(rand.NewSource(int64(len(turns))))
	for i := range {CASES} {{
		shift := version * (i%7 - 3)
		b.Run(fmt.Sprint(i), func(b *testing.B) {{
			b.ReportMetric(500+float64(shift)+3*random.NormFloat64(), "ns/op")
			b.ReportMetric(float64(100+shift+random.Intn(8)), "B/op")
			b.ReportMetric(float64(10+shift/3+random.Intn(1+i%3)), "allocs/op")
		}})
	}}
}}
"""


def benchstat(folder):
    """By benchmark and unit: the verdict, the p-value, and each side's spread in percent."""
    words = [BENCHSTAT, "-format=csv", "before.txt", "after.txt"]
    table = subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True).stdout
    rows = {}
    for row in csv.reader(table.splitlines()):
        if row[1:2] and row[1] in UNITS:
            unit = UNITS[row[1]]
        elif row and row[0].startswith("Noise"):
            verdict = {"~": "unclear", "-": "better", "+": "worse"}[row[5][0]]
            spreads = [int(row[column].rstrip("%")) for column in (2, 4)]
            rows["Benchmark" + row[0], unit] = verdict, row[6].split()[0], spreads
    return rows


class Benchstat(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        (self.folder / "go.mod").write_text("module noise\n\ngo 1.25\n")
        (self.folder / "noise.go").write_text(SUBJECT.format(0))
        (self.folder / "noise_test.go").write_text(BENCHMARKS)
        (self.folder / "edited").write_text(SUBJECT.format(1))
        (self.folder / "overlay").write_text(json.dumps({"Replace": {"noise.go": "edited"}}))

    def test_agrees(self):
        words = [INLENS, "fix", "--unsaved", "--overlay=overlay", "--bench=.", "--benchtime=1x"]
        words += ["--save=saved", "--format=json"]
        output = subprocess.run(words, cwd=self.folder, check=True, stdout=subprocess.PIPE).stdout
        ours = {
            (row["name"], row["unit"]): (
                row["verdict"],
                f"p={row['p']:.3f}",
                [round(100 * row[side]["spread"]) for side in ("before", "after")],
            )
            for row in json.loads(output)["benchmarks"]
        }
        theirs = benchstat(self.folder / "saved")
        self.assertEqual(len(theirs), len(UNITS) * CASES)
        self.assertEqual(ours.keys(), theirs.keys())
        self.assertEqual([(k, ours[k], row) for k, row in theirs.items() if ours[k] != row], [])
        verdicts = Counter(row[0] for row in theirs.values())
        self.assertGreater(min(verdicts[word] for word in ("unclear", "better", "worse")), 20)
        self.assertEqual((self.folder / "turns").read_text(), "0110" * 5)
        print(f"{len(theirs)} comparisons agree: {dict(verdicts)}")


if __name__ == "__main__":
    unittest.main()
