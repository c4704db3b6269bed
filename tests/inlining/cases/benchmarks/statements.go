package benchmarks

import "testing"

func single(yield func(int) bool) { yield(1) }
//= 6: can inline single with cost 20

// The statements that a loop over a function becomes are kept alive, but not its body.
func OverFunction(b *testing.B) {
	//= [1.25] 6: cannot inline OverFunction: function too complex: cost 136 exceeds budget 80
	//= [1.26 1.27] 6: cannot inline OverFunction: function too complex: cost 166 exceeds budget 80
	for b.Loop() {
		//= 12: inlining call to testing.(*B).Loop
		for v := range single {
			//= 3: can inline OverFunction-range1 with cost 28
			//= [1.26 1.27] 3: inlining call to single
			total += v + one()
			//= 20: inlining call to one
		}
	}
}

func LeavesEarly(b *testing.B) int {
	//= [1.25] 6: cannot inline LeavesEarly: function too complex: cost 147 exceeds budget 80
	//= [1.26 1.27] 6: cannot inline LeavesEarly: function too complex: cost 182 exceeds budget 80
	for b.Loop() {
		//= 12: inlining call to testing.(*B).Loop
		for v := range single {
			//= 3: can inline LeavesEarly-range1 with cost 94
			//= [1.26 1.27] 3: inlining call to single
			for w := range single {
				//= [1.27] 4: can inline LeavesEarly-range1-range1 with cost 35
				//= [1.25 1.26] 4: can inline LeavesEarly-range2 with cost 35
				//= [1.27] 4: inlining call to LeavesEarly-range1-range1
				//= [1.25 1.26] 4: inlining call to LeavesEarly-range2
				//= 4: inlining call to single
				if v > w {
					return v
				}
			}
		}
	}
	return 0
}

func Clauses(b *testing.B, c chan int, v any) {
	//= 6: cannot inline Clauses: unhandled op DEFER
	for i := one(); b.Loop(); i += one() {
		//= 14: inlining call to one
		//= 24: inlining call to testing.(*B).Loop
		//= 36: inlining call to one
		select {
		case c <- one():
			//= [1.26 1.27] 16: inlining call to one
		case n := <-c:
			none(n, i)
			//= [1.26 1.27] 8: inlining call to none
		}
		switch n := v.(type) {
		case int:
			none(n)
			//= [1.26 1.27] 8: inlining call to none
		}
		func() { none(one()) }()
		//= 3: can inline Clauses.func1 with cost 7
		//= 16: inlining call to none
		//= 20: inlining call to one
		//= [1.26 1.27] 25: inlining call to Clauses.func1
		//= [1.26 1.27] 25: inlining call to none
		//= [1.26 1.27] 25: inlining call to one
		defer none(one())
		//= 3: can inline Clauses.deferwrap1 with cost 4
		//= 13: inlining call to none
		//= [1.26 1.27] 17: inlining call to one
	}
}

type sizer interface{ size() int }
type unit struct{}

func (unit) size() int { return 1 }
//= 6: can inline unit.size with cost 2

// Keeping a variable alive takes its address, but not in an inlined copy of the literal.
func InLiteral(b *testing.B) {
	//= [1.25] 6: cannot inline InLiteral: function too complex: cost 163 exceeds budget 80
	//= [1.26 1.27] 6: cannot inline InLiteral: function too complex: cost 173 exceeds budget 80
	func() {
		//= [1.25] 2: can inline InLiteral.func1 with cost 146
		//= [1.26 1.27] 2: can inline InLiteral.func1 with cost 156
		for b.Loop() {
			//= 13: inlining call to testing.(*B).Loop
			var s sizer = unit{}
			total = s.size()
		}
	}()
	//= [1.26 1.27] 3: devirtualizing a call to unit
	//= 3: inlining call to InLiteral.func1
	//= 3: inlining call to testing.(*B).Loop
	//= [1.26 1.27] 3: inlining call to unit.size
}
