package kinds_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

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
	page  = strings.Repeat("x", 4096)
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
		new(kinds.Counter).Register()
		kinds.Adapted(new(strings.Builder), page)
		kinds.Copies(values)
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Goes by processor time, so that a busy machine gives as many samples.
func spin(tenths time.Duration, work func()) {
	for end := processorTime() + tenths*time.Second/10; processorTime() < end; {
		for range 100 {
			work()
		}
	}
}

func BenchmarkTime(*testing.B) {
	spin(5, func() { kinds.Sink = kinds.Grow(values) })
	spin(5, func() { kinds.Sink = kinds.Index(values) })
	spin(5, func() { kinds.Sink = kinds.Join(words) })
	spin(5, func() { kinds.Sink = kinds.Mix(1000) })
	spin(5, func() { kinds.Sink = kinds.Drain(&kinds.Counter{}, 1000) })
	spin(7, func() { kinds.Sink = kinds.Dot(values, values) })
	spin(3, func() { kinds.Sink = kinds.Chase(values) })
	spin(15, func() { kinds.Sink = kinds.Branches(1000) })
}
