// Package sum has a hot loop with an inlined call and a real one.
package sum

func pick(s []int, i int) int { return s[i*7%len(s)] }

//go:noinline
func mix(a, b int) int { return a*31 ^ b>>3 }

//go:noinline
func Sum(s []int) (total int) {
	for i := range s {
		total = mix(total, pick(s, i))
	}
	return total
}
