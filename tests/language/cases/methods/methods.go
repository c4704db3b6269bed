// Methods with type parameters of their own: called, bound, and as expressions.
package methods

import "cases/library"

type Bag[E any] []E

func (b Bag[E]) Size() int { return len(b) }

func (b Bag[E]) First[R any](f func(E) R) R { return f(b[0]) }

func (b *Bag[E]) Put[V any](e E, v V) *V {
	*b = append(*b, e)
	return &v
}

func (b Bag[E]) Through[R any](f func(E) R) R { return b.First(f) }

func (b Bag[E]) Bound[R any]() func(func(E) R) R { return b.First[R] }

func (b Bag[E]) Literal[R any](r R) func() R { return func() R { return r } }

func (b Bag[E]) Local[R any](r R) any {
	type pair struct {
		e E
		r R
	}
	return pair{b[0], r}
}

func (b Bag[E]) Wrap[R any](r R) Bag[R] { return Bag[R]{r} }

type Plain struct{ n int }

func (p Plain) Echo[T any](v T) T { return v }

func (p *Plain) Keep[T any](v T) any { return v }

func (p Plain) Count[T any](all ...T) int { return len(all) + p.n }

func (p Plain) Down[T any](n int) int {
	if n == 0 {
		return 0
	}
	return p.Down[T](n - 1)
}

//go:noinline
func (p *Plain) Leak[T any](v *T) *T { return v }

type Outer struct {
	Plain
	*Bag[int]
}

func double(n int) int { return 2 * n }

func Inferred(b Bag[int]) int { return b.First(double) }

func Explicit(b Bag[int]) int { return b.First[int](double) }

func Nested(b Bag[int]) int { return b.Through(func(n int) int { return n + 1 }) }

func Addressed(b Bag[string]) *float64 { return b.Put("e", 1.5) }

func Promoted(o Outer) (string, any) { return o.Echo("s"), o.Keep(&o.n) }

func Value(p Plain) func(int) int { return p.Echo[int] }

func InferredValue(p *Plain) func(string) any { return p.Keep }

func CalledValue(p Plain) int {
	f := p.Echo[int]
	return f(1)
}

func Expression() func(Plain, bool) bool { return Plain.Echo[bool] }

func CalledExpression(p Plain) int { return Plain.Echo(p, 1) }

func PointerExpression(p Plain) int { return (*Plain).Echo[int](&p, 1) }

func PromotedExpression() func(Outer, func(int) int) int { return Outer.First }

func Binder(b Bag[int]) int { return b.Bound[int]()(double) }

func Closure(b Bag[int]) string { return b.Literal("r")() }

func LocalType(b Bag[int]) any { return b.Local(true) }

func Chained(b Bag[int]) int { return b.Wrap(int8(1)).Size() }

func Variadic(p Plain) int { return p.Count(1, 2, 3) + p.Down[string](2) }

func Kept(p Plain) int {
	n := 1
	return *p.Leak(&n)
}

func Deferred(p Plain) {
	defer p.Echo(1)
	go p.Keep[int](2)
}

func Generic[T any](p Plain, v T) T { return p.Echo(v) }

func Instance(p Plain) uint { return Generic(p, uint(1)) }

func Imported(c library.Cell[int]) bool {
	n, _ := library.Twice(c)
	_, b := c.With(n > 0)
	return c.Apply(func(p *int) bool { return *p > 0 }) && b
}
