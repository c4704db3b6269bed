// Generic methods that another package instantiates.
package library

type Cell[T any] struct{ Value T }

func (c Cell[T]) With[U any](u U) (T, U) { return c.Value, u }

func (c *Cell[T]) Apply[R any](f func(*T) R) R { return f(&c.Value) }

func (c Cell[T]) Plain() T { return c.Value }

func Twice(c Cell[int]) (int, string) { return c.With("twice") }
