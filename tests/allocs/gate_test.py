#!/usr/bin/env python3
"""Holds what `inlens diff` says of a change in allocations against the two versions at run time."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent.parent / "yardstick"))

from lsp import Server

INLENS = Path(sys.argv.pop(1)).resolve()
ENV = {**os.environ, "CGO_ENABLED": "0", "GOFLAGS": "", "GOWORK": "off"}
HEAD = """package %s

import (
	"errors"
	"fmt"
	"strings"
)

type T struct{ n int }

var (
	Sink  *T
	Ints  []int
	Text  string
	Table map[int]int
	Data  = make([]int, 100)
	Words = strings.Fields("ab cd ef gh ij kl")

	_, _ = errors.New, fmt.Sprint
)

"""
LOOP = "for _, x := range Data"
NEW = "//go:noinline\nfunc New() *T { return &T{} }\n"
FILL = f"func Run() {{ %s; {LOOP} {{ s = append(s, x) }}; Ints = s }}"
CHECK = """//go:noinline
func check() error { if len(Data) == 0 { return %s }; Sink = &T{}; return nil }
func Run() { _ = check() }"""
SLOW = "//go:noinline\nfunc slow() (*T, error) { %s }\n"
GET = """%sfunc get() (*T, error) { if Text == `` { return &T{}, nil }; %s }
func Run() { Sink, _ = get() }"""
EITHER = """//go:noinline
func either() *T { if Text == `` { return &T{} }; return New() }
func Run() { Sink = either() }"""

# Before and after. Each has a function Run, whose allocations decide whether it is a regression.
CHANGES = {
    "inlined": (NEW + "func Run() { Sink = New() }", NEW[14:] + "func Run() { Sink = New() }"),
    "alternative_inlined": (NEW + EITHER, NEW[14:] + EITHER),
    "alternative_moved": (
        NEW + EITHER,
        NEW.replace("New", "deep") + "func New() *T { return deep() }\n" + EITHER,
    ),
    "alternative_and_more": (NEW + EITHER, NEW + EITHER.replace("{ if", "{ Sink = &T{}; if")),
    "presized": (FILL % "var s []int", FILL % "s := make([]int, 0, len(Data))"),
    "indexed": (
        FILL % "var s []int",
        "func Run() { s := make([]int, len(Data)); copy(s, Data); Ints = s }",
    ),
    "hinted": tuple(
        f"func Run() {{ m := {made}; for i := range Data {{ m[i] = i }}; Table = m }}"
        for made in ("map[int]int{}", "make(map[int]int, len(Data))")
    ),
    "built": (
        'func Run() { s := ""; for _, w := range Words { s += w }; Text = s }',
        "func Run() { var b strings.Builder; b.Grow(64)\n"
        "for _, w := range Words { b.WriteString(w) }; Text = b.String() }",
    ),
    "moved": ("func Run() { x := T{}; Sink = &x }", NEW + "func Run() { Sink = New() }"),
    "hoisted": (
        f"func Run() {{ {LOOP} {{ Sink = &T{{x}} }} }}",
        f"func Run() {{ a, b := &T{{}}, &T{{}}; {LOOP} {{ a.n = x; Sink = a; Sink = b }} }}",
    ),
    "appended_twice": (
        FILL % "s := make([]int, 0, 300)",
        FILL % "s := make([]int, 0, 300); s = append(s, 1)",
    ),
    "early_return": (
        "//go:noinline\nfunc get() *T { return &T{} }\nfunc Run() { Sink = get() }",
        "//go:noinline\nfunc get() *T { if Text == `` { return &T{} }; Text = ``; return &T{} }\n"
        "func Run() { Sink = get() }",
    ),
    "error_path": (CHECK % 'errors.New("none")', CHECK % 'fmt.Errorf("%d %s", len(Data), Text)'),
    "slow_return": (
        GET % ("", "Text = ``; return &T{}, nil"),
        GET % (SLOW % "Text = ``; return &T{}, nil", "return slow()"),
    ),
    "slow_error": (
        GET % ("", 'return nil, fmt.Errorf("%s", Text)'),
        GET % (SLOW % 'return nil, fmt.Errorf("%s", Text)', "return slow()"),
    ),
    "slow_panic": (
        GET % ("", 'panic("bad " + Text)'),
        GET % (SLOW % 'panic("bad " + Text)', "return slow()"),
    ),
    "new_helper": (
        f"func Run() {{ {LOOP} {{ Data[0] = x }} }}",
        f'func note(x int) {{ Text = fmt.Sprintf("x=%d", x) }}\n'
        f"func Run() {{ {LOOP} {{ note(x) }} }}",
    ),
    "conditional": (
        "func Run() { Data[0] = Data[1] }",
        "func Run() { t := make([]int, len(Data)); copy(t, Data); Data[0] = t[1] }",
    ),
    "called_again": (
        NEW + "func Run() { Sink = New() }",
        NEW + "func Run() { Sink = New(); Sink = New() }",
    ),
    "into_loop": (
        "func Run() { Sink = &T{} }",
        "func Run() { for range Data { Sink = &T{} } }",
    ),
    "in_literal": tuple(
        f"//go:noinline\nfunc do(f func()) {{ f() }}\nfunc Run() {{ do(func() {{ {body} }}) }}"
        for body in ("Sink = nil", "Text += Words[0]; Text = Text[:1]")
    ),
    "copied_beside_growth": (
        FILL % "var s []int",
        FILL % "var s []int; Ints = make([]int, len(Data))",
    ),
    "unsized": (FILL % "s := make([]int, 0, len(Data))", FILL % "var s []int"),
    "unhinted": tuple(
        f"func Run() {{ m := {made}; for i := range Data {{ m[i] = i }}; Table = m }}"
        for made in ("make(map[int]int, len(Data))", "map[int]int{}")
    ),
    "reused": (FILL % "s := make([]int, 0, len(Data))", FILL % "s := Ints[:0]"),
    "no_longer_inlined": tuple(
        f"{new}func Run() {{ Data[0] = New().n }}" for new in (NEW[14:], NEW)
    ),
}


class Repository(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "go.mod").write_text("module ex\n\ngo 1.25\n")

    def write(self, **packages):
        for name, body in packages.items():
            (self.root / name).mkdir(exist_ok=True)
            (self.root / name / "a.go").write_text(HEAD % name + body + "\n")

    def commit(self, **packages):
        self.write(**packages)
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for words in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "before"]):
            subprocess.run(["git", *words], cwd=self.root, check=True)

    def diff(self, *words, **env):
        command = [INLENS, "diff", *words]
        return subprocess.run(
            command, cwd=self.root, env=ENV | env, capture_output=True, text=True, check=False
        )

    def counts(self):
        imports = "".join(f'import "ex/{name}"\n' for name in CHANGES)
        runs = "".join(f'"{name}": testing.AllocsPerRun(5, {name}.Run),' for name in CHANGES)
        (self.root / "main.go").write_text(
            f'package main\nimport ("encoding/json"; "os"; "testing")\n{imports}'
            f"func main() {{ json.NewEncoder(os.Stdout).Encode(map[string]float64{{{runs}}}) }}\n"
        )
        counts = subprocess.check_output(["go", "run", "."], cwd=self.root, env=ENV)
        (self.root / "main.go").unlink()
        return json.loads(counts)

    def test_a_regression_is_more_allocations_at_run_time(self):
        self.commit(**{name: before for name, (before, _) in CHANGES.items()})
        before = self.counts()
        self.write(**{name: after for name, (_, after) in CHANGES.items()})
        after = self.counts()
        worse = {name for name in CHANGES if after[name] > before[name]}
        done = self.diff("--format=json", "--fail-on=allocation", "HEAD", "./...")
        changes = json.loads(done.stdout)["changes"]
        self.assertEqual({c["package"][3:] for c in changes if c["regression"]}, worse)
        self.assertEqual((len(worse), done.returncode), (10, 1))
        praised = {
            c["package"][3:] for c in changes if c["kind"] == "allocation" and not c["worse"]
        }
        self.assertEqual(praised, {name for name in CHANGES if after[name] < before[name]})

    def test_ripple_agrees(self):
        self.commit(**{name: before for name, (before, _) in CHANGES.items()})
        warned = set()
        with Server([INLENS], self.root, env=ENV) as server:
            for name, (_, after) in CHANGES.items():
                path = self.root / name / "a.go"
                text = path.read_text()
                server.open(path, text)
                server.edit(path, text, len(HEAD % name), len(text), after + "\n")
                server.ask("diagnostic", path)
                self.write(**{name: after})
                server.notify("textDocument/didSave", {"textDocument": {"uri": path.as_uri()}})
                found = server.ask("diagnostic", path)["items"]
                if any(
                    each["code"] == "ripple" and "allocate" in each["message"] for each in found
                ):
                    warned.add(name)
        done = self.diff("--format=json", "--fail-on=allocation", "HEAD", "./...")
        changes = json.loads(done.stdout)["changes"]
        self.assertEqual(warned, {c["package"][3:] for c in changes if c["regression"]})

    def test_growth_in_size_is_listed_and_fails_only_if_asked(self):
        node = "type Node struct { links [%d]*Node }\nvar Root *Node\nfunc Grow() { Root = %s }"
        self.commit(a=node % (19, "&Node{}"))
        self.write(a=node % (21, "&Node{links: Root.links}"))
        done = self.diff("HEAD", "./a")
        self.assertIn("152 -> 168 bytes, size class 160 -> 176", done.stdout)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(self.diff("--fail-on=size", "HEAD", "./a").returncode, 1)
        self.assertEqual(self.diff("--fail-on=sise", "HEAD", "./a").returncode, 2)

    CALLERS = """type Doer interface{ Do() }
type Hot struct{}
func (Hot) Do() { leaf() }
func leaf() { %s }
func Serve(d Doer) { d.Do() }
func Direct() { leaf() }
func Other() { Sink = nil }"""

    def test_an_allocation_is_told_once_and_only_where_it_is_reached(self):
        self.commit(a=self.CALLERS % "")
        self.write(a=self.CALLERS % "Sink = &T{}")
        lines = self.diff("HEAD", "./a").stdout.splitlines()
        self.assertRegex(lines[0], r"leaf now allocates &T\{\} \(8 bytes\); so do 2 callers$")
        self.assertEqual(lines[1:], ["1 regression, 0 improvements since HEAD"])
        statuses = {"a.Other": 0, "Direct": 1, "ex/a.Serve": 1, "Other,Hot.Do": 1, "Missing": 2}
        for name, status in statuses.items():
            self.assertEqual(self.diff("--from", name, "HEAD", "./a").returncode, status, name)

    def test_callers_that_stop_inlining_it_are_not_blamed(self):
        self.commit(a=self.CALLERS % "")
        self.write(a=self.CALLERS % "defer Other(); Sink = &T{}")
        done = self.diff("--fail-on=allocation", "HEAD", "./a")
        self.assertRegex(done.stdout, r"leaf now allocates.*\n(.*\n)*1 regression,")

    def test_what_cannot_be_seen_is_noted_and_hides_nothing_else(self):
        (self.root / "c").mkdir()
        source = 'package c\nimport "C"\nfunc call() { _ = C.int(0) }\n'
        source += "var p *int\nfunc Run() { %s }\n"
        (self.root / "c/c.go").write_text(source % "call()")
        self.commit()
        done = self.diff("--engine=native", "HEAD", "./c", CGO_ENABLED="1")
        self.assertIn("that could be compared", done.stdout)
        self.assertIn("`inlens allocs ex/c.call` says why", done.stderr)
        (self.root / "c/c.go").write_text(source % "call(); p = new(int)")
        done = self.diff("--engine=native", "HEAD", "./c", CGO_ENABLED="1")
        self.assertIn("Run now allocates new(int)", done.stdout)

    def test_an_ignored_line_is_accepted(self):
        self.commit(a=self.CALLERS % "")
        self.write(a=self.CALLERS % "\nSink = &T{} //inlens:ignore once for each start\n")
        self.assertEqual(self.diff("HEAD", "./a").stdout, "No decision has changed since HEAD.\n")

    def test_an_ignored_line_may_stop_being_inlined(self):
        use = "func Run() {\n Sink = New() %s\n}\nfunc Other() { Sink = New() }"
        self.commit(a=NEW[14:] + use % "")
        self.write(a="//inlens:ignore for profiles\n" + NEW + use % "//inlens:ignore seldom run")
        lines = self.diff("HEAD", "./a").stdout.splitlines()
        self.assertIn("the call to New in Other is no longer inlined", lines[0])
        self.assertEqual(lines[1:], ["1 regression, 0 improvements since HEAD"])

    def test_a_callee_outside_the_targets_counts(self):
        (self.root / "use.go").write_text('package ex\nimport "ex/a"\nfunc Use() { a.Direct() }\n')
        self.commit(a=self.CALLERS % "defer Other()")
        self.write(a=self.CALLERS % "defer Other(); Sink = &T{}")
        done = self.diff("HEAD", ".")
        self.assertIn("Use now allocates &T{} (8 bytes), through a.Direct", done.stdout)
        self.assertEqual(done.returncode, 1)

    def test_unknown_code_is_noted(self):
        self.commit(a="func Run(f fmt.Stringer) { _ = f }")
        self.write(a="func Run(f fmt.Stringer) { _ = f.String() }")
        done = self.diff("HEAD", "./a")
        self.assertIn("note: Run now calls the interface method String", done.stdout)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(self.diff("--fail-on=unknown", "HEAD", "./a").returncode, 1)


if __name__ == "__main__":
    unittest.main()
