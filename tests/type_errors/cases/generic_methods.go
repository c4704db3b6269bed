// go 1.27
package generic_methods

type Bag[E any] []E

func (b Bag[E]) Convert[R any](f func(E) R) Bag[R] {
	var out Bag[R]
	for _, e := range b {
		out = append(out, f(e))
	}
	return out
}

func (b *Bag[E]) Fill[S ~[]E](from S)       { *b = append(*b, from...) }
func (b Bag[E]) Pair[K, V any](v V) (K, V)  { return *new(K), v }
func (b Bag[E]) Again[R any](f func(E) R)   { b.Again(f) }
func (b Bag[E]) Clash[E any]()              {} // error: E redeclared in this block

type Plain struct{}

func (Plain) Zero[T any]() (zero T) { return }
func (Plain) Size[T ~string](T) int { return 0 }
func (Plain) Unused[T any]()        {}

type Outer struct {
	Plain
	*Bag[string]
}

type Runner interface{ Unused() }

func describe(int) string { return "" }

func uses(numbers Bag[int], outer Outer) {
	var _ Bag[string] = numbers.Convert(describe)
	var _ Bag[string] = numbers.Convert[string](describe)
	var _ Bag[string] = Bag[int].Convert(numbers, describe)
	var _ func(func(int) bool) Bag[bool] = numbers.Convert
	var _ func(*Bag[int], []int) = (*Bag[int]).Fill
	var _ float64 = outer.Zero[float64]()
	var _ Bag[int] = outer.Convert(outer.Size)
	_, _ = numbers.Pair[string](1.5)
	numbers.Fill(numbers)

	var _ Bag[int] = numbers.Convert(describe) // error: cannot use numbers.Convert(describe)
	numbers.Fill([]string{})                   // error: does not satisfy ~[]int
	outer.Size(1)                              // error: int does not satisfy ~string
	outer.Zero()                               // error: cannot infer T
	_ = outer.Zero                             // error: cannot use generic function outer.Zero without instantiation
	_ = outer.Zero[int, int]                   // error: got 2 type arguments
	var _ Runner = outer.Plain                 // error: does not implement Runner (wrong type for method Unused)
}
