// go 1.26, toolchain 1.27
package inference_everywhere

func same[T any](x T) T { return x }

type Step func(int) int

type Inner struct{ Run Step }

type Outer struct{ Inner }

// The compiler infers here whatever the language version is.
func assigned[F ~func(int) int](steps chan Step) {
	_ = []Step{same}
	_ = map[string]Step{"same": same}
	_ = Inner{same}
	_ = Inner{Run: same}
	_ = Step(same)
	steps <- same
	var _ F = same

	_ = []func(int) string{same} // error: does not match
	_ = []any{same}              // error: cannot use generic function same without instantiation
	_ = any(same)                // error: cannot use generic function same without instantiation
}

var _ = Outer{Run: nil} // error: use of promoted field Inner.Run in struct literal of type Outer requires go1.27

func (Inner) Each[T any]() {} // error: generic method requires go1.27 or later

func loops(all func(func(...int) bool)) {
	for range all { // error: cannot be variadic
	}
}
