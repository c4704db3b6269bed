package directives

type T int

//go:noinline
func (T) Placed() {}

//go:generate anything may stand anywhere
var _ = "//go:noinline in a string"

var _ = 1 //go:generate after code // error: misplaced compiler directive

func inside() {
	//go:nosplit // error: misplaced compiler directive
	_ = func() {}
}

//go:systemstack // error: only allowed in runtime
func onSystemStack() {}

//go:uintptrkeepalive // error: only allowed in the standard library
func keepsAlive() {}

//go:cgo_import_static name // error: only allowed in cgo-generated code

//go:linkname a b c // error: usage: //go:linkname
