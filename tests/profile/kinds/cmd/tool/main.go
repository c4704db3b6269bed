package main

import (
	"os"
	"runtime"
	"runtime/pprof"
)

var kept [][]byte

func main() {
	runtime.MemProfileRate = 1
	for range 100 {
		kept = append(kept[:0], make([]byte, 1<<16))
	}
	runtime.GC()
	if err := pprof.Lookup(os.Args[1]).WriteTo(os.Stdout, 0); err != nil {
		panic(err)
	}
}
