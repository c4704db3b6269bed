package slices

// The parser's complaint does not hide the checker's.
func bounds(s []int, text string) {
	_ = s[1::3]     // error: middle index required in 3-index slice
	_ = s[2:1]      // error: invalid slice indices: 1 < 2
	_ = text[1:2:3] // error: 3-index slice of string
}

const tiny int = 1e-200000 // error: truncated

const _ = 1 / 1e-700000000 // error: division by zero

func takes(missing) {} // error: undefined: missing

func calls() {
	takes() // error: not enough arguments in call to takes
}
