// Prints what each case gives, or that it panics, for slices of each length with room to spare.
package main

import "fmt"

func try(f func() any) {
	defer func() {
		if recover() != nil {
			fmt.Println("panic")
		}
	}()
	fmt.Println(f())
}

func counting(n int) []byte { return []byte{1, 2, 3, 4, 5, 6, 7, 8}[:n] }

func main() {
	for n := range 7 {
		for m := range 7 {
			for _, f := range []func(a, b []byte) int{
				dot, block, word, leavesEarly, onlySometimes, grows, shortCircuits,
			} {
				try(func() any { return f(counting(n), counting(m)) })
			}
			try(func() any { return peek(&reader{counting(n), m}) })
			try(func() any { return shrinks(&reader{counting(n), m}) })
			try(func() any { r := &reader{counting(n), m}; double(r); return r.buf })
		}
	}
}
