// Loops over functions.
package ranges

func upTo(n int) func(func(int) bool) {
	//= 6: can inline upTo with cost 17
	return func(yield func(int) bool) {
		//= [1.25 1.26] 9: can inline Known.upTo.func1 with cost 28
		//= 9: can inline upTo.func1 with cost 28
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func single(yield func() bool) { yield() }
//= 6: can inline single with cost 19

func Empty() {
	//= 6: can inline Empty with cost 57
	for range single {
		//= 2: can inline Empty-range1 with cost 20
		//= 2: inlining call to Empty-range1
		//= 2: inlining call to single
	}
}

func Known() (sum int) {
	//= 6: cannot inline Known: function too complex: cost 120 exceeds budget 80
	for n := range upTo(3) {
		//= 2: can inline Known-range1 with cost 23
		//= 2: inlining call to Known-range1
		//= [1.25 1.26] 2: inlining call to Known.upTo.func1
		//= [1.27] 2: inlining call to upTo.func1
		//= 21: inlining call to upTo
		sum += n
	}
	return
}

func Opaque(each func(func(int, error) bool)) (last any) {
	//= 6: can inline Opaque with cost 56
	for last = range each {
		//= 2: can inline Opaque-range1 with cost 33
		if last == nil {
			continue
		} else {
			break
		}
		last = nil
	}
	return
}

func Returns(each func(func(int) bool)) (int, bool) {
	//= 6: can inline Returns with cost 67
	for n := range each {
		//= 2: can inline Returns-range1 with cost 40
		switch n {
		case 0:
			break
		case 1:
			return n, true
		}
	}
	return 0, false
}

func Nested(each func(func(int) bool)) {
	//= 6: can inline Nested with cost 79
plain:
	for {
	outer:
		for a := range each {
			//= 3: can inline Nested-range1 with cost 125
		middle:
			for b := range each {
				//= [1.27] 4: can inline Nested-range1-range1 with cost 112
				//= [1.25 1.26] 4: can inline Nested-range2 with cost 112
				for c := range each {
					//= [1.27] 5: can inline Nested-range1-range1-range1 with cost 66
					//= [1.25 1.26] 5: can inline Nested-range3 with cost 66
					switch a + b + c {
					case 0:
						continue outer
					case 1:
						break middle
					case 2:
						continue plain
					case 3:
						goto end
					}
				}
			}
		}
	}
end:
}

func Defers(each func(func() bool)) {
	//= [1.26 1.27] 6: cannot inline Defers: defer call in range func
	//= [1.25] 6: cannot inline Defers: function too complex: cost 118 exceeds budget 80
	for range each {
		//= 2: cannot inline Defers-range1: unhandled op DEFER
		defer func() {}()
		//= [1.27] 9: can inline Defers-range1.1 with cost 0
		//= [1.25 1.26] 9: can inline Defers.func1 with cost 0
	}
}

// The dead loop gives the result a name, so a caller cannot see which function is returned.
func deadLoop() func() {
	//= 6: can inline deadLoop with cost 2
	if false {
		for range single {
			return nil
		}
	}
	return Empty
}

func CallsResult() { deadLoop()() }
//= 6: can inline CallsResult with cost 67
//= 30: inlining call to deadLoop
