package sum

import "testing"

func BenchmarkSum(b *testing.B) {
	s := make([]int, 1000)
	for b.Loop() {
		Sum(s)
	}
}
