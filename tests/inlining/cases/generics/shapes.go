// One body for each shape, and the dictionaries that it takes.
package generics

import "unsafe"

type name string
type node struct{ next *node }

func (n name) String() string { return string(n) }
//= 6: can inline name.String with cost 2

type stringer interface{ String() string }

func Same[T any](v T) T                   { return v }
//= 6: can inline Same[*cases/generics.node] with cost 8
//= 6: can inline Same[*int] with cost 8
//= 6: can inline Same[go.shape.*uint8] with cost 2
//= 6: can inline Same[go.shape.[]go.shape.int] with cost 2
//= 6: can inline Same[go.shape.int] with cost 2
//= 6: can inline Same[go.shape.string] with cost 2
//= 6: can inline Same[int] with cost 8
//= 6: inlining call to Same[go.shape.*uint8]
//= 6: inlining call to Same[go.shape.int]
func Nested[T any](v T) []T               { return Same([]T{v}) }
//= 6: can inline Nested[go.shape.int] with cost 12
//= 6: can inline Nested[int] with cost 18
//= 6: inlining call to Nested[go.shape.int]
//= 6: inlining call to Same[go.shape.[]go.shape.int]
//= 56: inlining call to Same[go.shape.[]go.shape.int]
func ToInt[T ~int | ~int32](v T) int      { return int(v) + int(T(1)) }
//= [1.27] 6: can inline ToInt[go.shape.int32] with cost 6
//= [1.25 1.26] 6: can inline ToInt[go.shape.int32] with cost 7
//= 6: can inline ToInt[go.shape.int] with cost 4
//= [1.27] 6: can inline ToInt[int32] with cost 12
//= [1.25 1.26] 6: can inline ToInt[int32] with cost 13
//= 6: can inline ToInt[int] with cost 10
//= 6: inlining call to ToInt[go.shape.int32]
//= 6: inlining call to ToInt[go.shape.int]
func Both[T stringer](a, b T) string      { return a.String() + b.String() }
//= 6: can inline Both[cases/generics.name] with cost 64
//= 6: cannot inline Both[go.shape.string]: function too complex: cost 130 exceeds budget 80
func Fresh[T any]() *T                    { return new(T) }
//= 6: can inline Fresh[cases/generics.name] with cost 12
//= 6: can inline Fresh[go.shape.string] with cost 7
//= 6: inlining call to Fresh[go.shape.string]
func Asserts[T any](v any) T              { return v.(T) }
//= 6: can inline Asserts[cases/generics.name] with cost 15
//= 6: can inline Asserts[go.shape.string] with cost 9
//= 6: inlining call to Asserts[go.shape.string]
func Follows[P ~*node](p P) *node         { return (*p).next }
//= 6: can inline Follows[*cases/generics.node] with cost 10
//= 6: can inline Follows[go.shape.*cases/generics.node] with cost 4
//= 6: inlining call to Follows[go.shape.*cases/generics.node]
func Closes[T any](v T) func() int        { return func() int { return 1 } }
//= 6: can inline Closes[cases/generics.name] with cost 23
//= 6: can inline Closes[go.shape.string] with cost 17
//= 6: inlining call to Closes[go.shape.string]
//= 52: can inline Closes[go.shape.string].func1 with cost 2
//= [1.25 1.26] 52: can inline Literals.Closes[go.shape.string].func1 with cost 2
func Value[T any]() func(T) T             { return Same[T] }
//= 6: can inline Value[cases/generics.name] with cost 30
//= 6: can inline Value[go.shape.string] with cost 25
//= 6: inlining call to Value[go.shape.string]
//= [1.25 1.26] 56: can inline Literals.Value[go.shape.string].func2 with cost 7
//= 56: can inline Value[go.shape.string].func1 with cost 7
//= 56: inlining call to Same[go.shape.string]
func Bound[T stringer](v T) func() string { return v.String }
//= 6: can inline Bound[cases/generics.name] with cost 37
//= 6: can inline Bound[go.shape.string] with cost 31
//= 6: inlining call to Bound[go.shape.string]
//= 53: can inline Bound[go.shape.string].func1 with cost 21
//= [1.25 1.26] 53: can inline Literals.Bound[go.shape.string].func3 with cost 21
func Unused[T any](v T) T                 { return v }

func Size[T any](v T) int {
	//= 6: can inline Size[go.shape.int] with cost 8
	//= 6: can inline Size[int] with cost 14
	//= 6: inlining call to Size[go.shape.int]
	if unsafe.Sizeof(v) > 4 {
		return 8
	}
	return 4
}

func Switches[T any](v any) bool {
	//= 6: can inline Switches[cases/generics.name] with cost 24
	//= 6: can inline Switches[go.shape.string] with cost 18
	//= 6: inlining call to Switches[go.shape.string]
	switch v.(type) {
	case T, []T, int:
		return true
	}
	return false
}

func Pointers(n *node, i *int) { Same(n); Same(i); Follows(n) }
//= 6: can inline Pointers with cost 23
//= 38: inlining call to Same[go.shape.*uint8]
//= 47: inlining call to Same[go.shape.*uint8]
//= 59: inlining call to Follows[go.shape.*cases/generics.node]
func Integers() int            { return ToInt(1) + ToInt(int32(2)) + Size(0) }
//= [1.27] 6: can inline Integers with cost 36
//= [1.25 1.26] 6: can inline Integers with cost 37
//= 46: inlining call to ToInt[go.shape.int]
//= 57: inlining call to ToInt[go.shape.int32]
//= 74: inlining call to Size[go.shape.int]
func Methods(n name) string    { return Both(n, n) }
//= 6: can inline Methods with cost 64
func Dictionary(v any) name    { Switches[name](v); Nested(1); return Asserts[name](Fresh[name]()) }
//= 6: can inline Dictionary with cost 66
//= 48: inlining call to Switches[go.shape.string]
//= 59: inlining call to Nested[go.shape.int]
//= 59: inlining call to Same[go.shape.[]go.shape.int]
//= 84: inlining call to Asserts[go.shape.string]
//= 96: inlining call to Fresh[go.shape.string]
func Literals(n name) string   { Closes(n)(); return Bound(Value[name]()(n))() }
//= 6: cannot inline Literals: function too complex: cost 277 exceeds budget 80
//= 40: inlining call to Closes[go.shape.string]
//= [1.27] 43: inlining call to Closes[go.shape.string].func1
//= [1.25 1.26] 43: inlining call to Literals.Closes[go.shape.string].func1
//= 59: inlining call to Bound[go.shape.string]
//= 71: inlining call to Value[go.shape.string]
//= [1.25 1.26] 73: inlining call to Literals.Value[go.shape.string].func2
//= [1.27] 73: inlining call to Value[go.shape.string].func1
//= [1.27] 77: inlining call to Bound[go.shape.string].func1
//= [1.25 1.26] 77: inlining call to Literals.Bound[go.shape.string].func3

func Wrapper() int {
	//= 6: can inline Wrapper with cost 17
	f := Same[int]
	return f(1)
	//= 10: inlining call to Same[go.shape.int]
	//= 10: inlining call to Same[int]
}
