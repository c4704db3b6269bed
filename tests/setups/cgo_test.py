#!/usr/bin/env python3
"""cgo, on and off. What each guard should give is read from the compiler's own remarks."""

import json
import re

from project import INLENS, Project, Server, main

LIBRARY = """package c

// static int one(void) { return 1; }
// #define TWO 2
import "C"

const Two = C.TWO

type Handle struct{ n C.int }

//gcassert:inline
func (h *Handle) Size() int { return int(h.n) }

func One() int { return int(C.one()) }

func Twice() int {
	return One() + int(C.one()) //gcassert:inline
}

//inlens:cost <= 80
func Both() int { return int(C.one() + C.one()) }
"""
USER = """package m

import "m/c"

var Sink any

const four = 2 * c.Two

//inlens:cost <= 10
func Cheap(h *c.Handle) int { return h.Size() }

//inlens:cost <= 10
func Four() int { return four }

//inlens:cost <= 80
func Costly() int { return c.Both() + c.Both() }

func Calls(h *c.Handle) int {
	n := Cheap(h) //gcassert:inline
	m := Costly() //gcassert:inline
	return n + m
}

func Places() int {
	kept := &c.Handle{} //gcassert:noescape
	lost := &c.Handle{} //gcassert:noescape
	n := four           //gcassert:noescape
	Sink, Sink = lost, &n
	return kept.Size()
}

func Reads(h *c.Handle) bool { return h == nil } //gcassert:noescape

func Keeps(h *c.Handle) { Sink = h } //gcassert:noescape

func Literals(h *c.Handle) {
	Sink = func() int { return four }     //inlens:cost <= 5
	Sink = func() int { return h.Size() } //inlens:cost <= 5
}
"""


def is_broken(guard, remarks):
    if guard == "gcassert:inline":
        return "inlining call to" not in remarks
    if guard == "gcassert:noescape":
        return bool(re.search("escapes to heap|moved to heap|leaking param:", remarks))
    return int(re.findall(r"cost (\d+)", remarks)[0]) > int(guard.split()[-1])


class Cgo(Project):
    def setUp(self):
        super().setUp()
        self.variables |= {"CGO_ENABLED": "1", "CC": "gcc"}
        self.write({"c/c.go": LIBRARY, "a.go": USER})

    def broken_lines(self, name, text, output):
        for number, line in enumerate(text.splitlines(), 1):
            code, _, guard = line.partition("//")
            if re.match("gcassert:|inlens:", guard) and (code or "cost" in guard):
                place = f"{name}:{number if code else number + 1}:"
                if is_broken(guard, "\n".join(r for r in output.splitlines() if place in r)):
                    yield name, number if code else number + 1

    def test_every_guard_is_decided_as_by_the_compiler(self):
        output = self.go("build", "-gcflags=-m=2", "./...").stderr
        expected = {
            *self.broken_lines("a.go", USER, output),
            *self.broken_lines("c.go", LIBRARY, output),
        }
        self.assertEqual(len(expected), 7)
        done = self.inlens("check", "--strict", "--format=json", "./...")
        findings = json.loads(done.stdout)["findings"]
        self.assertEqual({f["code"] for f in findings}, {"guard"})
        self.assertEqual({(f["path"].rpartition("/")[2], f["line"]) for f in findings}, expected)
        self.expect(done, 1, "&c.Handle{} is on the heap")

    def test_a_call_to_a_guarded_function_beside_cgo(self):
        caller = "func F(h *c.Handle) {\n\tdefer print()\n\th.Size()\n}\n"
        self.write({"a.go": f'package m\n\nimport "m/c"\n\n{caller}'})
        self.expect(self.inlens("check", "--strict"), 0)
        self.expect(
            self.inlens("check", "--strict", "--engine=native"), 1, "a.go:7:4: the callee's"
        )
        self.expect(self.inlens("check", "--strict", GOFLAGS="-gcflags=-l", folder="c"), 1)
        self.write(
            {"c/c.go": LIBRARY.replace("{ return int(h.n) }", "{ defer print(); return 1 }")}
        )
        self.expect(self.inlens("check"), 1, "does not inline the call to Size")

    def test_an_importer_gets_the_remarks_and_errors_of_the_compiler(self):
        (remark,) = re.findall("cannot inline Costly.*", self.go("build", "-gcflags=-m=2").stderr)
        self.expect(self.inlens("inline", "--format=gc"), 0, remark)
        self.write({"a.go": 'package m\n\nimport "m/c"\n\nvar S string = c.Two\n'})
        self.expect(self.inlens("check"), 1, "a.go:5:16: cannot use c.Two")

    def test_the_editor_gets_the_answer_for_an_importer(self):
        path = self.root / "a.go"
        with Server([INLENS], self.root, None, self.environment()) as server:
            server.open(path, USER)
            found = server.diagnostics(path, lambda items: any(d["code"] == "guard" for d in items))
        self.assertNotIn("guard-unchecked", [d["code"] for d in found])

    def test_without_an_answer_cgo_is_named_and_nothing_passes(self):
        for options, variables in ((["--engine=native"], {}), ([], {"CC": "false"})):
            done = self.inlens("check", "--strict", *options, **variables)
            self.expect(
                done, 1, "Handle, whose declaration needs cgo", "four, whose declaration needs cgo"
            )
            self.assertNotIn("an error", done.stdout)

    def test_with_cgo_off_a_missing_name_says_so(self):
        self.variables["CGO_ENABLED"] = "0"
        self.expect(self.inlens("check"), 1, "need cgo, which is off")
        self.write({"c/plain.go": "package c\n\nvar _, _ = One, None\n"})
        hint = "; c.go declares it, but cgo is off"
        self.expect(
            self.inlens("check", "./..."),
            1,
            f"undefined: One{hint}",
            f"undefined: c.Two{hint}",
            "undefined: None\n",
        )


if __name__ == "__main__":
    main()
