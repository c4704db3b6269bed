// A small program with nested inlining and a generic function of two shapes.
package main

var sink []int

func leaf(n int) { sink = append(sink, n) }

func middle(n int) { leaf(n + 1) }

//go:noinline
func First[T any](s []T) T { return s[0] }

//go:noinline
func work(n int) {
	middle(n)
	middle(2 * n)
}

func main() {
	work(First([]int{len(sink)}))
	println(First([]string{"done"}))
}
