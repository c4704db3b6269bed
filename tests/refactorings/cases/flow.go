package cases

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

func branches(limit int) (total int) {
outer:
	for i := 0; i < 9; i++ {
		total++
		if i == 1 {
			continue
		}
		for j := range 4 {
			total += j
			if j == i {
				continue outer
			}
			if total > limit {
				break outer
			}
		}
		switch {
		case i == 7:
			total := total * 2
			show(total)
			return total
		case i == 5:
			break
		default:
			total += 100
		}
	}
	if total%2 == 0 {
		return
	}
	return -total
}

func parse(left, right string) (int, error) {
	a, err := strconv.Atoi(left)
	if err != nil {
		return 0, fmt.Errorf("left: %w", errors.Unwrap(err))
	}
	// The second reuses err.
	b, err := strconv.Atoi(right)
	if err != nil {
		return 0, err
	}
	if a == b {
		return strconv.Atoi(left + right)
	}
	return a + b, nil
}

func recovered(divisor int) (result int, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("recovered")
		}
	}()
	result = 7
	n, err := parse("1", "2")
	result += n / divisor
	return
}

func deferred() int {
	n := 1
	defer show("outer", n)
	n++
	defer func() { show("inner", n) }()
	n *= 5
	return next("deferred")
}

func shared() {
	count := 0
	add := func() { count++ }
	add()
	count += 10
	add()
	show(count)
	var text strings.Builder
	text.WriteString("a")
	pointer := &count
	*pointer++
	text.WriteString("b")
	show(count, text.String())
	var later []func() int
	for i := range 3 {
		step := i
		later = append(later, func() int { return step })
		step *= 2
	}
	array := [2]int{1, 2}
	view := array[:]
	array[0] = later[2]()
	show(view[0])
	{
		count := count + 1
		count, extra := count*2, 1
		show(count, extra)
	}
	show(count)
}

func retry() int {
	tries := 0
again:
	tries += next("try") % 2
	if tries < 2 {
		goto again
	}
	return tries
}

type stack[T any] struct{ items []T }

func (s *stack[T]) push(item T) {
	grown := append(s.items, item)
	s.items = grown
}

func (s stack[T]) drained() (last T, count int) {
	for len(s.items) > 0 {
		last = s.items[0]
		s.items = s.items[1:]
		count++
	}
	return
}

func largest[T int | float64](values ...T) T {
	var best T
	for _, value := range values {
		best = max(best, value)
	}
	return best / 2
}

func generic() {
	var s stack[string]
	s.push("x")
	s.push("y")
	show(s.drained())
	show(len(s.items), largest(1, 3), largest(1.0, 3))
}

func localTypes() {
	type count int
	// An entry has a count.
	type entry struct{ n count }
	all := []entry{{1}}
	all = append(all, entry{2})
	last := all[1]
	total := last.n
	show(last, total)
}

func flow() {
	localTypes()
	show(branches(5), branches(1000))
	show(parse("1", "x"))
	show(parse("x", "1"))
	show(parse("2", "2"))
	show(recovered(0))
	show(recovered(1))
	show(deferred(), retry())
}
