// Package data has package-level variables, much of which the linker lays out.
package data

import "errors"

type entry struct {
	name  string
	value any
	next  *entry
	_     *int
}

//go:noinline
func computed() string { return "" }

func wrap(name string) *entry { return &entry{name: "<" + name} }
//= 11: name does not escape
//= 40: &entry{...} escapes to heap
//= 57: "<" + name escapes to heap

func twice(e *entry) [2]*entry { return [2]*entry{e, e} }
//= 12: leaking param: e to result ~r0 level=0

func constantly(value int) func() any {
	return func() any { return value }
	//= 9: func literal escapes to heap
	//= 29: value escapes to heap
}

var (
	literal  = &entry{value: 1, next: &entry{}}
	list     = []entry{{name: computed() + "!"}, {value: map[int]int{}}}
	//= 39: computed() + "!" escapes to heap
	//= 66: map[int]int{} escapes to heap
	bytes    = []byte("constant")
	made     = make([]int, 1)
	//= 17: make([]int, 1) escapes to heap
	fresh    = new(int)
	//= 16: new(int) escapes to heap
	table    = map[string]*entry{"a": {}}
	//= 30: map[string]*entry{...} escapes to heap
	//= 36: &entry{} escapes to heap
	errConst = errors.New("constant")
	errLate  = errors.New(computed())
	//= 23: &errors.errorString{...} escapes to heap
	wrapped  = wrap("a")
	repeated = twice(&entry{})
	//= 19: &entry{} escapes to heap
	closure  = constantly(1000)
	//= 23: func literal escapes to heap
	function = func(p *int) *int { return p }
	//= 18: leaking param: p to result ~r0 level=0
	_        = map[int]int{1: 2}
	_        = error(&failure{computed()})
)

type failure struct{ text string }

func (f *failure) Error() string { return f.text }
//= 7: leaking param: f to result ~r0 level=1

var entries map[string]entry

// The values of a comma-ok initialiser are converted after escape analysis.
var firstEntry, hasFirst any = entries["first"]
