// What is loaded again, and what is not. The compiler says which checks stay.
package memory

type Reader struct {
	buf   []byte
	pos   int
	stack [][]int
}

func (r *Reader) Peek() byte {
	if r.pos < len(r.buf) {
		return r.buf[r.pos]
	}
	return 0
}

func (r *Reader) Next() byte {
	if uint(r.pos) < uint(len(r.buf)) {
		r.pos++
		return r.buf[r.pos-1]
	}
	return 0
}

func (r *Reader) Visit(f func()) (sum int) {
	for i := 0; i < len(r.buf); i++ {
		sum += int(r.buf[i])
		f()
		sum += int(r.buf[i])
	}
	return
}

func (r *Reader) Fill() {
	for i := range r.buf {
		r.buf[i] = byte(i)
	}
}

func (r *Reader) Push(x int) {
	top := len(r.stack) - 1
	r.stack[top] = append(r.stack[top], x)
}

func (r *Reader) Fresh() {
	r.buf = make([]byte, 10)
	r.buf[9] = 1
}

func OnStack(words []string) int {
	total := make([]int, len(words)+1)
	for i := range words {
		total[i+1] = total[i] + 1
	}
	return total[0]
}

func Captured(a []int, i int, run func(func())) int {
	if i < 0 || i >= len(a) {
		return 0
	}
	run(func() { i++ })
	return a[i]
}

func Sent(c chan uint8, i uint8, t *[16]int) int {
	if i >= 16 {
		return 0
	}
	c <- i
	return t[i]
}
