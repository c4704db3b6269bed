package names

import (
	"errors" // error: "errors" imported and not used
	"math"
	text "unicode/utf8" // error: "unicode/utf8" imported as text and not used
)

var twice int
var twice string // error: twice redeclared in this block

type Pair struct {
	left int
	left int // error: left redeclared
}

type Clock struct{ hour int }

func (Clock) Tick() {}
func (Clock) Tick() {} // error: method Clock.Tick already declared
func (Clock) hour() {} // error: field and method with the same name hour
func (int) Tick()   {} // error: cannot define new methods on non-local type int

func init(n int) {} // error: func init must have no arguments and no return values

func scopes(n int) {
	var n bool  // error: n redeclared in this block
	idle := 1   // error: declared and not used: idle
	stored := 1 // error: declared and not used: stored
	stored = 2
	{
		inner := 1
		_ = inner
	}
	_ = inner     // error: undefined: inner
	_ = math.Tau  // error: undefined: math.Tau
	_ = math      // error: use of package math not in selector
	_ = _         // error: cannot use _ as value
	_ = iota      // error: cannot use iota outside constant declaration
	var _ twice   // error: twice (package-level variable) is not a type
	_ = Clock     // error: Clock (type) is not an expression
	_ = len       // error: len (built-in) must be called
	n := 2        // error: no new variables on left side of :=
	a, a := 1, 2  // error: a repeated on left side of :=
	_ = Clock{}.x // error: type Clock has no field or method x
}

// One mistake gives one error.
func noCascade() int {
	value := missing() // error: undefined: missing
	value.field.method(value[0])
	for _, item := range value {
		return item + 1
	}
	return value
}

func idleBesideErrors() {
	var assigned int // error: declared and not used: assigned
	assigned = gone  // error: undefined: gone
	defined :=       // error: declared and not used: defined
		gone // error: undefined: gone
	var typed, // error: declared and not used: typed
		used missing // error: undefined: missing
	_ = used
	for round := range gone { // error: undefined: gone
	}
}
