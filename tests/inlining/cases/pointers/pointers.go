// Two inlined `&T{}` have the same type only if the package's own source leads to *T.
package pointers

import (
	"errors"

	"cases/pointers/makers"
)

var holder makers.Holder
var value makers.ByValue
var pointed []*makers.Pointed
var box makers.Box[int]

func elsewhere() {
	//= 6: can inline elsewhere with cost 9
	var body makers.InBody
	_, _ = body, makers.Generic[int]
}

func OneError() string {
	//= 6: can inline OneError with cost 74
	return errors.New("one").Error()
	//= 19: inlining call to errors.New
	//= 32: devirtualizing a call to *errors.errorString
	//= 32: inlining call to errors.(*errorString).Error
}

func TwoErrors(again bool) string {
	//= 6: cannot inline TwoErrors: function too complex: cost 87 exceeds budget 80
	err := errors.New("one")
	//= 19: inlining call to errors.New
	if again {
		err = errors.New("two")
		//= 19: inlining call to errors.New
	}
	return err.Error()
}

func TwoReturns(first bool) int {
	//= 6: cannot inline TwoReturns: function too complex: cost 82 exceeds budget 80
	return makers.Either(first).Size()
	//= 22: inlining call to makers.Either
}

func OneInClauses() int {
	//= 6: cannot inline OneInClauses: function too complex: cost 85 exceeds budget 80
	var sized makers.Sized
	switch value := makers.Literal().(type) {
		//= 32: inlining call to makers.Literal
	case nil:
		sized = value
	default:
		sized = value
	}
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.hidden
	//= [1.26 1.27] 19: inlining call to makers.(*hidden).Size
}

func Literals() int {
	//= 6: can inline Literals with cost 79
	sized := makers.Literal()
	//= 25: inlining call to makers.Literal
	sized = makers.Literal()
	//= 24: inlining call to makers.Literal
	return sized.Size()
}

func News() int {
	//= 6: can inline News with cost 77
	sized := makers.New()
	//= 21: inlining call to makers.New
	sized = makers.New()
	//= 20: inlining call to makers.New
	return sized.Size()
}

func Addresses() int {
	//= 6: can inline Addresses with cost 79
	sized := makers.Address()
	//= 25: inlining call to makers.Address
	sized = makers.Address()
	//= 24: inlining call to makers.Address
	return sized.Size()
}

func Stored() int {
	//= 6: can inline Stored with cost 77
	sized := makers.Stored()
	//= 24: inlining call to makers.Stored
	sized = makers.Stored()
	//= 23: inlining call to makers.Stored
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.hidden
	//= [1.26 1.27] 19: inlining call to makers.(*hidden).Size
}

func Variables() int {
	//= 6: cannot inline Variables: function too complex: cost 89 exceeds budget 80
	sized := makers.Named()
	//= 23: inlining call to makers.Named
	sized = makers.Named()
	//= 22: inlining call to makers.Named
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.hidden
	//= [1.26 1.27] 19: inlining call to makers.(*hidden).Size
}

func Mixed() int {
	//= 6: cannot inline Mixed: function too complex: cost 84 exceeds budget 80
	sized := makers.Named()
	//= 23: inlining call to makers.Named
	sized = makers.Literal()
	//= 24: inlining call to makers.Literal
	return sized.Size()
}

func Unnamed() int {
	//= 6: can inline Unnamed with cost 79
	sized := makers.MakeUnnamed()
	//= 29: inlining call to makers.MakeUnnamed
	sized = makers.MakeUnnamed()
	//= 28: inlining call to makers.MakeUnnamed
	return sized.Size()
}

func InBody() int {
	//= 6: can inline InBody with cost 79
	sized := makers.MakeInBody()
	//= 28: inlining call to makers.MakeInBody
	sized = makers.MakeInBody()
	//= 27: inlining call to makers.MakeInBody
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.InBody
	//= [1.26 1.27] 19: inlining call to makers.(*InBody).Size
}

func InField() int {
	//= 6: can inline InField with cost 79
	sized := makers.MakeInField()
	//= 29: inlining call to makers.MakeInField
	sized = makers.MakeInField()
	//= 28: inlining call to makers.MakeInField
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.inField
	//= [1.26 1.27] 19: inlining call to makers.(*inField).Size
}

func ByValue() int {
	//= 6: can inline ByValue with cost 79
	sized := makers.MakeByValue()
	//= 29: inlining call to makers.MakeByValue
	sized = makers.MakeByValue()
	//= 28: inlining call to makers.MakeByValue
	return sized.Size()
}

func Value() int {
	//= 6: can inline Value with cost 77
	sized := makers.MakeValue()
	//= 27: inlining call to makers.MakeValue
	sized = makers.MakeValue()
	//= 26: inlining call to makers.MakeValue
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to makers.ByValue
	//= [1.26 1.27] 19: inlining call to makers.ByValue.Size
}

func Pointed() int {
	//= 6: can inline Pointed with cost 79
	sized := makers.MakePointed()
	//= 29: inlining call to makers.MakePointed
	sized = makers.MakePointed()
	//= 28: inlining call to makers.MakePointed
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.Pointed
	//= [1.26 1.27] 19: inlining call to makers.Pointed.Size
}

func InGeneric() int {
	//= 6: can inline InGeneric with cost 79
	sized := makers.MakeInGeneric()
	//= 31: inlining call to makers.MakeInGeneric
	sized = makers.MakeInGeneric()
	//= 30: inlining call to makers.MakeInGeneric
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.inGeneric
	//= [1.26 1.27] 19: inlining call to makers.(*inGeneric).Size
}

func InLateGeneric() int {
	//= 6: cannot inline InLateGeneric: function too complex: cost 89 exceeds budget 80
	sized := makers.MakeInLateGeneric()
	//= 35: inlining call to makers.MakeInLateGeneric
	//= 35: inlining call to makers.lateGeneric[go.shape.int]
	sized = makers.MakeInLateGeneric()
	//= 34: inlining call to makers.MakeInLateGeneric
	//= 34: inlining call to makers.lateGeneric[go.shape.int]
	return sized.Size()
}

func IntBox() int {
	//= 6: can inline IntBox with cost 79
	sized := makers.MakeIntBox()
	//= 28: inlining call to makers.MakeIntBox
	sized = makers.MakeIntBox()
	//= 27: inlining call to makers.MakeIntBox
	return sized.Size()
	//= [1.26 1.27] 19: devirtualizing a call to *makers.Box[int]
	//= [1.26 1.27] 19: inlining call to makers.(*Box[go.shape.int]).Size
	//= [1.26 1.27] 19: inlining call to makers.(*Box[int]).Size
}

func ByteBox() int {
	//= 6: can inline ByteBox with cost 79
	sized := makers.MakeByteBox()
	//= 29: inlining call to makers.MakeByteBox
	sized = makers.MakeByteBox()
	//= 28: inlining call to makers.MakeByteBox
	return sized.Size()
}
