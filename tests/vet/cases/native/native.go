package native

// static void take(void *p) {}
import "C"

import "unsafe"

type Plain struct {
	n    int
	next *Plain
}

type Listed struct{ items [2][]int }

func Pass(bytes []byte, table map[int]int, done chan int) {
	var p Plain
	var l Listed
	C.take(unsafe.Pointer(&p))
	C.take(unsafe.Pointer(&bytes[0]))
	C.take(C.CBytes(bytes))
	C.take(unsafe.Pointer(&bytes))                     // vet: cgocall
	C.take(unsafe.Pointer(&l))                         // vet: cgocall
	C.take(unsafe.Pointer(&done))                      // vet: cgocall
	C.take(*(*unsafe.Pointer)(unsafe.Pointer(&table))) // vet: cgocall
}
