// Code with fixes, each under a "fix:" comment, and code that must get none. The program prints
// what each case returns for several inputs, or with an argument what it allocates for the largest.
package main

import (
	"fmt"
	"os"
	"runtime"
)

var sink any

func pair[A, B any](a A, b B) any { return fmt.Sprintf("%#v %v", a, b) }

var cases = []struct {
	name string
	run  func(xs []int) any
}{
	{"staysNil", func(xs []int) any { return staysNil(xs) }},
	{"staysEmpty", func(xs []int) any { return staysEmpty(xs) }},
	{"negativeCount", func(xs []int) any { return negativeCount(xs) }},
	{"privateFilter", func(xs []int) any { return privateFilter(xs) }},
	{"boundComesLater", func(xs []int) any { return boundComesLater(xs) }},
	{"negativeMap", func(xs []int) any { return negativeMap(xs) }},
	{"generic", func(xs []int) any { return generic(xs) }},
	{"constantBound", func(xs []int) any { return constantBound(xs) }},
	{"returnedFilter", func(xs []int) any { return returnedFilter(xs) }},
	{"pointsInside", func(xs []int) any { return pointsInside(xs) }},
	{"seesCapacity", func(xs []int) any { return seesCapacity(xs) }},
	{"filledTwice", func(xs []int) any { return filledTwice(xs) }},
	{"startsFull", func(xs []int) any { return startsFull(xs) }},
	{"captured", func(xs []int) any { return captured(xs) }},
	{"jumpsBack", func(xs []int) any { return jumpsBack(xs) }},
	{"joins", func(xs []int) any { return joins(xs) }},
	{"keepsSnapshots", func(xs []int) any { return keepsSnapshots(xs) }},
	{"keepsOrder", func(xs []int) any { return keepsOrder(xs) }},
	{"returnsBare", func(xs []int) any { return returnsBare(xs) }},
	{"prepends", func(xs []int) any { return prepends(xs) }},
	{"cutsBack", func(xs []int) any { return cutsBack(xs) }},
	{"isCaptured", func(xs []int) any { return isCaptured(xs) }},
	{"hidesPackage", func(xs []int) any { return hidesPackage(xs) }},
	{"startsAnew", func(xs []int) any { return startsAnew(xs) }},
	{"useFields", func(xs []int) any { return useFields(xs) }},
	{"namedResult", func(xs []int) any { return pair(namedResult(xs)) }},
	{"sharedRoom", func(xs []int) any { return pair(sharedRoom(xs)) }},
	{"returnsEarly", func(xs []int) any { return pair(returnsEarly(xs)) }},
	{"untrustedCount", func(xs []int) any { return pair(untrustedCount(xs)) }},
	{"hiddenLen", func(xs []int) any { return hiddenLen(xs, 1) }},
	{"extendsParameter", func(xs []int) any { return extendsParameter(xs, "p") }},
	{"node", func([]int) any { lastNode = &node{kind: 1}; return lastNode.kind }},
	{"scattered", func([]int) any { lastScattered = new(scattered); return lastScattered.i }},
}

// The least of three rounds, because the totals include what the runtime allocates meanwhile.
func usage(run func()) (allocations, bytes uint64) {
	const runs = 100
	var before, after runtime.MemStats
	allocations, bytes = ^uint64(0), ^uint64(0)
	run()
	for range 3 {
		runtime.ReadMemStats(&before)
		for range runs {
			run()
		}
		runtime.ReadMemStats(&after)
		allocations = min(allocations, (after.Mallocs-before.Mallocs)/runs)
		bytes = min(bytes, (after.TotalAlloc-before.TotalAlloc)/runs)
	}
	return
}

func main() {
	large := make([]int, 200)
	for i := range large {
		large[i] = i
	}
	for _, c := range cases {
		if len(os.Args) > 1 {
			allocations, bytes := usage(func() { sink = c.run(large) })
			fmt.Println(c.name, allocations, bytes)
			continue
		}
		for _, xs := range [][]int{nil, {}, {5}, {-1, 2}, {1, 2, 3}, large} {
			fmt.Printf("%s %#v\n", c.name, c.run(xs))
		}
	}
}
