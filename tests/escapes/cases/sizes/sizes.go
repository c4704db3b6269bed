// Package sizes has what is too large for a frame, on both sides of each limit.
package sizes

func variables() byte {
	var fits [128 << 10]byte
	var over [128<<10 + 1]byte
	//= 6: moved to heap: over
	return fits[0] + over[0]
}

func allocations() byte {
	fits := new([64 << 10]byte)
	//= 13: new([65536]byte) does not escape
	over := new([64<<10 + 1]byte)
	//= 13: new([65537]byte) escapes to heap
	literal := &[64<<10 + 1]byte{}
	//= 13: &[65537]byte{} escapes to heap
	return fits[0] + over[0] + literal[0]
}

func slices(n int) int {
	fits := make([]int32, 16<<10)
	//= 14: make([]int32, 16384) does not escape
	over := make([]int32, 1, 16<<10+1)
	//= 14: make([]int32, 1, 16385) escapes to heap
	varying := make([]byte, n)
	//= 17: make([]byte, n) does not escape
	empty := make([]struct{}, 1)
	//= 15: make([]struct {}, 1) escapes to heap
	return len(fits) + len(over) + len(varying) + len(empty)
}

func fixedLocals() int {
	large, changed := 1<<20, 1<<20
	changed++
	listed := []int{1, 2, 9: 3}
	//= 17: []int{...} does not escape
	return len(make([]byte, large)) + len(make([]byte, changed)) + len(make([]byte, len(listed)))
	//= 17: make([]byte, 1048576) escapes to heap
	//= 44: make([]byte, changed) does not escape
	//= [1.26 1.27] 73: make([]byte, 10) does not escape
	//= [1.25] 73: make([]byte, len(listed)) does not escape
}

func parameter(large [1 << 20]byte) byte {
	return large[0]
}
