// The values in `for b.Loop()` are kept alive, at a cost.
package benchmarks

import "testing"

var total int

func one() int         { return 1 }
//= 6: can inline one with cost 2
func two() (int, bool) { return 2, true }
//= 6: can inline two with cost 3
func none(int, ...any) {}
//= 6: can inline none with cost 0

func Assignments(b *testing.B, p *int) {
	//= [1.25] 6: cannot inline Assignments: function too complex: cost 112 exceeds budget 80
	//= [1.26 1.27] 6: cannot inline Assignments: function too complex: cost 148 exceeds budget 80
	for b.Loop() {
		//= 12: inlining call to testing.(*B).Loop
		_ = one()
		//= [1.26 1.27] 10: inlining call to one
		total += 2
		*p = 3
		n, _ := two()
		//= [1.26 1.27] 14: inlining call to two
		if n > 0 {
			var local int
			_ = local
		}
	}
}

func Calls(b *testing.B, s []int) {
	//= [1.26 1.27] 6: cannot inline Calls: function too complex: cost 144 exceeds budget 80
	//= [1.25] 6: cannot inline Calls: function too complex: cost 98 exceeds budget 80
	for b.Loop() {
		//= 12: inlining call to testing.(*B).Loop
		one()
		//= [1.26 1.27] 6: inlining call to one
		two()
		//= [1.26 1.27] 6: inlining call to two
		none(s[0], 1, s)
		//= [1.26 1.27] 7: inlining call to none
	}
}
