#!/usr/bin/env python3
"""Profiles the module kinds/ with the real Go, and holds `inlens hot` against `go tool pprof`."""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

INLENS = Path(sys.argv.pop(1)).resolve()
ROW = re.compile(r" *(\d+)\w* +\S+% +\S+% +(\d+)\w* +\S+% +(.*) (\S+):(\d+)(?: \(.*inline\))?")


def run(*words, cwd):
    return subprocess.run(words, cwd=cwd, check=True, capture_output=True).stdout


class Hot(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        cls.module = Path(shutil.copytree(Path(__file__).with_name("kinds"), cls.root / "kinds"))
        cls.cpu, cls.heap = cls.root / "cpu.pprof", cls.root / "heap.pprof"
        run("go", "test", "-c", "-o", cls.root / "test", cwd=cls.module)
        cls.sample_heap(cls.root / "test", cls.heap, 50)
        flags = ["-test.bench=Time", "-test.benchtime=1x", f"-test.cpuprofile={cls.cpu}"]
        run(cls.root / "test", *flags, cwd=cls.module)

    @classmethod
    def sample_heap(cls, program, profile, times):
        flags = [f"-test.benchtime={times}x", f"-test.memprofile={profile}"]
        run(program, "-test.bench=Heap", "-test.memprofilerate=1", *flags, cwd=cls.module)

    def inlens(self, *words, cwd=None):
        return subprocess.run(
            [INLENS, *words], cwd=cwd or self.module, capture_output=True, text=True, check=False
        )

    def hot(self, *words, cwd=None):
        result = self.inlens("hot", "--format=json", *words, cwd=cwd)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return json.loads(result.stdout)

    def copy(self, edit):
        """The module in another place, with kinds.go edited."""
        folder = Path(tempfile.mkdtemp(dir=self.root)) / "moved away"
        shutil.copytree(self.module, folder)
        source = folder / "kinds.go"
        source.write_bytes(edit(source.read_text()).encode())
        return folder

    def assert_advice(self, report, label, folder):
        said = {}
        for advice in report["advice"]:
            said.setdefault((advice["path"], advice["line"]), []).append(advice["message"])
        checked = 0
        for path in folder.rglob("*.go"):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                messages = said.get((str(path), number), [])
                if line.endswith(("// cold", "// hopeless")):
                    self.assertEqual(messages, [])
                for wanted in re.findall(rf"// {label}: (.*?)(?= //|$)", line):
                    self.assertIn(wanted, " ".join(messages), f"{path.name}:{number}")
                    checked += 1
        self.assertGreater(checked, 4)

    def test_lines_equal_those_of_pprof(self):
        types = [(self.cpu, "cpu", "ns"), (self.cpu, "samples", "")]
        types += [(self.heap, f"{kind}_space", "B") for kind in ("alloc", "inuse")]
        types += [(self.heap, "alloc_objects", "")]
        for profile, name, unit in types:
            flags = ["-top", "-lines", "-nodefraction=0", f"-sample_index={name}"]
            flags += [f"-unit={unit}"] * bool(unit)
            table = run("go", "tool", "pprof", *flags, profile, cwd="/").decode()
            rows = [ROW.fullmatch(row) for row in table.split("cum%\n")[1].splitlines()]
            theirs = Counter((m[3], m[4], int(m[5]), int(m[1]), int(m[2])) for m in rows if m)
            ours = Counter(
                (row["function"], row["path"], row["line"], row["flat"], row["cumulative"])
                for row in self.hot(profile, f"--sample={name}")["lines"]
                if row["line"] > 0
            )
            self.assertGreater(len(theirs), 5)
            self.assertEqual(ours, theirs, name)

    def test_advises_on_each_kind(self):
        for label, profile in ("heap", self.heap), ("cpu", self.cpu):
            report = self.hot(profile)
            self.assertEqual(report["unmatched"], 0)
            self.assert_advice(report, label, self.module)
        self.assertEqual(self.hot(self.heap)["sampleType"], "alloc_space")

    def test_a_smaller_start_is_no_advice_on_the_number_of_allocations(self):
        def kinds(sample):
            return {a["kind"] for a in self.hot(self.heap, f"--sample={sample}")["advice"]}

        self.assertIn("reserve", kinds("alloc_space"))
        self.assertNotIn("reserve", kinds("alloc_objects"))

    def test_fits_moved_code_and_trimmed_paths(self):
        # As -trimpath does, without building the standard library again.
        flag = f"-gcflags=./...=-trimpath={self.module}=>example.com/kinds"
        run("go", "test", "-c", flag, "-o", self.root / "trimmed", cwd=self.module)
        self.sample_heap(self.root / "trimmed", self.root / "trimmed.pprof", 50)
        folder = self.copy(
            lambda text: text.replace("\nfunc ", "\n\n\nfunc ").replace("\n", "\r\n")
        )
        report = self.hot(self.root / "trimmed.pprof", cwd=folder)
        self.assertEqual(report["unmatched"], 0)
        self.assert_advice(report, "heap", folder)

    def test_says_what_no_longer_matches(self):
        def edit(text):
            text = text.replace("\ttext := string(", "\tt.text = t.text[0:]\n\ttext := string(")
            text = re.sub("io.WriteString.*", "fmt.Fprint(out, text)", text)
            return text.replace("func Keep(", "func Hold(")

        folder = self.copy(edit)
        lost = r"kinds\.(Keep|Adapted|\(\*Table\)\.Fields)$"
        lines = [row for row in self.hot(self.heap)["lines"] if re.search(lost, row["function"])]
        report = self.hot(self.heap, cwd=folder)
        self.assertEqual(report["unmatched"], sum(row["cumulative"] for row in lines))
        self.assertEqual([a for a in report["advice"] if re.search(lost, a["function"])], [])
        self.assertIn("no longer matches", self.inlens("hot", self.heap, cwd=folder).stdout)

    def test_passes_over_a_stray_line(self):
        def field(number, value):
            if isinstance(value, int):
                return bytes([number << 3, value])
            return bytes([number << 3 | 2, len(value)]) + value

        def profile(stacks):
            """One function, Spin, that starts on line 30. Each stack is a list of its lines."""
            strings = [b"", b"samples", b"count", b"spin.Spin", b"/elsewhere/spin.go"]
            parts = [field(6, text) for text in strings]
            parts += [field(1, field(1, 1) + field(2, 2))]
            parts += [field(5, field(1, 1) + field(2, 3) + field(4, 4) + field(5, 30))]
            for line in {line for stack in stacks for line in stack}:
                parts += [field(4, field(1, line) + field(4, field(1, 1) + field(2, line)))]
            parts += [field(2, field(1, bytes(stack)) + field(2, 1)) for stack in stacks]
            (folder / "profile").write_bytes(b"".join(parts))
            return self.hot("profile", cwd=folder)["unmatched"]

        folder = Path(tempfile.mkdtemp(dir=self.root))
        (folder / "go.mod").write_text("module spin\n\ngo 1.25\n")
        (folder / "spin.go").write_text("package spin\n\nfunc Spin() {\n\tSpin()\n}\n")
        self.assertEqual(profile([[31], [7], [120]]), 0)
        self.assertEqual(profile([[31], [34]]), 2)
        self.assertEqual(profile([[31], [31, 120]]), 2)

    def test_finds_a_main_package(self):
        run("go", "build", "-o", self.root / "tool", "./cmd/tool", cwd=self.module)
        for kind in "heap", "goroutine":
            profile = self.root / f"tool-{kind}.pprof"
            profile.write_bytes(run(self.root / "tool", kind, cwd=self.module))
            first = self.hot(profile)["advice"][0]
            self.assertEqual(first["path"], str(self.module / "cmd/tool/main.go"))
            self.assertEqual(first["line"], 14 if kind == "heap" else 17)

    def test_says_what_moved(self):
        presized = "doubled := make([]int, 0, len(values))"
        folder = self.copy(lambda text: text.replace("var doubled []int", presized))
        run("go", "test", "-c", "-o", self.root / "presized", cwd=folder)
        self.sample_heap(self.root / "presized", self.root / "after.pprof", 50)
        moves = self.hot(self.root / "after.pprof", f"--base={self.heap}", cwd=folder)["moves"]
        self.assertEqual(moves[0]["function"], "example.com/kinds.Grow")
        self.assertEqual(moves[0]["after"], 51 * 4096)  # Go first runs a benchmark once
        result = self.inlens("hot", self.cpu, f"--base={self.heap}")
        self.assertEqual(result.returncode, 2)

    def test_ranks_near_misses(self):
        def ranked(*flags):
            result = self.inlens("inline", "--near-misses", "--format=json", *flags)
            names = [miss["name"] for miss in json.loads(result.stdout)["nearMisses"]]
            return [name for name in names if name in ("mix", "cold")]

        self.assertEqual(ranked(), ["cold", "mix"])
        self.assertEqual(ranked(f"--profile={self.cpu}"), ["mix", "cold"])

    def test_ranks_allocs(self):
        flags = ["-top", "-nodefraction=0", "-sample_index=alloc_space", r"-show=kinds\.[^/]*$"]
        table = run("go", "tool", "pprof", *flags, self.heap, cwd="/").decode()
        theirs = re.findall(r"^ *\S+ +([\d.]+)% .*/kinds\.(\S+)", table, re.MULTILINE)
        result = self.inlens("allocs", "--format=json", f"--profile={self.heap}", "./...")
        ours = json.loads(result.stdout)["packages"][0]["functions"]
        self.assertEqual(
            [(function["share"], function["name"]) for function in ours[:2]],
            [(float(share), name) for share, name in theirs[:2]],
        )
        rows = self.inlens("allocs", f"--profile={self.heap}", "./...").stdout.splitlines()
        self.assertIn(f" {theirs[0][1]} ", rows[1])
        grow = next(row for row in rows if " Grow " in row)
        self.assertIn("append", grow)  # and not the cold call before it

    def test_ranks_a_diff(self):
        folder = self.copy(lambda text: text)
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for words in ["init"], ["add", "."], ["commit", "-m", "Start"]:
            run(*git, *words, cwd=folder)
        source = folder / "kinds.go"
        text = source.read_text()
        for name in "Once", "Join", "NewTable":
            text = text.replace(f"func {name}(", f"//go:noinline\nfunc {name}(")
        source.write_text(text)

        def ranked(*flags):
            result = self.inlens("diff", "HEAD", "--format=json", *flags, cwd=folder)
            changes = json.loads(result.stdout)["changes"]
            return [change["function"] for change in changes if change["kind"] == "function"]

        self.assertEqual(ranked(), ["Once", "Join", "NewTable"])
        self.assertEqual(ranked(f"--profile={self.heap}"), ["Join", "Once", "NewTable"])

    def test_offers_only_fixes_that_suit(self):
        def offered(*flags):
            result = self.inlens("fix", "--format=json", *flags, ".")
            return [fix["subject"] for fix in json.loads(result.stdout)["fixes"]]

        branches = {"RareBranch", "UsualBranch"}
        self.assertLess(branches, set(offered()))
        self.assertEqual(branches & set(offered(f"--profile={self.cpu}")), {"RareBranch"})
        self.assertEqual(offered(f"--profile={self.heap}"), ["Index", "Join", "Grow"])

    def test_advised_fix_is_the_first_on_its_line(self):
        advised = [advice for advice in self.hot(self.heap)["advice"] if "fix" in advice]
        self.assertEqual(len(advised), 3)
        for advice in advised:
            result = self.inlens("fix", "--format=json", f"{advice['path']}:{advice['line']}")
            self.assertIn(advice["fix"], json.loads(result.stdout)["fixes"][0]["title"])

    def test_refuses_what_is_no_profile(self):
        packed = self.heap.read_bytes()
        plain = gzip.decompress(packed)
        cases = [
            (b"", "empty"),
            (packed[: len(packed) // 2], "cut short"),
            (plain[: len(plain) // 2], "cut short"),
            (packed[:-8] + bytes(8), "damaged"),
            (b"package main\n", "not a pprof profile"),
            (b"heap profile: 1: 2 [3: 4] @ heap/1048576\n", "text form"),
            (gzip.compress(bytes(130 << 20), 1), "too large"),
        ]
        for contents, words in cases:
            (self.root / "bad").write_bytes(contents)
            result = self.inlens("hot", self.root / "bad")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(words, result.stderr)
        (self.root / "plain").write_bytes(plain)
        self.assertEqual(self.hot(self.root / "plain"), self.hot(self.heap))


if __name__ == "__main__":
    unittest.main()
