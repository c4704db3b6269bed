package native

// static void take(void *p) {}
import "C"

import "unsafe"

type plain struct {
	n    int
	next *plain
}

type listed struct{ items [2][]int }

func Pass(bytes []byte, table map[int]int, done chan int) {
	var p plain
	var l listed
	C.take(unsafe.Pointer(&p))
	C.take(unsafe.Pointer(&bytes[0]))
	C.take(C.CBytes(bytes))
	C.take(unsafe.Pointer(&bytes))                     // vet: cgocall
	C.take(unsafe.Pointer(&l))                         // vet: cgocall
	C.take(unsafe.Pointer(&done))                      // vet: cgocall
	C.take(*(*unsafe.Pointer)(unsafe.Pointer(&table))) // vet: cgocall
}
