// Inlined generic code has types of its own, so not all of its loads are merged with the caller's,
// or with each other. The compiler says which checks stay.
package generics

type Stack[T any] struct {
	items []T
	marks []byte
}

func (s *Stack[T]) Len() int { return len(s.items) }

func (s *Stack[T]) At(i uint) (item T) {
	if i < uint(len(s.items)) {
		item = s.items[i]
	}
	return
}

func (s *Stack[T]) Bottom() T { return s.items[0] }

func (s *Stack[T]) Mark() byte { return s.marks[0] }

func (s *Stack[T]) Pop() {
	if len(s.items) > 0 {
		s.items = s.items[:len(s.items)-1]
	}
}

func (s *Stack[T]) Local(i uint) (item T) {
	if items := s.items; i < uint(len(items)) {
		item = items[i]
	}
	return
}

type Parser struct {
	line  int
	stack Stack[string]
}

func At(p *Parser, i uint) string { return p.stack.At(i) }

func Local(p *Parser, i uint) string { return p.stack.Local(i) }

func Pop(s *Stack[*int]) { s.Pop() }

func TestedInside(s *Stack[int]) int {
	if s.Len() == 0 {
		return 0
	}
	return s.items[0]
}

func TestedOutside(s *Stack[int]) int {
	if len(s.items) == 0 || len(s.marks) == 0 {
		return 0
	}
	bottom := s.Bottom()
	return bottom + int(s.Mark())
}

func BothInside(s *Stack[int]) int {
	if s.Len() == 0 {
		return 0
	}
	return s.Bottom()
}
