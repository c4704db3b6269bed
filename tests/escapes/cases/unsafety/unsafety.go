// Package unsafety has pointers in disguise, and functions without bodies.
package unsafety

import (
	"hash/maphash"
	"reflect"
	"unsafe"
)

func assembly(p *int, address uintptr)
//= 15: leaking param: p
//= 23: assuming address is unsafe uintptr

func blank(_ *int)
//= 12: leaking param: ~p0

func unnamed(*int)

//go:noescape
func vouched(p *int, b []byte)
//= 14: p does not escape
//= 22: b does not escape

//go:uintptrescapes
func keeps(address uintptr, more ...uintptr) {}
//= 12: marking address as escaping uintptr

func callers(s string) {
	//= 14: s does not escape
	kept, spared, alive, first, second := 1, 2, 3, 4, 5
	//= 2: moved to heap: kept
	//= 23: moved to heap: first
	//= 30: moved to heap: second
	assembly(&kept, uintptr(unsafe.Pointer(&alive)))
	vouched(&spared, []byte(s))
	//= 26: ([]byte)(s) does not escape
	keeps(uintptr(unsafe.Pointer(&first)), uintptr(unsafe.Pointer(&second)))
	//= 7: ... argument escapes to heap
}

func arithmetic(p, q *int) (unsafe.Pointer, unsafe.Pointer) {
	//= 17: leaking param: p to result ~r0 level=0
	//= 20: q does not escape
	hidden := uintptr(unsafe.Pointer(q))
	return unsafe.Pointer(uintptr(unsafe.Pointer(p))&^7 + 8), unsafe.Pointer(hidden)
}

func builtins(p *byte, b []byte) (string, *byte) {
	//= 15: leaking param: p to result ~r0 level=0
	//= 24: leaking param: b to result ~r1 level=0
	return unsafe.String(p, 1), unsafe.SliceData(b)
}

func headers(read, written *reflect.SliceHeader, p *int) unsafe.Pointer {
	//= 14: leaking param: read to result ~r0 level=1
	//= 20: written does not escape
	//= 50: leaking param: p
	written.Data = uintptr(unsafe.Pointer(p))
	return unsafe.Pointer(read.Data)
}

//go:noinline
func keepsContent(p unsafe.Pointer) { sink = *(**int)(p) }
//= 19: leaking param content: p

var sink *int

type mixed struct {
	number  int
	pointer *int
}

func addressOfNumber(p *int) {
	//= 22: p does not escape
	m := mixed{pointer: p}
	keepsContent(unsafe.Pointer(&m.number))
}

func hashes(seed maphash.Seed, text string, p *int) uint64 {
	//= 32: text does not escape
	//= 45: leaking param: p
	return maphash.Comparable(seed, text) + maphash.Comparable(seed, p)
}
