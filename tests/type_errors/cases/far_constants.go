package p

const vast, tiny = 3e600000000, 2e-600000000

var _ [int(vast / 1e600000000)]int = [3]int{}
var _ [int(vast * tiny)]int = [6]int{}
var _ [int(0x3p2000000000 / 0x1p1999999999)]int = [6]int{}
var _ [int((vast + vast/3) / 2e600000000)]int = [2]int{}
var _ = map[bool]int{vast+1 == vast: 0, vast < vast/2: 1}
var _ = map[bool]int{tiny+0 < 3*tiny: 0, -tiny*1e9 > -tiny: 1}
var _ = map[bool]int{tiny*tiny == 0: 0, true: 1} // error: duplicate key

const _ = vast * vast      // error: constant
const _ = 1 / (tiny * 1i)  // error: division by zero
const _ float64 = vast / 2 // error: overflows

func _[K ~float32 | ~complex64]() {
	_ = map[K]bool{2: true, 2 + 0i: false} // error: duplicate key
}

type Box[T any] struct{}

var box Box[int]

func (Box[T]) Open(box.Open) {} // error: box.Open is not a type

func _(n int)
