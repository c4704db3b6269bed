package mistakes

import (
	"image"
	"io"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/current/logs"
)

type guarded struct {
	mu [1]sync.Mutex
	n  int64
}

func (g guarded) get() int64 { return g.n } // vet: copylocks

func locks(g *guarded, all []guarded, wg sync.WaitGroup) guarded { // vet: copylocks
	fresh := guarded{}
	other := *g // vet: copylocks
	_ = unsafe.Sizeof(fresh)
	_ = []guarded{other}      // vet: copylocks
	for _, one := range all { // vet: copylocks
		println(&one)
	}
	for mu := (sync.Mutex{}); ; { // vet: copylocks
		mu.Lock()
		return fresh // vet: copylocks
	}
}

func operators(g *guarded, m map[int]int, s []int, a, b int, small uint8, next func() int) bool {
	a = a                     // vet: assign
	a, s[0] = b, s[ 0 ]        // vet: assign
	s[len(s)-1] = s[len(s)-1] // vet 26: assign
	m[a] = m[a]
	s[next()] = s[next()]
	s = append(s)                    // vet: appends
	g.n = atomic.AddInt64(&g.n, 1)   // vet: atomic
	_ = a == 1 || b == 2 || (a == 1) // vet: bools
	_ = a != 1 || a != 2             // vet: bools
	_ = a == 1 || next() == 2 || a == 1
	_ = small << 8 // vet: shift
	small >>= 7
	if unsafe.Sizeof(small) == 8 {
		small >>= 32
	}
	return locks == nil // vet: nilfunc
}

type closer interface{ Close() }

func conversions(n int, r rune, c io.Closer, p unsafe.Pointer, address uintptr) {
	_ = string(n)  // vet: stringintconv
	_ = string(65) // vet: stringintconv
	_, _ = string(r), string('a')
	_ = c.(closer) // vet: ifaceassert
	_ = c.(io.Reader)
	_ = unsafe.Pointer(address) // vet: unsafeptr
	_ = unsafe.Pointer(uintptr(p) + address)
	_ = *(*reflect.SliceHeader)(p) // vet: unsafeptr
	_ = unsafe.Pointer((*reflect.SliceHeader)(p).Data)
	_ = logs.Pair{"a", "b"}     // vet: composites
	_ = []*logs.Pair{{"a", ""}} // vet: composites
	_ = image.Point{1, 2}
}

type Base struct {
	ID int `json:"id"`
}
type Twin struct {
	Key int `json:"id"`
}

type tags struct {
	Base
	Twin     // vet: structtag
	A    int `json:"id" xml:"a,attr"`
	B    int `json:"id,omitempty"` // vet: structtag
	C    int `xml:"a"`
	D    int `json:d`              // vet: structtag
	E    int `json:"e, omitempty"` // vet: structtag
	F    int `json:"f",yaml:"f"`   // vet: structtag
	g    int `json:"g"`            // vet: structtag
	h    int `json:"-"`
}

type failure struct{}

func (failure) Error() string                { return "" }
func (failure) Is(any) bool                  { return false } // vet: stdmethods
func (failure) Unwrap() []error              { return nil }
func (tags) Is(any) bool                     { return false }
func (tags) MarshalJSON() []byte             { return nil } // vet: stdmethods
func (tags) Seek(name string)                {}
func (tags) WriteTo(io.Writer) (int, error)  { return 0, nil } // vet: stdmethods
func (tags) ReadRune() (rune, int, error)    { return 0, 0, nil }
func (tags) UnmarshalJSON(data []byte) error { return nil }

type scanner interface {
	ReadByte() byte // vet: stdmethods
}
