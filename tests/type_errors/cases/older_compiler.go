package older_compiler

func same[T any](x T) T { return x }

type Step func(int) int

type Inner struct{ Run Step }

type Outer struct{ Inner }

func assigned(steps chan Step) {
	_ = []Step{same}     // error: cannot use generic function same without instantiation
	_ = Inner{Run: same} // error: cannot use generic function same without instantiation
	_ = Step(same)       // error: cannot use generic function same without instantiation
	steps <- same        // error: cannot use generic function same without instantiation
	_ = Outer{Run: nil}  // error: unknown field Run in struct literal of type Outer
}
