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

type Pairs struct {
	keys   []int
	values []string
}

func (p Pairs) Swap(i, j int) {
	p.keys[i], p.keys[j] = p.keys[j], p.keys[i]
	p.values[i], p.values[j] = p.values[j], p.values[i]
}

func (p Pairs) Swapper() func(i, j int) {
	return func(i, j int) {
		p.keys[i], p.keys[j] = p.keys[j], p.keys[i]
	}
}

func (r *Reader) AppendMany(i int, more []int) {
	r.stack[i] = append(r.stack[i], more...)
}

func AppendToField(all *[]Pairs, i, key int) {
	(*all)[i].keys = append((*all)[i].keys, key)
}

// A load is not merged across a store if very many others read the memory before that.
func (r *Reader) PopAfterManyReads(t *[64]int) int {
	sum := t[0] + t[1] + t[2] + t[3] + t[4] + t[5] + t[6] + t[7] + t[8] + t[9] +
		t[10] + t[11] + t[12] + t[13] + t[14] + t[15] + t[16] + t[17] + t[18] + t[19] +
		t[20] + t[21] + t[22] + t[23] + t[24] + t[25] + t[26] + t[27] + t[28] + t[29] +
		t[30] + t[31] + t[32] + t[33] + t[34] + t[35] + t[36] + t[37] + t[38] + t[39] +
		t[40] + t[41] + t[42] + t[43] + t[44] + t[45] + t[46] + t[47] + t[48] + t[49] +
		t[50] + t[51] + t[52] + t[53] + t[54] + t[55] + t[56] + t[57] + t[58] + t[59]
	r.pos = len(r.stack[len(r.stack)-1])
	r.stack = r.stack[:len(r.stack)-1]
	return sum
}

func (r *Reader) Pop() {
	r.pos = len(r.stack[len(r.stack)-1])
	r.stack = r.stack[:len(r.stack)-1]
}
