package versions

type shape interface{ area() int }
type square int

func (s square) area() int { return int(s * s) }
//= 6: can inline square.area with cost 4

func unit() shape { return square(1) }
//= 6: can inline unit with cost 3

func either(big bool) shape {
	//= 6: can inline either with cost 8
	if big {
		return square(9)
	}
	return square(1)
}

func Declared() int {
	//= 6: cannot inline Declared: function too complex: cost 137 exceeds budget 80
	var s shape = square(2)
	return s.area() + unit().area()
	//= 15: devirtualizing a call to square
	//= 15: inlining call to square.area
	//= 24: inlining call to unit
	//= 31: devirtualizing a call to square
	//= 31: inlining call to square.area
}

func Assigned(big bool) int {
	//= 6: cannot inline Assigned: function too complex: cost 145 exceeds budget 80
	var s shape
	s = square(2)
	return s.area() + either(big).area()
	//= [1.26 1.27] 15: devirtualizing a call to square
	//= [1.26 1.27] 15: inlining call to square.area
	//= 26: inlining call to either
	//= [1.26 1.27] 36: devirtualizing a call to square
	//= [1.26 1.27] 36: inlining call to square.area
}

func Asserted() int {
	//= 6: can inline Asserted with cost 68
	var v any = square(2)
	return v.(shape).area()
	//= [1.26 1.27] 23: devirtualizing a call to square
	//= [1.26 1.27] 23: inlining call to square.area
}

func Widened() int {
	//= 6: can inline Widened with cost 73
	var wide interface {
		shape
		any
	} = square(2)
	var s shape = wide
	return s.area()
	//= [1.26 1.27] 15: devirtualizing a call to square
	//= [1.26 1.27] 15: inlining call to square.area
}
