// What the versions of Go decide or name differently.
package versions

import (
	"iter"
	"slices"

	"cases/versions/yaml.v3"
)

var sink int

//go:noinline
func opaque(int) {}
//= 6: cannot inline opaque: marked go:noinline

func adder(n int) func(int) int {
	//= 6: can inline adder with cost 17
	return func(x int) int { return func() int { return x + n }() }
	//= [1.25 1.26] 9: can inline Copies.adder.func2 with cost 22
	//= [1.25 1.26] 9: can inline Copies.adder.func4 with cost 22
	//= [1.25 1.26] 9: can inline CopiesInLiteral.func1.adder.1 with cost 22
	//= [1.25 1.26] 9: can inline InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.adder.func4 with cost 22
	//= [1.25 1.26] 9: can inline InRangeBodies.adder.func6 with cost 22
	//= [1.27] 9: can inline adder.1 with cost 22
	//= 9: can inline adder.func1 with cost 22
	//= [1.25 1.26] 9: can inline init.adder.func2 with cost 22
	//= [1.25 1.26] 34: can inline Copies.Copies.adder.func2.func3 with cost 4
	//= [1.25 1.26] 34: can inline Copies.Copies.adder.func4.func5 with cost 4
	//= [1.25 1.26] 34: can inline Copies.adder.func2.1 with cost 4
	//= [1.25 1.26] 34: can inline Copies.adder.func4.1 with cost 4
	//= [1.25 1.26] 34: can inline CopiesInLiteral.func1.CopiesInLiteral.func1.adder.1.2 with cost 4
	//= [1.25 1.26] 34: can inline CopiesInLiteral.func1.adder.1.1 with cost 4
	//= [1.25 1.26] 34: can inline InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.adder.func4.func5 with cost 4
	//= [1.25 1.26] 34: can inline InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.adder.func4.1 with cost 4
	//= [1.25 1.26] 34: can inline InRangeBodies.InRangeBodies.adder.func6.func7 with cost 4
	//= [1.25 1.26] 34: can inline InRangeBodies.adder.func6.1 with cost 4
	//= [1.27] 34: can inline adder.1.1 with cost 4
	//= 34: can inline adder.func1.1 with cost 4
	//= [1.27] 34: can inline adder.func1.func1 with cost 4
	//= [1.25 1.26] 34: can inline init.adder.func2.1 with cost 4
	//= [1.25 1.26] 34: can inline init.init.adder.func2.func3 with cost 4
	//= 61: inlining call to adder.func1.1
}

func closer() func() {
	//= 6: can inline closer with cost 17
	return func() { defer opaque(sink) }
	//= [1.25 1.26] 9: cannot inline Copies.closer.func8: unhandled op DEFER
	//= [1.25 1.26] 9: cannot inline CopiesInLiteral.func1.closer.3: unhandled op DEFER
	//= [1.27] 9: cannot inline closer.1#inlined#: unhandled op DEFER
	//= [1.27] 9: cannot inline closer.func1#inlined#: unhandled op DEFER
	//= 9: cannot inline closer.func1: unhandled op DEFER
	//= 18: can inline closer.func1.deferwrap1 with cost 60
}

func both(n int) (func() int, func() int) {
	//= 6: can inline both with cost 33
	return func() int { return n }, func() int { return -n }
	//= 9: can inline both.func1 with cost 2
	//= 34: can inline both.func2 with cost 3
}

func second(n int) func() int {
	//= 6: can inline second with cost 35
	_ = func() {}
	//= 6: can inline second.func1 with cost 0
	return func() int { return n }
	//= [1.25 1.26] 9: can inline Copies.second.func7 with cost 2
	//= 9: can inline second.func2 with cost 2
}

func Copies() {
	//= 6: cannot inline Copies: function too complex: cost 463 exceeds budget 80
	own := func() int { return 1 }
	//= 9: can inline Copies.func1 with cost 2
	sink = adder(1)(2) + adder(3)(own()) + second(4)()
	//= 14: inlining call to adder
	//= [1.25 1.26] 17: inlining call to Copies.Copies.adder.func2.func3
	//= [1.25 1.26] 17: inlining call to Copies.adder.func2
	//= [1.27] 17: inlining call to adder.func1
	//= [1.27] 17: inlining call to adder.func1.func1
	//= 28: inlining call to adder
	//= [1.25 1.26] 31: inlining call to Copies.Copies.adder.func4.func5
	//= [1.25 1.26] 31: inlining call to Copies.adder.func4
	//= [1.27] 31: inlining call to adder.func1
	//= [1.27] 31: inlining call to adder.func1.func1
	//= 35: inlining call to Copies.func1
	//= 47: inlining call to second
	//= [1.25 1.26] 50: inlining call to Copies.second.func7
	//= [1.27] 50: inlining call to second.func2
	closer()()
	//= 8: inlining call to closer
	sink = yaml.Counter(5)()
	//= 21: inlining call to yaml.Counter
	//= [1.25 1.26] 24: inlining call to Copies.Counter.func9
	//= [1.27] 24: inlining call to Counter.func1
}

func CopiesInLiteral() func() {
	//= 6: can inline CopiesInLiteral with cost 17
	return func() {
		//= 9: can inline CopiesInLiteral.func1 with cost 168
		sink = adder(1)(2)
		//= 15: inlining call to adder
		//= [1.25 1.26] 18: inlining call to CopiesInLiteral.func1.CopiesInLiteral.func1.adder.1.2
		//= [1.25 1.26] 18: inlining call to CopiesInLiteral.func1.adder.1
		//= [1.27] 18: inlining call to adder.1
		//= [1.27] 18: inlining call to adder.1.1
		closer()()
		//= 9: inlining call to closer
	}
}

var Initial = adder(1)(func() int { return 2 }())
//= 20: inlining call to adder
//= [1.27] 23: inlining call to adder.func1
//= [1.27] 23: inlining call to adder.func1.func1
//= [1.25 1.26] 23: inlining call to init.adder.func2
//= [1.25 1.26] 23: inlining call to init.init.adder.func2.func3
//= 24: can inline init.func1 with cost 2
//= 47: inlining call to init.func1

func pairs(yield func(int) bool) { _ = yield(1) && yield(2) }
//= 6: can inline pairs with cost 43

func total(values iter.Seq[int]) (sum int) {
	//= 6: can inline total with cost 56
	for v := range values {
		//= [1.25 1.26] 2: can inline InRangeBodies.InRangeBodies.func2.total-range3 with cost 23
		//= [1.25 1.26] 2: can inline InRangeBodies.func2.total-range1 with cost 23
		//= 2: can inline total-range1 with cost 23
		sum += v
	}
	return
}

func InRangeBodies(s []int) {
	//= 6: cannot inline InRangeBodies: function too complex: cost 164 exceeds budget 80
	for v := range pairs {
		//= 2: cannot inline InRangeBodies-range1: unhandled op GO
		//= 2: inlining call to pairs
		sink = func() int { return v }()
		//= [1.27] 10: can inline InRangeBodies-range1.1 with cost 2
		//= [1.25 1.26] 10: can inline InRangeBodies.func1 with cost 2
		//= [1.27] 33: inlining call to InRangeBodies-range1.1
		//= [1.25 1.26] 33: inlining call to InRangeBodies.func1
		go opaque(v)
		//= [1.27] 3: can inline InRangeBodies-range1.gowrap1 with cost 60
		//= [1.25 1.26] 3: can inline InRangeBodies.gowrap1 with cost 60
		for w := range slices.Values(s) {
			//= [1.27] 3: can inline InRangeBodies-range1-range1 with cost 106
			//= [1.25 1.26] 3: can inline InRangeBodies-range2 with cost 106
			//= [1.27] 3: inlining call to InRangeBodies-range1-range1
			//= [1.25 1.26] 3: inlining call to InRangeBodies-range2
			//= [1.25 1.26] 3: inlining call to InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.adder.func4.func5
			//= [1.25 1.26] 3: inlining call to InRangeBodies.InRangeBodies.Values[go.shape.[]int,go.shape.int].func3.InRangeBodies-range2.adder.func4
			//= [1.25 1.26] 3: inlining call to InRangeBodies.Values[go.shape.[]int,go.shape.int].func3
			//= 3: inlining call to adder
			//= [1.27] 3: inlining call to adder.1
			//= [1.27] 3: inlining call to adder.1.1
			//= [1.27] 3: inlining call to slices.Values[go.shape.[]int,go.shape.int].1
			//= 31: inlining call to slices.Values[go.shape.[]int,go.shape.int]
			sink = adder(v)(w)
			//= 16: inlining call to adder
			//= [1.25 1.26] 19: inlining call to InRangeBodies.InRangeBodies.adder.func6.func7
			//= [1.25 1.26] 19: inlining call to InRangeBodies.adder.func6
			//= [1.27] 19: inlining call to adder.1
			//= [1.27] 19: inlining call to adder.1.1
		}
	}
	sink = func() int { return total(pairs) }()
	//= [1.27] 9: can inline InRangeBodies.func1 with cost 60
	//= [1.25 1.26] 9: can inline InRangeBodies.func2 with cost 60
	//= [1.25 1.26] 34: inlining call to InRangeBodies.func2.total-range1
	//= 34: inlining call to pairs
	//= 34: inlining call to total
	//= [1.27] 34: inlining call to total-range1
	//= [1.25 1.26] 43: inlining call to InRangeBodies.InRangeBodies.func2.total-range3
	//= [1.27] 43: inlining call to InRangeBodies.func1
	//= [1.25 1.26] 43: inlining call to InRangeBodies.func2
	//= 43: inlining call to pairs
	//= 43: inlining call to total
	//= [1.27] 43: inlining call to total-range1
}
