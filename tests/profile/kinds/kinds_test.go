package kinds_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/kinds"
)

var (
	values = func() (all []int) {
		for i := range 500 {
			all = append(all, i)
		}
		return all
	}()
	words = slices.Repeat([]string{"eight by"}, 60)
	table = kinds.NewTable(strings.Repeat("a long field,", 400))
	later = kinds.Later()
)

func BenchmarkHeap(b *testing.B) {
	for range b.N {
		kinds.Sink = kinds.Grow(values)
		kinds.Sink = kinds.Index(values)
		kinds.Sink = kinds.Join(words)
		kinds.Sink = table.Fields()
		kinds.Sink = later()
		kinds.Box([512]int{1: b.N})
		kinds.Keep()
		kinds.Reserves()
		kinds.Once()
		kinds.Copies(values)
	}
}

func BenchmarkTimeGrow(b *testing.B) {
	for range b.N {
		kinds.Sink = kinds.Grow(values)
	}
}

func BenchmarkTimeIndex(b *testing.B) {
	for range b.N {
		kinds.Sink = kinds.Index(values)
	}
}

func BenchmarkTimeJoin(b *testing.B) {
	for range b.N {
		kinds.Sink = kinds.Join(words)
	}
}

func BenchmarkTimeMix(b *testing.B) { kinds.Sink = kinds.Mix(b.N) }

func BenchmarkTimeDrain(b *testing.B) { kinds.Sink = kinds.Drain(&kinds.Counter{}, b.N) }
