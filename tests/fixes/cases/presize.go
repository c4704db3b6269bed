package main

import (
	"errors"
	"sort"
	"strings"
)

// fix: Presize out for len(xs) elements
func staysNil(xs []int) []int {
	var out []int
	for _, x := range xs {
		out = append(out, x*2)
	}
	return out
}

// fix: Presize out for 2*len(xs) elements
func staysEmpty(xs []int) []int {
	out := []int{}
	// Each with its opposite.
	for i := 0; i < len(xs); i++ {
		out = append(out, xs[i], -xs[i])
	}
	return out
}

// fix: Presize out for n elements
func negativeCount(xs []int) []int {
	n := len(xs) - 2
	out := make([]int, 0)
	for i := range n {
		out = append(out, i)
	}
	return out
}

// fix: Presize out for len(xs) elements
func namedResult(xs []int) (out []int, err error) {
	if len(xs) != 1 {
		for _, x := range xs {
			if x < 0 {
				return nil, errors.New("negative")
			}
			if x%2 == 0 {
				out = append(out, x)
			} else {
				out = append(out, -x)
			}
		}
	}
	return
}

// fix: Presize words for up to len(xs) elements: allocates once instead of growing; but allocates it
func privateFilter(xs []int) string {
	var words []string
	for _, x := range xs {
		if x%5 == 0 {
			continue
		}
		words = append(words, "w")
	}
	sort.Strings(words)
	return strings.Join(words, ",")
}

// fix: Presize out for len(rest) elements
func boundComesLater(xs []int) []int {
	out := []int{}
	if len(xs) == 0 {
		return nil
	}
	rest := xs[1:]
	for _, x := range rest {
		for x > 3 {
			x--
			if x == 7 {
				break
			}
		}
		out = append(out, x)
	}
	return out
}

// fix: Presize m for n entries
func negativeMap(xs []int) map[int]int {
	n := len(xs) - 2
	m := map[int]int{}
	for i := 0; i < n; i++ {
		m[i] = xs[i]
	}
	return m
}

// fix: Presize set for up to len(xs) entries
func generic[T comparable](xs []T) map[T]bool {
	var set = make(map[T]bool)
	for _, x := range xs {
		set[x] = true
	}
	return set
}

// fix: Presize out for 40 elements
func constantBound(xs []int) []int {
	var out []int
	for i := 0; i < 40; i++ {
		out = append(out, i+len(xs))
	}
	return out
}

// It would return an empty slice for nil, and room to spare.
func returnedFilter(xs []int) []int {
	var out []int
	for _, x := range xs {
		if x < 0 {
			out = append(out, x)
		}
	}
	return out
}

// Both appends would write to the same spare element.
func sharedRoom(xs []int) (int, int) {
	out := []int{}
	for _, x := range xs {
		if x < 0 {
			out = append(out, x)
		}
	}
	a, b := append(out, 1), append(out, 2)
	return a[len(out)], b[len(out)]
}

func pointsInside(xs []int) []int {
	var out []int
	var first *int
	for _, x := range xs {
		out = append(out, x)
		if first == nil {
			first = &out[0]
		}
		*first++
	}
	return out
}

func seesCapacity(xs []int) int {
	var out []int
	for _, x := range xs {
		out = append(out, x)
	}
	return cap(out)
}

func returnsEarly(xs []int) ([]int, error) {
	var out []int
	for _, x := range xs {
		if x < 0 {
			return out, errors.New("negative")
		}
		out = append(out, x)
	}
	return out, nil
}

func untrustedCount(xs []int) ([]int, error) {
	n := 1 << (10 * min(len(xs), 3))
	var out []int
	for i := 0; i < n; i++ {
		if i >= len(xs) {
			return nil, errors.New("short")
		}
		out = append(out, xs[i])
	}
	return out, nil
}

func filledTwice(xs []int) []int {
	var out []int
	for range 2 {
		for _, x := range xs {
			out = append(out, x)
		}
	}
	return out
}

func startsFull(xs []int) []int {
	out := []int{1}
	for _, x := range xs {
		out = append(out, x)
	}
	return out
}

func captured(xs []int) []int {
	var out []int
	reset := func() { out = nil }
	for _, x := range xs {
		out = append(out, x)
		reset()
	}
	return out
}

func hiddenLen(xs []int, len int) []int {
	var out []int
	for _, x := range xs {
		out = append(out, x+len)
	}
	return out
}

func jumpsBack(xs []int) []int {
	var out []int
again:
	for _, x := range xs {
		out = append(out, x)
	}
	if len(out) == 1 {
		goto again
	}
	return out
}
