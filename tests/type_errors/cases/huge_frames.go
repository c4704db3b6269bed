package p

var Kept []int64

func Sum(table *[1 << 28]int64) (n int64) { // error: stack frame too large
	for _, v := range *table {
		n += v
	}
	return n
}

func SumInPlace(table *[1 << 28]int64) (n int64) {
	for _, v := range table {
		n += v
	}
	for i := range *table {
		n += table[i]
	}
	return n
}

func Sparse(i int) int64 { // error: stack frame too large
	table := []int64{1 << 28: int64(i)}
	return table[i]
}

func OnTheHeap(i int) int64 {
	var table [1 << 28]int64
	Kept = []int64{1 << 28: int64(i)}
	return table[i]
}
