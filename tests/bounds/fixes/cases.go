package main

type reader struct {
	buf []byte
	pos int
}

// fix: Check the length of b once
func dot(a, b []byte) (sum int) {
	for i := range a {
		sum += int(a[i]) * int(b[i]) // goes
	}
	return
}

// fix: Index b through an array pointer
func block(_, b []byte) (sum int) {
	for i := range 4 {
		sum += int(b[i]) // goes
	}
	return
}

// fix: Check b[3] first
func word(_, b []byte) int {
	return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 | int(b[3])<<24 // goes
}

// fix: Compare r.pos as unsigned
func peek(r *reader) int {
	if r.pos < len(r.buf) {
		return int(r.buf[r.pos]) // goes
	}
	return -1
}

// fix: Read r.buf once
func double(r *reader) {
	for i := range r.buf {
		r.buf[i] *= 2 // goes
	}
}

// A short b may never be reached.
func leavesEarly(a, b []byte) int {
	for i := range a {
		if b[i] == 2 {
			return i
		}
	}
	return -1
}

func onlySometimes(a, b []byte) (sum int) {
	for i := range a {
		if a[i] == 1 {
			sum += int(b[i])
		}
	}
	return
}

func grows(a, b []byte) (sum int) {
	for i := range a {
		b = append(b, 1)
		sum += int(b[i])
	}
	return
}

func shortCircuits(_, b []byte) int {
	if b[0] == 1 || b[5] == 1 {
		return 1
	}
	return 0
}

//go:noinline
func (r *reader) shrink() { r.buf = r.buf[:len(r.buf)-1] }

// The call changes the field.
func shrinks(r *reader) (sum int) {
	for i := 0; i < len(r.buf); i++ {
		r.shrink()
		sum += int(r.buf[i])
	}
	return
}
