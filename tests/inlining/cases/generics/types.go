package generics

type stack[T any] struct{ items []T }

func (s *stack[T]) push(v T)         { s.items = append(s.items, v) }
//= 6: can inline (*stack[go.shape.string]).push with cost 7
//= 6: can inline (*stack[string]).push with cost 12
//= 6: inlining call to (*stack[go.shape.string]).push
func (s stack[T]) size() int         { return len(s.items) }
//= 6: can inline stack[go.shape.string].size with cost 4
//= 6: can inline stack[string].size with cost 9
//= 6: inlining call to stack[go.shape.string].size
func (s *stack[T]) pusher() func(T)  { return s.push }
//= 6: can inline (*stack[go.shape.string]).pusher with cost 30
//= 6: can inline (*stack[string]).pusher with cost 35
//= 6: inlining call to (*stack[go.shape.string]).pusher
//= 48: can inline (*stack[go.shape.string]).pusher.func1 with cost 11
//= 48: inlining call to (*stack[go.shape.string]).push
func (s *stack[T]) measure() int     { return (*stack[T]).size(s) }
//= 6: can inline (*stack[go.shape.string]).measure with cost 36
//= 6: can inline (*stack[string]).measure with cost 41
//= 6: inlining call to (*stack[go.shape.string]).measure
//= [1.27] 6: inlining call to (*stack[go.shape.string]).measure.func1
//= [1.25 1.26] 6: inlining call to (*stack[string]).measure.(*stack[go.shape.string]).measure.func1
//= 58: can inline (*stack[go.shape.string]).measure.func1 with cost 9
//= [1.25 1.26] 58: can inline (*stack[string]).measure.(*stack[go.shape.string]).measure.func1 with cost 9
//= 58: inlining call to stack[go.shape.string].size
//= 63: inlining call to (*stack[go.shape.string]).measure.func1

// Naming an instance anywhere compiles all its methods.
type holder struct{ words stack[string] }

type never[T any] struct{}

func (never[T]) method() {}

func Devirtualized() int {
	//= 6: can inline Devirtualized with cost 67
	var s interface{ size() int } = stack[string]{}
	return s.size()
	//= 15: devirtualizing a call to stack[string]
	//= 15: inlining call to stack[go.shape.string].size
	//= 15: inlining call to stack[string].size
}

type _ never[int]
type constraint interface{ never[bool] | int }
