// Counters, and facts of order and range. The compiler says which checks stay.
package loops

import (
	"math/bits"
	"strings"
)

func Pair(a, b []int) (sum int) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return
}

func Resliced(a, b []int) (sum int) {
	b = b[:len(a)]
	for i := range a {
		sum += a[i] * b[i]
	}
	return
}

func Backwards(a []int) (sum int) {
	for i := len(a) - 1; i >= 0; i-- {
		sum += a[i]
	}
	return
}

func ByFours(a []int) (sum int) {
	for i := 0; i < len(a)-3; i += 4 {
		sum += a[i] + a[i+3]
	}
	for i := 0; i+3 < len(a); i += 4 {
		sum += a[i] + a[i+3]
	}
	return
}

func Mirror(a []int) {
	for i := 0; i < len(a)/2; i++ {
		a[i], a[len(a)-1-i] = a[len(a)-1-i], a[i]
	}
}

func Remainders(z *[4]int, h uint, n int) {
	for i := range 4 {
		z[i] = z[i%4] + z[(i+3)%4] + z[h%4] + z[n%4]
	}
}

func Widths(t *[65]int, x uint64, c byte, big []int) int {
	return t[bits.Len64(x)] + t[bits.TrailingZeros64(x)] + t[c>>2] + t[c>>1] + big[c]
}

func Shorter(a, b []int) (sum int) {
	for i := range min(len(a), len(b)) {
		sum += a[i] + b[i]
	}
	return
}

func AfterIterator(text string, lines []string, n int) []string {
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, line)
	}
	return lines[:n]
}

func Cleared(a []int, grid *[8][]int, k int) {
	for i := range grid[k] {
		grid[k][i] = 0
	}
}
