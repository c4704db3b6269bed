// The last element of this package's path has a dot.
package yaml

func Counter(n int) func() int { return func() int { return n } }
//= 6: can inline Counter with cost 17
//= 41: can inline Counter.func1 with cost 2
