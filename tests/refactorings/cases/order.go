package cases

import "math"

func init() { show("init of order") }

func pair() (int, int) { return next("left"), next("right") }

func subtract(a, b int) int { return a - b }

func reversed(a, b int) int { return b*100 + a }

func twice(n int) int { return n + n }

func half(x float64) float64 { return x / 2 }

func third(n int) int { return n / 3.0 }

func ignore(a int, unused int, rest ...int) int { return a + len(rest) }

func either(ok bool, n int) bool { return ok && n > 0 }

func xOf(p *point) int { return p.X }

func boxed(value any) any { return value }

func one() float64 { return 1 }

func bump(n int) int {
	n++
	next("bump")
	return n
}

func arguments() {
	show(subtract(next("a"), next("b")), reversed(next("c"), next("d")))
	show(twice(next("e")), 10-subtract(5, 3), half(3), third(7), one()/2)
	show(subtract(pair()))
	spare := 4
	ignore(1, spare)
	ignore(next("f"), next("g"), 1, 2)
	show(ignore(2 /* kept */, 3 /* dropped */, []int{1}...))
	show(either(false, next("h")), boxed(1), boxed(int8(2)))
	show(counter > 1000 && subtract(next("never"), next("nor this")) > 0)
	show(subtract(subtract(9, 1), subtract(4, 3)))
	n := 1
	show(bump(n), n)
	defer show(reversed(
		next("i"), // runs first
		next("j"), // runs second
	))
	next("last")
}

func reads() {
	p := &point{X: 1}
	before := p.X
	p.move(2)
	show(before, p.X)
	show(p.X, p.move(3))
	show(xOf(p), p.move(4))
	total := p.X + 1
	show(p.X+1, total)
	p.X = 0
	show(p.X + 1)
	var missing *point
	if missing != nil && missing.X > 0 {
		show("never")
	} else if next("else") > 0 {
		show("taken")
	} else {
		show("not taken")
	}
	made := next("made")
	for i := 0; i < 2 && next("condition") > 0; i++ {
		show(made, i*2, i*2)
	}
	value := point{X: 5}
	copied := value
	value.move(1)
	show(copied.sum(), value.scaled(2, "").sum(), value.X)
	outer := labelled{point: value}
	outer.move(next("embedded"))
	show(outer.sum())
}

func types() {
	const width = 3
	shift := uint(width)
	var wide int64 = 1 << shift
	var ratio float64 = 7
	count := 7
	show(wide, ratio/2, count/2, count/2*2.0, width*1.5)
	nan := math.NaN()
	if nan < 1 || !(count > 3) && ratio != 0 {
		show("ordered")
	} else {
		show("unordered") // NaN
	}
	table := map[string]int{"a\tb": 1, `c"d`: 2}
	found, ok := table["a\tb"]
	alias := table
	alias["e"] = 3
	show(found, ok, len(table))
	list := []*point{{X: 1}, {}}
	list[1].move(2)
	show(list[0].X, list[1].X)
	switch color(count % 3) {
	case green:
		show("green")
	}
	for _, s := range []shape{square{2}, &circle{}} {
		switch s := s.(type) {
		case square:
			show(s.area())
		}
	}
}
