//go:build go1.26

// Go 1.26's new takes any expression, and a shadowed make takes plain values.
package new_expr

func Kept(n int) *int { return new(n*2 + 1) }
//= [1.26 1.27] 35: moved to heap: .autotmp

func Local(s string) int { return *new(len(s)) }
//= [1.26 1.27] 12: s does not escape

func Shadowed() int {
	make := func(a, b int) int { return a - b }
	return make(9, 4)
}
