"""The material of random programs: declarations that all share, and forms to fill in.

In a form, «T» is any expression of type T, «&T» a variable of it, «body» some statements, and
«body x:T y:U» some statements that can use those new variables. «x» is the name given to x.
"""

PRELUDE = """package p

import "unsafe"

const yes, no = true, false

type (
	Num    int
	Pair   struct{ a, b int }
	Outer  struct { name string; Pair; *Cell }
	Cell   struct{ n int; next *Cell }
	Sizer  interface{ Size() int }
	Fn     = func(int) int
	Seq    = func(func(int) bool)
	Box[T any] struct{ v T }
)

func (n Num) Size() int     { return int(n) }
func (p Pair) Size() int    { return p.a + p.b }
func (c *Cell) Grow(n int)  { c.n += n }
func (b Box[T]) Get() T     { return b.v }
func (b *Box[T]) Set(v T)   { b.v = v }
func (b Box[T]) Size() int  { return int(unsafe.Sizeof(b.v)) }

func same[T any](v T) T                { return v }
func sizeOf[T Sizer](v T) int          { return v.Size() }
func sum[T ~int | ~float64](s ...T) (t T) { for _, v := range s { t += v }; return }
func apply(f Fn, n int) int            { return f(n) }
func split(n int) (int, bool)          { return n / 2, n%2 == 0 }
func join(n int, v any) int            { return n }
func count(n int) Seq { return func(yield func(int) bool) { for n > 0 && yield(n) { n-- } } }

//go:noinline
func opaque(...any) int { return 0 }

var (
	gInt int; gBool bool; gString string; gFloat float64; gNum Num; gPair Pair; gOuter Outer
	gCell *Cell; gSizer Sizer; gAny any; gFn Fn; gSeq Seq; gSlice []int; gArray [4]int
	gMap map[string]int; gChan chan int; gBox Box[int]
)
"""

GLOBALS = {
    "int": "gInt",
    "bool": "gBool",
    "string": "gString",
    "float64": "gFloat",
    "Num": "gNum",
    "Pair": "gPair",
    "Outer": "gOuter",
    "*Cell": "gCell",
    "Sizer": "gSizer",
    "any": "gAny",
    "Fn": "gFn",
    "Seq": "gSeq",
    "[]int": "gSlice",
    "[4]int": "gArray",
    "map[string]int": "gMap",
    "chan int": "gChan",
    "Box[int]": "gBox",
}

EXPRESSIONS = {
    "int": [
        *("1", "len(«string»)", "(«&int» + «int»)", "(«int» ^ «&int»<<2)", "(-«&int»)"),
        *("int(«&Num»)", "int(«&float64»)", "int(uint8(«&int»))", "min(«int», «&int»)"),
        *("«Pair».b", "«Outer».a", "«Outer».n", "«*Cell».n", "«[]int»[«&int»]", "(&«&[4]int»)[1]"),
        *("«map[string]int»[«string»]", "(<-«chan int»)", "«any».(int)", "(*(&«&Pair».a))"),
        *("«Sizer».Size()", "«Pair».Size()", "«Outer».Size()", "Pair.Size(«Pair»)"),
        *("«Fn»(«int»)", "apply(«Fn», «int»)", "join(split(«int»))", "opaque(«int», «any»)"),
        *("same(«int»)", "sizeOf(«Num»)", "sizeOf(«Sizer»)", "sum(«int», «int»)"),
        *("«Box[int]».Get()", "copy(«[]int», «[]int»)", "(*newOf(«int»))"),
    ],
    "bool": [
        *("yes", "no", "!«&bool»", "«bool» && «bool»", "«bool» || «bool»", "(«bool»)"),
        *("(«int» < «int»)", "(«any» == «int»)", "(«Sizer» != nil)", "(«Sizer» == «any»)"),
    ],
    "string": ['"s"', "(«string» + «string»)", "string(rune(«&int»))", "«&string»[0:]"],
    "float64": ["1.5", "float64(«&int»)", "float64(«&float64»)", "sum(«float64»)"],
    "Num": ["Num(2)", "Num(«int»)", "same(«Num»)"],
    "Pair": ["(Pair{«int», «int»})", "(Pair{b: «int»})", "«Outer».Pair", "same(«Pair»)"],
    "Outer": ["(Outer{Pair: «Pair», Cell: «*Cell»})"],
    "*Cell": ["(&Cell{n: «int»})", "new(Cell)", "«*Cell».next", "same(«*Cell»)", "(*Cell)(nil)"],
    "Sizer": ["Sizer(«Num»)", "Sizer(«Pair»)", "Sizer(&«&Outer»)", "Sizer(«Box[int]»)"],
    "any": ["any(«int»)", "any(«Sizer»)", "any(«*Cell»)", "same(«any»)"],
    "Fn": ["«literal»", "«literal»", "(same[int])", "«function»"],
    "Seq": ["count(«int»)", "count(3)"],
    "[]int": [
        *("([]int{«int», 3: «int»})", "make([]int, «&int»)", "append(«[]int», «int»)"),
        *("«&[4]int»[:]", "«[]int»[«&int»:]", "append(«[]int», «[]int»...)"),
    ],
    "[4]int": ["([4]int{«int»})", "[4]int(«[]int»)"],
    "map[string]int": ["make(map[string]int)", "(map[string]int{«string»: «int»})"],
    "chan int": ["make(chan int)"],
    "Box[int]": ["(Box[int]{«int»})"],
}

STATEMENTS = [
    *("«&int» = «int»", "«&int» += «int»", "«&int»++", "«&any» = «Pair»", "_ = «bool»"),
    *("«&Sizer» = «Num»", "«&Sizer» = nil", "«&Fn» = «Fn»", "«&Pair».a = «int»", "_ = &«&Fn»"),
    *("«&int», «&any» = «int», «string»", "«&any», _ = split(«int»)", "«*Cell».Grow(«int»)"),
    *("«&int», «&bool» = «any».(int)", "«&Box[int]».Set(«int»)", "«chan int» <- «int»"),
    *("delete(«map[string]int», «string»)", "«call»", "«call»", "«return»", "«jump»", "«jump»"),
    "if «bool» { «body» }",
    "if «bool» { «body» } else { «body» }",
    "if «bool» { «jump» }",
    "if «bool» { «return» }",
    "if «bool» { panic(«string») }",
    "if «x», «y» := split(«int»); «y» { «body x:int y:bool» }",
    "{ «x» := «Fn»; «body x:Fn» }",
    "{ «x» := «Sizer»; «body x:Sizer» }",
    "{ var «x» Sizer; «body x:Sizer» }",
    "{ var «x», «y» = «int», «Pair»; «body x:int y:Pair» }",
    "switch «int» { case 1: «body»; case «&int»: «body»; fallthrough; default: «body» }",
    "switch { case «bool»: «body»; default: «body» }",
    "switch «x» := «any».(type) { case int: «body x:int»; case Sizer: «body x:Sizer» }",
    "select { case «x» := <-«chan int»: «body x:int»; case «&any» = <-gChan: «body» }",
]

RARE_STATEMENTS = ["defer «call»", "go «call»", "defer «Sizer».Size()", "recover()"]

LOOPS = [
    "for «bool» { «body» }",
    "for «x» := 0; «x» < «int»; «x»++ { «body x:int» }",
    "for «x», «y» := range «[]int» { «body x:int y:int» }",
    "for «x» := range «[4]int» { «body x:int» }",
    "for «x» := range «Seq» { «body x:int» }",
    "for «x» := range «Seq» { «body x:int» }",
    "for «&any» = range «Seq» { «body» }",
]

# In a function with a type parameter T that has the method Size, and a parameter t of that type.
GENERIC_EXPRESSIONS = {
    "int": ["t.Size()", "sizeOf(t)", "T.Size(t)", "(Box[T]{t}).Size()", "len([]T{same(t)})"],
    "any": ["any(t)", "any(new(T))", "any(t.Size)", "any(same[T])", "any(«any».(T))"],
    "Sizer": ["Sizer(t)", "Sizer(Box[T]{t})"],
}
