// Package calls has what callers learn from their callees.
package calls

type cell struct {
	n int
	p *int
}

var sink any

//go:noinline
func identity(p *int) *int { return p }
//= 15: leaking param: p to result ~r0 level=0

//go:noinline
func keepsContent(p **int) { sink = *p }
//= 19: leaking param content: p

//go:noinline
func writes(b []byte) { b[0] = 1 }
//= 13: b does not escape

//go:noinline
func reads(b []byte) byte { return b[0] }
//= 12: b does not escape

func summaries(s string) int {
	//= 16: s does not escape
	returned, kept := 1, 2
	//= 12: moved to heap: kept
	holder := &kept
	keepsContent(&holder)
	writes([]byte(s))
	//= 16: ([]byte)(s) does not escape
	reads([]byte(s))
	//= 15: ([]byte)(s) does not escape
	//= 15: zero-copy string->[]byte conversion
	return *identity(&returned)
}

func variadic(values ...*int) *int { return values[0] }
//= 15: leaking param: values to result ~r0 level=1

func spread() {
	x, y := 1, 2
	//= 2: moved to heap: x
	sink = variadic(&x)
	//= 17: ... argument does not escape
	_ = variadic(&y)
	//= 14: ... argument does not escape
}

func dynamic(f func(*int), i interface{ M(*int) }) {
	//= 14: f does not escape
	//= 28: leaking param: i
	x, y := 1, 2
	//= 2: moved to heap: x
	//= 5: moved to heap: y
	f(&x)
	i.M(&y)
}

func throughVariable() {
	x := 1
	f := identity
	_ = f(&x)
}

// The mention alone puts both in one group, where a result counts as the heap.
//
//go:noinline
func mentions(p *int) *int {
	//= 15: leaking param: p to result ~r0 level=0
	sink = mentioned
	return p
}

func mentioned() int {
	x := 1
	//= 2: moved to heap: x
	return *mentions(&x)
}

//go:noinline
func even(p *int, n int) *int {
	//= 11: leaking param: p
	if n == 0 {
		return p
	}
	return odd(p, n-1)
}

//go:noinline
func odd(p *int, n int) *int {
	//= 10: leaking param: p
	return even(p, n-1)
}

func deepest(c *cell, n int) int {
	//= 14: c does not escape
	if n == 0 {
		return c.n
	}
	local := cell{n: n}
	return deepest(&local, n-1)
}

type plainNumber int
type boxedNumber[T any] struct{ n T }
type withNumber struct {
	plainNumber
	p *int
}

func (n plainNumber) twice() int { return int(2 * n) }
func (b boxedNumber[T]) skip()   {}

// Nothing is recorded about a receiver without pointers, so what stands in for it escapes.
func AdaptedReceivers(outer withNumber) int {
	//= 23: leaking param: outer
	n, plain, pointing := plainNumber(1), boxedNumber[int]{}, boxedNumber[*int]{}
	//= 2: moved to heap: n
	//= 5: moved to heap: plain
	(*boxedNumber[int]).skip(&plain)
	(*boxedNumber[*int]).skip(&pointing)
	return (*plainNumber).twice(&n) + withNumber.twice(outer)
}
