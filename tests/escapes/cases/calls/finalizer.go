package calls

import "runtime"

//go:noinline
func finalized(c *cell, n int) {
	//= 16: leaking param: c
	runtime.SetFinalizer(c, func(*cell) { println(n) })
	//= 26: func literal escapes to heap
}
