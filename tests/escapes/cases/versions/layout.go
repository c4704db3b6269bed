package versions

var boxed any

type padded struct {
	_ [0]func()
	p *int
}

type wrapped struct{ p [1]*int }

func Boxes(p, q *int) {
	//= 12: leaking param: p
	//= 15: leaking param: q
	boxed = padded{p: p}
	//= [1.25] 16: padded{...} escapes to heap
	boxed = wrapped{[1]*int{q}}
}

func Unboxes(v any) *int { return v.(padded).p }
//= [1.26 1.27] 14: leaking param: v to result ~r0 level=0
//= [1.25] 14: leaking param: v to result ~r0 level=1

func SizedByLiteral() int {
	pattern := []int{1, 2, 20000: 3}
	//= 18: []int{...} does not escape
	return cap(make([]int, len(pattern)))
	//= [1.26 1.27] 17: make([]int, 20001) escapes to heap
	//= [1.25] 17: make([]int, len(pattern)) does not escape
}

//go:noinline
func constant[T ~int | ~float64]() { boxed = T(1000) }
//= 47: go.shape.float64(1000) escapes to heap
//= 47: go.shape.int(1000) escapes to heap

func Constants() {
	constant[int]()
	constant[float64]()
}

func Spelled() {
	boxed = new(interface {
		//= [1.25 1.26] 13: new(interface { Open(padded); cases/versions.close(cases/versions.padded) *cases/versions.wrapped }) escapes to heap
		//= [1.27] 13: new(interface { Open(padded); cases/versions.close(padded) *wrapped }) escapes to heap
		Open(padded)
		close(padded) *wrapped
	})
}
