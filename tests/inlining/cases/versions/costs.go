package versions

func Whole(s []int) []int { return s[0:len(s)] }
//= [1.26 1.27] 6: can inline Whole with cost 3
//= [1.25] 6: can inline Whole with cost 6

func DefersInRange() {
	//= [1.26 1.27] 6: can inline DefersInRange with cost 74
	//= [1.25] 6: cannot inline DefersInRange: function too complex: cost 161 exceeds budget 80
	func() {
		//= [1.25] 2: can inline DefersInRange.func1 with cost 144
		//= [1.26 1.27] 2: cannot inline DefersInRange.func1: defer call in range func
		for v := range pairs {
			//= [1.25] 3: cannot inline DefersInRange.DefersInRange.func1-range1: unhandled op DEFER
			//= 3: cannot inline DefersInRange.func1-range1: unhandled op DEFER
			//= 3: inlining call to pairs
			defer opaque(v)
			//= [1.27] 4: can inline DefersInRange.func1-range1.deferwrap1 with cost 60
			//= [1.25 1.26] 4: can inline DefersInRange.func1.deferwrap1 with cost 60
		}
	}()
	//= [1.25] 3: inlining call to DefersInRange.func1
	//= [1.25] 3: inlining call to pairs
}

func half[T ~int | ~float32 | ~float64](x T) T { return x / T(2) }
//= [1.27] 6: can inline half[float32] with cost 10
//= [1.25 1.26] 6: can inline half[float32] with cost 11
//= [1.27] 6: can inline half[float64] with cost 10
//= [1.25 1.26] 6: can inline half[float64] with cost 11
//= [1.27] 6: can inline half[go.shape.float32] with cost 4
//= [1.25 1.26] 6: can inline half[go.shape.float32] with cost 5
//= [1.27] 6: can inline half[go.shape.float64] with cost 4
//= [1.25 1.26] 6: can inline half[go.shape.float64] with cost 5
//= 6: can inline half[go.shape.int] with cost 4
//= 6: can inline half[int] with cost 10
//= 6: inlining call to half[go.shape.float32]
//= 6: inlining call to half[go.shape.float64]
//= 6: inlining call to half[go.shape.int]
func spelled[T ~string | ~[]byte]() T         { return T("text") }
//= 6: can inline spelled[[]uint8] with cost 8
//= 6: can inline spelled[go.shape.[]uint8] with cost 3
//= 6: can inline spelled[go.shape.string] with cost 2
//= 6: can inline spelled[string] with cost 7
//= 6: inlining call to spelled[go.shape.[]uint8]
//= 6: inlining call to spelled[go.shape.string]
func letter[T ~string | ~int32]() T           { return T('a') }
//= 6: can inline letter[go.shape.int32] with cost 2
//= 6: can inline letter[go.shape.string] with cost 3
//= 6: can inline letter[int32] with cost 7
//= 6: can inline letter[string] with cost 8
//= 6: inlining call to letter[go.shape.int32]
//= 6: inlining call to letter[go.shape.string]
func narrow[T ~int8 | ~complex64]() T         { return T(int64(1)) }
//= [1.27] 6: can inline narrow[complex64] with cost 7
//= [1.25 1.26] 6: can inline narrow[complex64] with cost 8
//= [1.27] 6: can inline narrow[go.shape.complex64] with cost 2
//= [1.25 1.26] 6: can inline narrow[go.shape.complex64] with cost 3
//= [1.27] 6: can inline narrow[go.shape.int8] with cost 2
//= [1.25 1.26] 6: can inline narrow[go.shape.int8] with cost 3
//= [1.27] 6: can inline narrow[int8] with cost 7
//= [1.25 1.26] 6: can inline narrow[int8] with cost 8
//= 6: inlining call to narrow[go.shape.complex64]
//= 6: inlining call to narrow[go.shape.int8]

func Constants() (int, float32, float64, string, []byte, string, rune, int8, complex64) {
	//= [1.27] 6: can inline Constants with cost 66
	//= [1.25 1.26] 6: can inline Constants with cost 70
	return half(1), half[float32](1), half(1.0), spelled[string](), spelled[[]byte](),
	//= 13: inlining call to half[go.shape.int]
	//= 31: inlining call to half[go.shape.float32]
	//= 40: inlining call to half[go.shape.float64]
	//= 62: inlining call to spelled[go.shape.string]
	//= 81: inlining call to spelled[go.shape.[]uint8]
		letter[string](), letter[rune](), narrow[int8](), narrow[complex64]()
		//= 17: inlining call to letter[go.shape.string]
		//= 33: inlining call to letter[go.shape.int32]
		//= 49: inlining call to narrow[go.shape.int8]
		//= 70: inlining call to narrow[go.shape.complex64]
}

func same[T any](x T) T          { return x }
//= [1.25 1.26] 6: can inline same[*[]go.shape.int] with cost 2
//= [1.25 1.26] 6: can inline same[*[]go.shape.string] with cost 2
//= [1.27] 6: can inline same[go.shape.*uint8] with cost 2
func viaSlice[T any](s *[]T) int { return len(*same(s)) }
//= 6: can inline viaSlice[go.shape.int] with cost 12
//= 6: can inline viaSlice[go.shape.string] with cost 12
//= 6: can inline viaSlice[int] with cost 18
//= 6: can inline viaSlice[string] with cost 18
//= [1.25 1.26] 6: inlining call to same[*[]go.shape.int]
//= [1.25 1.26] 6: inlining call to same[*[]go.shape.string]
//= [1.27] 6: inlining call to same[go.shape.*uint8]
//= 6: inlining call to viaSlice[go.shape.int]
//= 6: inlining call to viaSlice[go.shape.string]
//= [1.25 1.26] 52: inlining call to same[*[]go.shape.int]
//= [1.25 1.26] 52: inlining call to same[*[]go.shape.string]
//= [1.27] 52: inlining call to same[go.shape.*uint8]

func Pointers(a *[]int, b *[]string) int { return viaSlice(a) + viaSlice(b) }
//= 6: can inline Pointers with cost 36
//= [1.25 1.26] 59: inlining call to same[*[]go.shape.int]
//= [1.27] 59: inlining call to same[go.shape.*uint8]
//= 59: inlining call to viaSlice[go.shape.int]
//= [1.25 1.26] 73: inlining call to same[*[]go.shape.string]
//= [1.27] 73: inlining call to same[go.shape.*uint8]
//= 73: inlining call to viaSlice[go.shape.string]

type action[T any] func() int

func (a action[T]) run() int { return a() }
//= 6: can inline action[go.shape.int].run with cost 20
//= 6: can inline action[int].run with cost 25
//= 6: inlining call to action[go.shape.int].run

func bound[T any]() int {
	//= 6: can inline bound[go.shape.int] with cost 75
	//= 6: can inline bound[int] with cost 80
	//= 6: inlining call to bound[go.shape.int]
	//= [1.27] 6: inlining call to bound[go.shape.int].func2
	//= [1.25 1.26] 6: inlining call to bound[int].bound[go.shape.int].func2
	run := action[T](func() int { return 7 }).run
	//= 19: can inline bound[go.shape.int].func1 with cost 2
	//= [1.25 1.26] 43: can inline Bound.bound[go.shape.int].func2 with cost 24
	//= 43: can inline bound[go.shape.int].func2 with cost 24
	//= [1.25 1.26] 43: can inline bound[int].bound[go.shape.int].func2 with cost 24
	//= 43: inlining call to action[go.shape.int].run
	//= [1.27] 43: inlining call to bound[go.shape.int].func1
	return run()
	//= 12: inlining call to bound[go.shape.int].func2
}

func Bound() int { return bound[int]() }
//= 6: can inline Bound with cost 80
//= [1.25 1.26] 37: inlining call to Bound.bound[go.shape.int].func2
//= 37: inlining call to bound[go.shape.int]
//= [1.27] 37: inlining call to bound[go.shape.int].func2
