// A comment "heap: X" or "cpu: X" says what the advice on its line must mention in that profile.
// A comment "cold" or "hopeless" forbids any.
package kinds

import (
	"fmt"
	"io"
	"strings"

	sub "example.com/kinds/sub.v2"
)

var Sink any

func Grow(values []int) []int {
	if len(values) == 0 {
		Sink = fmt.Sprintf("none of %d", cap(values)) // cold
	}
	var doubled []int
	for _, value := range values {
		doubled = append(doubled, 2*value) // heap: append grows doubled from nil // cpu: from nil
	}
	return doubled
}

var Pages [][4096]byte

func Once() {
	var pages [][4096]byte
	pages = append(pages, [4096]byte{}) // heap: presizing would save little
	Pages = pages
}

func Index(values []int) map[int]bool {
	seen := map[int]bool{}
	for _, value := range values {
		seen[value] = true // heap: the map seen grows from empty // cpu: the map seen grows
	}
	return seen
}

func Join(words []string) string {
	text := ""
	for _, word := range words {
		text += word // heap: strings.Builder // cpu: strings.Builder
	}
	return text
}

type Table struct{ text []byte }

func NewTable(text string) *Table { return &Table{[]byte(text)} }

func (t *Table) Fields() []string {
	text := string(t.text) // heap: string(t.text) makes a copy

	return strings.Split(text, ",") // heap: strings.Split builds a slice
}

var Reserve []byte

func Reserves() {
	Reserve = make([]byte, 0, 4096) // heap: reserves 4096 bytes each time
}

func Box(block [512]int) {
	Sink = block // heap: the interface's copy of block
}

func Keep() {
	var block [512]int // heap: block is on the heap
	Sink = &block
}

func Later() func() []byte {
	return func() []byte {
		return make([]byte, 8192) // heap: 100% of this is for BenchmarkHeap
	}
}

func Copies(values []int) {
	Sink = sub.Repeat(values)
	for part := range sub.Twice(values) {
		Sink = make([]int, len(part)) // heap: of bytes: make([]int, len(part))
	}
}

func mix(x uint64) uint64 {
	x ^= x>>1 ^ x>>2 ^ x>>3 ^ x>>4 ^ x>>5 ^ x>>6 ^ x>>7 ^ x>>8 ^ x>>9 ^ x>>10 ^ x>>11
	return x ^ x<<1 ^ x<<2 ^ x<<3 ^ x<<4 ^ x<<5 ^ x<<6 ^ x<<7 ^ x<<8 ^ x<<9
}

// It has more call sites than mix, and never runs.
func cold(x uint64) uint64 { return mix(x) + x>>1 + x>>2 + x>>3 + x>>4 + x>>5 + x>>6 }

func Cold(x uint64) uint64 { return cold(cold(cold(x))) }

func Mix(count int) (sum uint64) {
	for i := range count {
		sum += mix(uint64(i)) // cpu: hot call of kinds.mix, 3 over budget
	}
	return sum
}

type Source interface{ Next() int }

type Counter struct{ n int }

func (c *Counter) Next() int { c.n++; return c.n }

//go:noinline
func Drain(source Source, count int) (sum int) {
	for range count {
		sum += source.Next() // cpu: hot interface call, 100% to (*Counter).Next
	}
	return sum
}

// Both of these become inlinable if all after the early return is moved out.

func RareBranch(x uint64) uint64 {
	if x != 1<<60 {
		return x / 7 / (x | 1)
	}
	x ^= x>>1 ^ x>>2 ^ x>>3 ^ x>>4 ^ x>>5 ^ x>>6 ^ x>>7 ^ x>>8 ^ x>>9 ^ x>>10 ^ x>>11
	return x ^ x<<1 ^ x<<2 ^ x<<3 ^ x<<4 ^ x<<5 ^ x<<6 ^ x<<7 ^ x<<8 ^ x<<9
}

func UsualBranch(x uint64) uint64 {
	if x == 1<<60 {
		return x / 7 / (x | 1)
	}
	x ^= x>>1 ^ x>>2 ^ x>>3 ^ x>>4 ^ x>>5 ^ x>>6 ^ x>>7 ^ x>>8 ^ x>>9 ^ x>>10 ^ x>>11
	return x ^ x<<1 ^ x<<2 ^ x<<3 ^ x<<4 ^ x<<5 ^ x<<6 ^ x<<7 ^ x<<8 ^ x<<9
}

func Branches(count int) (sum uint64) {
	for range count {
		sum = UsualBranch(sum+9) + 1
		sum = RareBranch(sum) + 1
	}
	return sum
}

var Callbacks [300]func() int

func (c *Counter) Register() {
	for i := range Callbacks {
		Callbacks[i] = c.Next // heap: the method value c.Next is made each time round
	}
}

func Adapted(out io.Writer, text string) {
	io.WriteString(out, text) // heap: mostly in its call of strings.(*Builder).WriteString
}

//go:noinline
func Dot(a, b []int) (sum int) {
	for i := range a {
		sum = (sum + a[i]*b[i]) % 1009 * 3 % 997 // cpu: the bounds check of b[i] stays
	}
	return sum
}

//go:noinline
func Chase(next []int) (at int) {
	for range next {
		at = next[at] // hopeless
	}
	return at
}
