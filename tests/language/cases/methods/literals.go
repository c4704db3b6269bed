// Promoted fields as keys, and generic functions whose instance a literal or a conversion implies.
package methods

type Point struct {
	X, Y int
	Tag  any
	Next *int
}

type Shape struct {
	Sides int
	Point
}

type Sprite struct {
	Name string
	Shape
}

var Origin = Sprite{X: 1, Tag: 2.5, Next: new(int)}

func Flat(x int) Sprite { return Sprite{X: x, Y: 2, Sides: 3} }

func Boxed(x int) *Sprite { return &Sprite{Tag: x, Next: &x} }

func Local(x int) int {
	s := &Sprite{Next: &x, Tag: x}
	return *s.Next
}

func same[T any](v T) T { return v }

type Step func(int) int

var Steps = []Step{same}

func Converted() int { return Step(same)(1) }

func Sent(steps chan Step) { steps <- same }

func InGeneric[T any]() []func(T) T { return []func(T) T{same} }

func Keyed() (map[string]Step, any) { return map[string]Step{"same": same}, InGeneric[string]() }
