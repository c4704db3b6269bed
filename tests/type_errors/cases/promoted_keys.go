// go 1.27
package promoted_keys

type Point struct{ X, Y int }

func (Point) Length() int { return 0 }

type Shape struct {
	Point
	Sides int
}

type Label struct{ Text string }
type Left struct{ Twin int }
type Right struct{ Twin int }
type Box[T any] struct{ Content T }

type Sprite struct {
	Shape
	*Label
	Left
	Right
	Box[string]
	Y string
}

var (
	_ = Sprite{X: 1, Sides: 3, Y: "own", Content: "text"}
	_ = []*Sprite{{Point: Point{}, Sides: 4}}

	_ = Sprite{X: "one"}             // error: cannot use "one"
	_ = Sprite{Content: 1}           // error: as string value in struct literal
	_ = Sprite{X: 1, X: 2}           // error: duplicate field name X in struct literal
	_ = Sprite{Shape: Shape{}, X: 1} // error: cannot specify promoted field X and enclosing embedded field Shape
	_ = Sprite{Point: Point{}, X: 1} // error: cannot specify promoted field X and enclosing embedded field Point
	_ = Sprite{X: 1, Point: Point{}} // error: cannot specify embedded field Point and enclosed promoted field X
	_ = Sprite{X: 1, Shape: Shape{}} // error: cannot specify embedded field Shape and enclosed promoted field X
	_ = Sprite{Text: ""}             // error: invalid implicit pointer indirection to reach Text
	_ = Sprite{Twin: 1}              // error: unknown field Twin in struct literal of type Sprite
	_ = Sprite{Length: nil}          // error: Length is not a field
)
