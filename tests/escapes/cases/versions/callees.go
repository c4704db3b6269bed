// What the versions of Go decide differently.
package versions

var kept *int

//go:noinline
func reads(p *int) *int { *p++; return nil }
//= 12: p does not escape

//go:noinline
func returns(p *int) *int { return p }
//= 14: leaking param: p to result ~r0 level=0

//go:noinline
func keeps(p *int) *int { kept = p; return nil }
//= 12: leaking param: p

type tree struct{ left, right *tree }

func Recursive(root *tree) int {
	//= [1.25 1.26] 16: leaking param: root
	//= [1.27] 16: root does not escape
	count := 0
	//= [1.25 1.26] 2: moved to heap: count
	var visit func(*tree, *int)
	visit = func(t *tree, n *int) {
		//= 10: func literal does not escape
		//= [1.25 1.26] 15: leaking param content: t
		//= [1.27] 15: t does not escape
		//= [1.25 1.26] 24: leaking param: n
		//= [1.27] 24: n does not escape
		if t != nil {
			*n++
			visit(t.left, n)
			visit(t.right, n)
		}
	}
	visit(root, &count)
	return count
}

func Several(choice int, p, q, r *int) *int {
	//= [1.25 1.26] 26: leaking param: p
	//= [1.27] 26: p does not escape
	//= [1.25 1.26] 29: leaking param: q
	//= [1.27] 29: leaking param: q to result ~r0 level=0
	//= [1.25 1.26] 32: leaking param: r
	//= [1.27] 32: r does not escape
	harmless := reads
	if choice > 0 {
		harmless = func(*int) *int { return nil }
		//= 14: func literal does not escape
	}
	harmless(p)
	mixed := reads
	if choice > 1 {
		mixed = returns
		harmless = nil
	}
	worst := mixed
	worst(r)
	return mixed(q)
}

func OneKeeps(choice bool) {
	x := 1
	//= 2: moved to heap: x
	f := reads
	if choice {
		f = keeps
	}
	f(&x)
}

func InLoop(choice bool) {
	var last *int
	f := reads
	if choice {
		f = returns
	}
	for i := range 3 {
		x, y := i, i
		//= 3: moved to heap: x
		//= [1.25 1.26] 6: moved to heap: y
		last = f(&x)
		f(&y)
	}
	_ = *last
}

func AssignedInLiteral(p *int, run func(func())) {
	//= [1.25 1.26] 24: leaking param: p
	//= [1.27] 24: p does not escape
	//= 32: run does not escape
	var f func(*int) *int
	//= 6: moved to heap: f
	run(func() { f = reads })
	//= 6: func literal escapes to heap
	f(p)
}

type handler func(*int) *int

func NotFollowed(a, b, c, d, e, g *int, param func(*int) *int, v any) {
	//= 18: leaking param: a
	//= 21: leaking param: b
	//= 24: leaking param: c
	//= 27: leaking param: d
	//= 30: leaking param: e
	//= 33: leaking param: g
	//= 41: param does not escape
	//= 64: v does not escape
	var converted handler
	converted = reads
	converted(a)

	var paired func(*int) *int
	paired, _ = reads, 0
	paired(b)

	var addressed func(*int) *int
	addressed = reads
	_ = &addressed
	addressed(c)

	param = reads
	param(d)

	switch asserted := v.(type) {
	case func(*int) *int:
		asserted = reads
		asserted(e)
	}

	var never func(*int) *int
	never(g)
}

func chosen() (f func(*int) *int) {
	f = reads
	return
}

func ThroughResult(p *int) { chosen()(p) }
//= [1.25 1.26] 20: leaking param: p
//= [1.27] 20: p does not escape

//go:noinline
func (t *tree) size() int { return 1 }
//= 7: t does not escape

func Method(t *tree) int {
	//= [1.25 1.26] 13: leaking param: t
	//= [1.27] 13: t does not escape
	var f func(*tree) int
	f = (*tree).size
	return f(t)
}

// Once its only call is inlined, the literal itself is analysed without knowing its variables.
func Removed() {
	func() {
		n, x := 4, 0
		//= [1.27] 6: moved to heap: x
		var boxed any = n
		//= 19: n does not escape
		_ = make([]byte, n<<20)
		//= 11: make([]byte, n << uint(20)) does not escape
		f := reads
		f(&x)
		println(boxed == nil)
	}()
	//= 3: 4 does not escape
	//= 3: make([]byte, n << uint(20)) does not escape
}
