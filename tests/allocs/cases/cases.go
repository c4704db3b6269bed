// Each function with a verdict above it is run by verdicts_test.py. A number is the allocations
// that one call makes.
package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

type key struct {
	s string
	n int
}

var (
	words  = []string{"a", "b", "c", "d", "e"}
	long   = []byte("a key that is certainly longer than thirty-two bytes")
	str    = string(long)
	counts = map[string]int{str: 1}
	pairs  = map[key]int{}
	arrays = map[[1]string]int{}
	large  = []int{1000, 2000}
	two    = 2
	sum    int
	out    string
	boxed  any
	ints   []int
	failed error
	lock   sync.Mutex
	sink   = io.Discard
)

// may 4
func ConcatLoop() {
	s := ""
	for _, w := range words {
		s += w
	}
	out = s
}

// may 1
func ConcatShort() { s := words[0]; s += words[1]; sum += len(s) }

// may 1
func ConcatField() { k := key{s: str}; k.s += str; sum += len(k.s) }

// never 0
func Lookup() { sum += counts[string(long)] }

// never 0
func LookupStruct() { sum += pairs[key{string(long), 1}] }

// never 0
func LookupArray() { sum += arrays[[1]string{string(long)}] }

// never 0
func LookupViaLocal() { k := string(long); sum += counts[k] }

// may 1
func LookupAndKeep() { k := string(long); sum += counts[k]; out = k }

// never 0
func DeletePlain() { delete(counts, string(long[1:])) }

// may 1
func DeleteStruct() { delete(pairs, key{string(long), 1}) }

// may 1
func Increment() { counts[string(long)]++ }

// never 0
func SwitchOnConstants() {
	switch string(long) {
	case "a", "b":
		sum++
	}
}

// may 1
func SwitchOnVariables() {
	switch string(long) {
	case str, out:
		sum++
	}
}

// never 0
func MapOnlyRead() { m := map[int]int{1: 1, 2: two}; sum += m[two] }

// may 3
func MapOutgrown() {
	m := map[int]int{1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8}
	m[-two] = 5
	sum += m[two]
}

// may
func MapUpdatedWhenFull() { // it allocates up to Go 1.26
	m := map[int]int{1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8}
	m[two] = 5
	sum += m[two]
}

// may 3
func MapHinted() { m := make(map[int]int, two*50); sum += m[1] }

// may 2
func RangeIntoInterface() {
	for _, boxed = range large {
		sum++
	}
}

// may
func Goroutine() { go nothing() }

func nothing() {}

// may
func DeferInLoop() {
	for range two {
		defer nothing()
	}
}

// never 0
func DeferOnce() { defer nothing() }

func curry(a int) func(int) func(int) int {
	return func(b int) func(int) int { return func(c int) int { return a + b + c } }
}

// never 0
func Curried() { sum += curry(1)(2)(sum) & 1 }

// never 0
func KnownArgument() { slices.SortFunc(large, func(a, b int) int { return a - b }) }

// may
func AllocatingArgument() {
	slices.SortFunc(large, func(a, b int) int { boxed = a; return a - b })
}

// may 1
func ThroughLibrary() { sum += len(strings.Fields(str)) }

// never 0
func ThroughAssembly() { sum += strings.IndexByte(str, 'z') + int(time.Now().Unix()&1) }

//go:noinline
func (k key) build(keep bool) {
	if keep {
		out = k.s + k.s
	}
}

// never 0
func FlagRulesOut() { key{s: str}.build(false) }

// may 1
func FlagAsks() { key{s: str}.build(false); key{s: str}.build(true) }

// unknown
func ThroughInterface() { sink.Write(long) }

// may 0
func Waits() { lock.Lock(); sum++; lock.Unlock() }

func odd(n int) bool {
	if n == 0 {
		return false
	}
	return even(n - 1)
}

func even(n int) bool {
	if n == 0 {
		return true
	}
	return odd(n - 1)
}

// never 0
func Recursive() { _ = even(two) }

func ping(n int) {
	if n > 0 {
		pong(n - 1)
	}
}

func pong(n int) { ping(n); ints = make([]int, two) }

// may 1
func RecursiveAllocating() { ping(1) }

// on-panic 0
func Panics() {
	if two < 0 {
		message := fmt.Sprintf("%d", two)
		panic(message)
	}
}

//go:noinline
func fail(format string, arguments ...any) { panic(fmt.Sprintf(format, arguments...)) }

// on-panic 0
func PanicsInHelper() {
	if two < 0 {
		fail("%d", two)
	}
}

// may 1
func AllocatesBeforeTheTest() {
	message := str + str
	if two < 0 {
		panic(message)
	}
	out = message
}

// may 2
func LoopsBeforeAPanic() {
	for i := 0; ; i++ {
		if i == two {
			return
		}
		boxed = large[0]
		if i < 0 {
			panic("unreachable")
		}
	}
}

// may 2
func Wraps() { failed = fmt.Errorf("wrap: %w", io.EOF) }

// What other type arguments would do is left open, and a caller answers for its own.
func add[T int | string](a, b T) T       { return a + b }
func addTwice[T int | string](a T) T     { return add(a, a) }
func text[T string | []byte](s T) string { return string(s) }
func half[T int | float64](a T) T        { return (a + a) / 4 }

//go:noinline
func keep[T any](v T) { boxed = v }

func pass[T any](v T) { keep(v) }

// never 0
func Instantiates() { sum += addTwice(two) + len(text(str)) + half(two); pass(&sum) }

type parser struct{ line int }

//go:noinline
func (p *parser) errorf(what string) error { return errors.New(what + strconv.Itoa(p.line)) }

//go:noinline
func flush(buffer []byte) error { return nil }

//go:noinline
func (p *parser) fail() (int, error) { return 0, p.errorf("failed") }

//go:noinline
func (p *parser) retry() (int, error) { return p.read() }

//go:noinline
func (p *parser) read() (int, error) { ints = make([]int, p.line); return 0, nil }

// Each line with an allocation names its path.
func (p *parser) paths(s string) (n int, err error) {
	if n, err = strconv.Atoi(s); err != nil { // error
		return 0, fmt.Errorf("line: %w", err) // error
	}
	if n < 0 {
		return 0, p.errorf("negative") // error
	}
	if n == 3 {
		return p.fail() // error
	}
	if n == 4 {
		return p.retry() // normal
	}
	if n == 1 {
		err = errors.New(s) // error
		return
	}
	if err = flush(nil); err != nil {
		out = s + s // normal
		err = flush(nil)
		return n, err
	}
	if n == 2 {
		panic(n) // panic
	}
	ints = make([]int, n) // normal
	return n, flush(nil)
}
