package misplaced

//go:noinline // error: misplaced compiler directive
type T int

//go:build linux // error: misplaced compiler directive
func F() {}
