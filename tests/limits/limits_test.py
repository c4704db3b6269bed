#!/usr/bin/env python3
"""Usage: limits_test.py INLENS. Without its limit, each input takes years or all memory."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INLENS = str(Path(sys.argv.pop(1)).resolve())


def run(source, *words):
    with tempfile.TemporaryDirectory() as name:
        Path(name, "go.mod").write_text("module m\n\ngo 1.25\n")
        Path(name, "a.go").write_text("package p\n" + source)
        command = [INLENS, *words, "--engine=native"]
        done = subprocess.run(command, cwd=name, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


class Limits(unittest.TestCase):
    def test_a_file_of_too_many_declarations_is_refused_whole(self):
        status, output = run('var _ int = ""\n' + "var _ int\n" * 500_000, "check")
        self.assertNotEqual(status, 0)
        self.assertRegex(output, r"a.go:2:1: .*more than 500000 declarations")
        self.assertNotIn("cannot use", output)

    def test_a_file_of_no_declarations_is_not(self):
        status, output = run("// Nothing yet.\n", "check")
        self.assertEqual(status, 0, output)

    def test_type_arguments_that_double(self):
        step = "func G{0}[T any](t T) {{ G{1}(P[T, T]{{}}) }}\n"
        source = "type P[A, B any] struct{ a A; b B }\nfunc F() { G0(1) }\n"
        source += "".join(step.format(i, i + 1) for i in range(40)) + "func G40[T any](t T) {}\n"
        self.assertIn("256 KB to spell", run(source, "escape")[1])

    def test_structs_that_double(self):
        source = "type T0 struct{ a, b int8 }\nfunc F(a, b *T40) bool { c := *a; return &c == b }\n"
        source += "".join(f"type T{i + 1} struct{{ a, b T{i} }}\n" for i in range(40))
        self.assertIn("moved to heap: c", run(source, "escape", "--format=gc")[1])

    def test_a_pointer_to_them_as_a_type_argument(self):
        source = "func Id[P any](p P) P { return p }\nfunc F(p *T40) *T40 { return Id(p) }\n"
        source += "type T0 struct{}\n"
        source += "".join(f"type T{i + 1} struct{{ a, b T{i} }}\n" for i in range(40))
        self.assertIn("call to Id[go.shape.*uint8]", run(source, "inline", "--format=gc")[1])

    def test_a_type_that_is_instantiated_with_ever_larger_ones(self):
        source = "type A[T any] struct{ x []A[[]T]; y []A[*T] }\n"
        source += "func F(a A[int]) {}\nfunc Id[P any](p P) P { return p }\n"
        self.assertIn("instantiation cycle", run(source, "check")[1])

    def test_generic_types_that_hold_each_other(self):
        source = 'import "fmt"\ntype A[T any] struct{ x, y []B[T]; v T }\n'
        source += "type B[T any] struct{ x, y []A[T] }\n"
        source += 'func F(a A[int], b A[string]) { fmt.Printf("%d %d", a, b) }\n'
        source += "type Padded struct{ a bool; b int64; c bool; d int64; e bool }\n"
        source += "func New() *Padded { return new(Padded) }\n"
        self.assertRegex(run(source, "check", "--vet")[1], r"^[^\n]*a.go:5:[^\n]*A\[string\].*\n$")
        self.assertIn("fields of Padded", run(source, "fix", ".")[1])

    def test_called_literals_that_nest(self):
        source = "func F(a int) {\n" + "func() { a++\n" * 30 + "}()\n" * 30 + "}\n"
        self.assertIn("inlining call to F.func1\n", run(source, "inline", "--format=gc")[1])


unittest.main()
