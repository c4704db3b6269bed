// The linker escapes the dot in this package's path.
package sub

func Repeat[T any](values []T) []T {
	all := make([]T, 0, 1)
	for _, value := range values {
		all = append(all, value) // heap: append outgrows the room that all is made with
	}
	return all
}

func Twice(values []int) func(func([]int) bool) {
	return func(yield func([]int) bool) {
		_ = yield(values) && yield(values)
	}
}
