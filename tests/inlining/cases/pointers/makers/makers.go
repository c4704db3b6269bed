package makers

type Sized interface{ Size() int }

type hidden struct{ n int }

func (h *hidden) Size() int { return h.n }
//= 6: can inline (*hidden).Size with cost 3

var only hidden
var pointer *hidden

func Literal() Sized { return &hidden{} }
//= 6: can inline Literal with cost 4
func New() Sized     { return new(hidden) }
//= 6: can inline New with cost 3
func Address() Sized { return &only }
//= 6: can inline Address with cost 4
func Stored() Sized  { return pointer }
//= 6: can inline Stored with cost 3
func Named() Sized {
	//= 6: can inline Named with cost 9
	made := &hidden{}
	return made
}
func Either(first bool) Sized {
	//= 6: can inline Either with cost 14
	if first {
		return &hidden{1}
	}
	return &hidden{2}
}

type Unnamed struct{ n int }

func (u *Unnamed) Size() int { return u.n }
//= 6: can inline (*Unnamed).Size with cost 3
func MakeUnnamed() Sized     { return &Unnamed{} }
//= 6: can inline MakeUnnamed with cost 4

type InBody struct{ n int }

func (b *InBody) Size() int { return b.n }
//= 6: can inline (*InBody).Size with cost 3
func MakeInBody() Sized     { return &InBody{} }
//= 6: can inline MakeInBody with cost 4

type inField struct{ n int }
type Holder struct{ field inField }

func (f *inField) Size() int { return f.n }
//= 6: can inline (*inField).Size with cost 3
func MakeInField() Sized     { return &inField{} }
//= 6: can inline MakeInField with cost 4

type ByValue struct{ n int }

func (v ByValue) Size() int { return v.n }
//= 6: can inline ByValue.Size with cost 3
func MakeByValue() Sized    { return &ByValue{} }
//= 6: can inline MakeByValue with cost 4
func MakeValue() Sized      { return ByValue{} }
//= 6: can inline MakeValue with cost 3

type Pointed struct{ n int }

func (p Pointed) Size() int { return p.n }
//= 6: can inline Pointed.Size with cost 3
func MakePointed() Sized    { return &Pointed{} }
//= 6: can inline MakePointed with cost 4

type inGeneric struct{ n int }

func (g *inGeneric) Size() int { return g.n }
//= 6: can inline (*inGeneric).Size with cost 3
func MakeInGeneric() Sized     { return &inGeneric{} }
//= 6: can inline MakeInGeneric with cost 4
func Generic[T any]() Sized    { return &inGeneric{} }

type inLateGeneric struct{ n int }

func (g *inLateGeneric) Size() int { return g.n }
//= 6: can inline (*inLateGeneric).Size with cost 3
func lateGeneric[T any]() Sized    { return &inLateGeneric{} }
//= 6: can inline lateGeneric[go.shape.int] with cost 4
//= 6: can inline lateGeneric[int] with cost 9
//= 6: inlining call to lateGeneric[go.shape.int]
func MakeInLateGeneric() Sized     { return lateGeneric[int]() }
//= 6: can inline MakeInLateGeneric with cost 9
//= 61: inlining call to lateGeneric[go.shape.int]

type Box[T any] struct{ value T }

func (b *Box[T]) Size() int { return 1 }
//= 6: can inline (*Box[go.shape.int]).Size with cost 2
//= 6: can inline (*Box[go.shape.uint8]).Size with cost 2
//= 6: can inline (*Box[int]).Size with cost 7
//= 6: can inline (*Box[uint8]).Size with cost 7
//= 6: inlining call to (*Box[go.shape.int]).Size
//= 6: inlining call to (*Box[go.shape.uint8]).Size
func MakeIntBox() Sized     { return &Box[int]{} }
//= 6: can inline MakeIntBox with cost 4
func MakeByteBox() Sized    { return &Box[byte]{} }
//= 6: can inline MakeByteBox with cost 4
