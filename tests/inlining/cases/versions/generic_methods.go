//go:build go1.27

package versions

type list[E any] struct{ items []E }

func (l list[E]) first[R any](convert func(E) R) R { return convert(l.items[0]) }
//= [1.27] 6: can inline list[go.shape.int].first[go.shape.string] with cost 24

func (l *list[E]) maker[R any](r R) func() R { return func() R { return r } }
//= [1.27] 6: can inline (*list[go.shape.int]).maker[go.shape.int] with cost 17
//= [1.27] 55: can inline (*list[go.shape.int]).maker[go.shape.int].func1 with cost 2

func (square) as[T ~int | ~float64]() T { return T(4) }
//= [1.27] 6: can inline square.as[go.shape.float64] with cost 2

func Methods(l *list[int]) (string, int, float64) {
	//= [1.27] 6: cannot inline Methods: function too complex: cost 175 exceeds budget 80
	text := l.first(func(int) string { return "" })
	//= [1.27] 17: inlining call to Methods.func1
	//= [1.27] 17: inlining call to list[go.shape.int].first[go.shape.string]
	//= [1.27] 18: can inline Methods.func1 with cost 2
	value := square(1).as[float64]
	//= [1.27] 20: can inline Methods.func2 with cost 6
	//= [1.27] 20: inlining call to square.as[go.shape.float64]
	return text, l.maker(1)(), value()
	//= [1.27] 22: inlining call to (*list[go.shape.int]).maker[go.shape.int]
	//= [1.27] 25: inlining call to (*list[go.shape.int]).maker[go.shape.int].func1
	//= [1.27] 34: inlining call to Methods.func2
}
