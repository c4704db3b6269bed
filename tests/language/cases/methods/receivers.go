// Method expressions that take another receiver than the method, and a global that `go` copies.
package methods

type Count int

//go:noinline
func (c Count) Get() int { return int(c) }

type Slot[T any] struct{ value T }

func (s Slot[T]) Get() T { return s.value }

func ThroughPointer() int {
	var c Count
	return (*Count).Get(&c)
}

func ThroughInstances() (int, *int) {
	var plain Slot[int]
	var pointer Slot[*int]
	return (*Slot[int]).Get(&plain), (*Slot[*int]).Get(&pointer)
}

var table [40]int

func consume([40]int) {}

func Started() { go consume(table) }
