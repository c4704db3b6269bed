package calls

func sequence() func() int {
	//= 6: can inline sequence with cost 22
	n := 0
	return func() int { n++; return n }
	//= [1.25 1.26] 9: can inline Copied.sequence.func1 with cost 5
	//= 9: can inline sequence.func1 with cost 5
}

func Copied() int {
	//= 6: cannot inline Copied: function too complex: cost 148 exceeds budget 80
	next := sequence()
	//= 18: inlining call to sequence
	return next() + next()
	//= [1.25 1.26] 13: inlining call to Copied.sequence.func1
	//= [1.27] 13: inlining call to sequence.func1
	//= [1.25 1.26] 22: inlining call to Copied.sequence.func1
	//= [1.27] 22: inlining call to sequence.func1
}

func once(f func() int) int  { return f() }
//= 6: can inline once with cost 20
func twice(f func() int) int { return f() + f() }
//= 6: can inline twice with cost 40

func CalledOnce(n int) int {
	//= 6: can inline CalledOnce with cost 39
	return once(func() int { return opaque(n) + opaque(n) + opaque(n) })
	//= 13: inlining call to CalledOnce.func1
	//= 13: inlining call to once
	//= 14: can inline CalledOnce.func1 with cost 183
}

func CalledTwice(n int) int {
	//= 6: can inline CalledTwice with cost 59
	return twice(func() int { return opaque(n) + opaque(n) + opaque(n) })
	//= 14: inlining call to twice
	//= 15: can inline CalledTwice.func1 with cost 183
}

func OtherFrame(n int) func() int {
	//= 6: can inline OtherFrame with cost 57
	captures := func() int { return n }
	//= 14: can inline OtherFrame.func1 with cost 2
	plain := func() int { return 1 }
	//= 11: can inline OtherFrame.func2 with cost 2
	return func() int {
		//= 9: can inline OtherFrame.func3 with cost 48
		nested := func() int { return captures() }
		//= 13: can inline OtherFrame.func3.1 with cost 20
		return nested() + plain()
		//= 16: inlining call to OtherFrame.func3.1
		//= 26: inlining call to OtherFrame.func2
	}
}

var late = func() int { return early() }
//= 12: can inline init.func2 with cost 60
var early = func() int { return small(1) }
//= 13: can inline init.func1 with cost 8
//= 38: inlining call to small
var computed = small(late())
//= 21: inlining call to small
