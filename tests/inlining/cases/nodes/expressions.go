// What single expressions cost.
package nodes

import "unsafe"

type pair struct{ first, second int }
type outer struct {
	pad [0]int
	pair
	*other
}
type other struct{ name string }
type celsius float64
type octets []byte

var table [4]int

//go:noinline
func opaque() int { return 0 }
//= 6: cannot inline opaque: marked go:noinline

//go:noinline
func variadic(...any) {}
//= 6: cannot inline variadic: marked go:noinline

func Folded() int                       { return 2*len("four") + 1<<3 }
//= 6: can inline Folded with cost 2
func FirstField(p *pair) *int           { return &p.first }
//= 6: can inline FirstField with cost 2
func SecondField(p *pair) *int          { return &p.second }
//= 6: can inline SecondField with cost 4
func AfterEmptyField(o *outer) *pair    { return &o.pair }
//= 6: can inline AfterEmptyField with cost 2
func Promoted(o outer) (int, string)    { return o.second, o.name }
//= 6: can inline Promoted with cost 7
func Reinterpret(f float32) uint32      { return *(*uint32)(unsafe.Pointer(&f)) }
//= 6: can inline Reinterpret with cost 3
func WholeSlice(s []int) []int          { return s[0:len(s)] }
//= [1.26 1.27] 6: can inline WholeSlice with cost 3
//= [1.25] 6: can inline WholeSlice with cost 6
func OtherLength(s, t []int) []int      { return s[:len(t):cap(t)] }
//= 6: can inline OtherLength with cost 7
func SliceArray() []int                 { return table[0:] }
//= [1.26 1.27] 6: can inline SliceArray with cost 4
//= [1.25] 6: can inline SliceArray with cost 5
func IndexPointer(a *[4]int) int        { return a[1] }
//= 6: can inline IndexPointer with cost 5
func SameWidth(x int) int64             { return int64(x) }
//= 6: can inline SameWidth with cost 2
func OtherSign(x int) uint              { return uint(x) }
//= 6: can inline OtherSign with cost 3
func SameFloat(c celsius) float64       { return float64(c) }
//= 6: can inline SameFloat with cost 3
func Renamed(b []byte) octets           { return b }
//= 6: can inline Renamed with cost 2
func Strings(s string, r rune) []byte   { return []byte(s + string(r) + (s + "!")) }
//= 6: can inline Strings with cost 8
func Runes() []rune                     { return []rune("añ\xff") }
//= 6: can inline Runes with cost 12
func ToArray(s []int) ([2]int, *[2]int) { return [2]int(s), (*[2]int)(s) }
//= 6: can inline ToArray with cost 5
func Boxed(e error, n int) bool         { return any(n) == e || e == nil }
//= 6: can inline Boxed with cost 10
func Keys() map[any]*pair               { return map[any]*pair{1: {second: 2}, "b": {3, 4}} }
//= 6: can inline Keys with cost 18
func Sparse() [8]int                    { return [8]int{1, 5: 2} }
//= 6: can inline Sparse with cost 6
func Made() (map[int]int, chan int)     { return make(map[int]int), make(chan int, 1) }
//= 6: can inline Made with cost 5
func NewType() *pair                    { return new(pair) }
//= 6: can inline NewType with cost 2
func Builtins(s []any, m map[any]int)   { delete(m, len(append(s, 1, nil))); clear(s) }
//= 6: can inline Builtins with cost 11
func Extremes(a, b int) int             { return max(a, min(b, 3), 0) }
//= 6: can inline Extremes with cost 7
func PanicValue()                       { panic("no") }
//= 6: can inline PanicValue with cost 3
func PanicInterface(v any)              { panic(v) }
//= 6: can inline PanicInterface with cost 3
func NoArguments()                      { variadic() }
//= 6: can inline NoArguments with cost 60
func TwoArguments()                     { variadic(1, "b") }
//= 6: can inline TwoArguments with cost 65
func Spread(s []any)                    { variadic(s...) }
//= 6: can inline Spread with cost 60
func Parameter(f func() int) int        { return f() }
//= 6: can inline Parameter with cost 20
func Asserted(v any) int                { return v.(int) + opaque() }
//= 6: can inline Asserted with cost 63

func Shadowed(n int) int {
	//= 6: can inline Shadowed with cost 27
	new := func(v int) int { return -v }
	//= 9: can inline Shadowed.func1 with cost 3
	return new(n)
	//= 12: inlining call to Shadowed.func1
}
