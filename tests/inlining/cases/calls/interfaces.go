package calls

type valuer interface{ value() int }
type embeds struct{ valuer }
type zero struct{}

func (zero) value() int { return 0 }
//= 6: can inline zero.value with cost 2

func build() (valuer, error) { return &counter{}, nil }
//= 6: can inline build with cost 5

func Parameter(v valuer) int { return v.value() }
//= 6: can inline Parameter with cost 61

func OneType(n int) int {
	//= 6: can inline OneType with cost 79
	var v valuer
	if n > 0 {
		v = counter{n}
	}
	v = counter{}
	return v.value()
	//= [1.26 1.27] 16: devirtualizing a call to counter
	//= [1.26 1.27] 16: inlining call to counter.value
}

func TwoTypes(n int) int {
	//= 6: can inline TwoTypes with cost 77
	var v valuer = zero{}
	if n > 0 {
		v = counter{n}
	}
	return v.value()
}

func AfterInlining() int {
	//= 6: can inline AfterInlining with cost 77
	v, _ := build()
	//= 15: inlining call to build
	return Parameter(v)
	//= [1.26 1.27] 18: devirtualizing a call to *counter
	//= 18: inlining call to Parameter
	//= [1.26 1.27] 18: inlining call to counter.value
}

func Partly(e embeds) int { return valuer(e).value() }
//= 6: can inline Partly with cost 62
//= 51: partially devirtualizing a call to embeds

func Switched() int {
	//= 6: can inline Switched with cost 70
	switch v := any(zero{}).(type) {
	case valuer:
		return v.value()
		//= [1.26 1.27] 17: devirtualizing a call to zero
		//= [1.26 1.27] 17: inlining call to zero.value
	}
	return 0
}

func AddressTaken() int {
	//= 6: can inline AddressTaken with cost 71
	var v valuer = zero{}
	_ = &v
	return v.value()
}

func SpelledTwice() int {
	//= 6: can inline SpelledTwice with cost 71
	var v valuer = struct{ zero }{}
	v = struct{ zero }{}
	return v.value()
}
