"""Seeded random functions, of which many just miss allocating."""

import random

PRELUDE = """package main

import (
	"bytes"
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

type pair struct {
	name string
	n    int
}

type counter struct{ n int }
type adder interface{ add(int) int }

func (c *counter) add(n int) int { c.n += n; return c.n }
func (p pair) add(n int) int     { return p.n + n }

func (c *counter) each(yield func(int) bool) {
	for i := 0; i < 3 && yield(c.n+i); i++ {
	}
}

//go:noinline
func (c *counter) slowly(yield func(int) bool) { c.each(yield) }

//go:noinline
func apply(f func(int) int, n int) int { return f(n) }

//go:noinline
func twice(f func(int) int, n int) int { return apply(func(m int) int { return f(f(m)) }, n) }

//go:noinline
func look(p *int) int { return *p }

//go:noinline
func keep(p *int) int { kept = p; return 1 }

//go:noinline
func peek(v any) int {
	if v == nil {
		return 0
	}
	return 1
}

//go:noinline
func identity[T any](v T) T { return v }

//go:noinline
func store[T any](v T) { boxed = v }

func sum(ns ...int) (total int) {
	for _, n := range ns {
		total += n
	}
	return total
}

func fresh(n int) *counter { return &counter{n} }
func double(n int) int     { return 2 * n }
func leak(n int) int       { return keep(&n) }
func giveUp(n int)         { panic("at " + strconv.Itoa(n)) }

func maybe(n int, allocate bool) int {
	if allocate {
		kept = new(int)
	}
	return n
}

//go:noinline
func unless(n int, quiet bool) int {
	if quiet {
		return n
	}
	return leak(n)
}

//go:noinline
func (c *counter) when(loud, quiet bool) int {
	if !loud || quiet {
		return c.n
	}
	return maybe(c.n, loud)
}

//go:noinline
func jumps(quiet bool) int {
	if quiet {
		goto late
	}
	if quiet {
		return 0
	}
late:
	return leak(1)
}

//go:noinline
func flips(n int, quiet bool) int {
	quiet = quiet && n < 0
	if quiet {
		return n
	}
	return leak(n)
}

var (
	kept    *int
	boxed   any
	text    string
	list    []int
	later   func(int) int
	table   = map[string]int{"a": 1}
	pairs   = map[pair]int{}
	numbers = []int{300, 100, 200}
	tally   atomic.Int64
	errOdd  = errors.New("odd")

	_, _, _, _, _ = bytes.Equal, slices.Max[[]int], sort.Search, strings.Cut, unicode.IsSpace
	_             = utf8.RuneLen
)
"""

# Each sees n int, s string, b []byte, and adds to r. {f} is an earlier function, {x} an expression.
CLOSE_CALLS = """
x := {x}; r += look(&x)
c := fresh({x}); r += c.add(1)
var a adder = &counter{n}; r += a.add({x})
var a adder = pair{s, n}; r += a.add({x})
r += peek({x}) + peek(s)
r += apply(double, {x})
r += apply(func(m int) int { return m + n }, {x})
r += twice(func(m int) int { r++; return m }, {x})
var c counter; r += twice(c.add, {x})
r += apply(func(m int) int { return {f}(m, s, b) }, n)
c := counter{n}; for v := range c.each { r += v }
c := counter{n}; for v := range c.slowly { r += v + {x} }
for v := range slices.Values(numbers) { if v == n { return r } }
r += table[string(b)]
r += pairs[pair{string(b), {x}}]
k := string(b); r += table[k]
k := string(b); if v, ok := table[k]; ok { r += v }
delete(table, string(b))
switch string(b) { case "x", "y": r++ }
if string(b) == s { r++ }
r += len([]rune(s)) + len(string(b))
for _, c := range []byte(s) { r += int(c) }
w := make([]int, 64); w[n&63] = {x}; r += w[1]
w := []int{n, {x}}; r += sum(w...) + sum(1, n)
m := map[int]int{1: n, 2: {x}}; r += m[n]
boxed = n > 0
boxed = byte({x})
boxed = "constant"
boxed = struct{}{}
later = func(m int) int { return m }
defer func() { r++ }()
defer double({x})
r += identity({x}) + len(identity(s))
store(kept)
r += maybe({x}, false)
r += unless({x}, true)
var c counter; f := c.when; r += f(true, true) + c.when(false, n > 0)
if boxed == any(n+1000) { r++ }
boxed = [1]*int{kept}
r += strings.IndexByte(s, 'z') + len(strings.TrimSpace(s)) + bytes.Count(b, b[:0])
r += strings.IndexFunc(s, unicode.IsSpace) + utf8.RuneCountInString(s)
r += sort.Search(n, func(i int) bool { return i*i > n })
slices.SortFunc(numbers, func(a, b int) int { return a - b })
r += int(tally.Add(1))
r += len(string(rune({x})))
r += {f}(n, s, b)
if n < 0 { panic("negative: " + s) }
if n < 0 { giveUp({x}) }
""".strip().splitlines()

ALLOCATING = """
x := {x}; r += keep(&x)
boxed = fresh({x})
boxed = n + 1000
store(n + 1000)
store(s)
for _, boxed = range numbers { r++ }
r += apply(leak, {x})
r += twice(func(m int) int { return keep(&m) }, n)
f := double; if n > 0 { f = leak }; r += apply(f, n)
c := counter{n}; for v := range c.slowly { r += leak(v) }
later = func(m int) int { return m + n }
t := s; t += s; r += len(t)
t := s + s; r += len(t)
text = string(b)
k := string(b); r += table[k] + len(identity(k))
k := string(b); b[0]++; r += table[k]; b[0]--
delete(pairs, pair{string(b), 1})
switch string(b) { case s, text: r++ }
w := make([]int, n); r += len(w) + sum(w...)
var w []int; for i := range n { w = append(w, i) }; r += sum(w...)
m := map[int]int{}; for i := range n { m[i]++ }; r += len(m)
m := make(map[int]int, n); r += m[1]
var big [1 << 15]int; big[n&7] = n; r += look(&big[1])
r += peek([200]int{n})
r += cap(make(chan int, 1))
for range 2 { defer func() { r++ }() }
r += maybe(n, true)
r += unless(n, false) + unless(n, true)
var c counter; f := c.when; r += f(true, false)
r += jumps(true)
r += flips(n, true)
w := []byte(s); clear(w); r += int(w[0])
r += len(strings.Fields(s)) + len(strconv.Itoa(n + 1000))
var sb strings.Builder; sb.WriteString(s); r += sb.Len()
""".strip().splitlines()

AROUND = ["{ %s }", "{ %s }", "if n > 1 { %s }", "for range 2 { %s }", "switch { default: %s }"]
AROUND += ["if n < 0 { %s; panic(errOdd) }", "func() int { %s; return 0 }()"]
EXPRESSIONS = ["n", "r", "n + 999", "len(s)", "double(n)", "7", "look(&n)"]


def statement(chance: random.Random, earlier: list[str]) -> str:
    pool = ALLOCATING if chance.random() < 0.15 else CLOSE_CALLS
    text = chance.choice([line for line in pool if earlier or "{f}" not in line])
    text = text.replace("{x}", chance.choice(EXPRESSIONS))
    return chance.choice(AROUND) % text.replace("{f}", chance.choice(earlier or [""]))


def program(seed: int, count: int) -> tuple[str, list[str]]:
    """The source of a package, and the names of its random functions."""
    chance = random.Random(seed)
    source = PRELUDE
    names: list[str] = []
    for index in range(count):
        body = "\n\t".join(statement(chance, names[:40]) for _ in range(chance.randint(1, 3)))
        pragma = chance.choice(["", "//go:noinline\n"])
        names.append(f"Random{index}")
        signature = f"func {names[-1]}(n int, s string, b []byte) (r int)"
        source += f"\n{pragma}{signature} {{\n\t{body}\n\treturn r\n}}\n"
    return source, names
