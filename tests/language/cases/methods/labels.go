// A blank label costs nothing.
package methods

func Blank(n int) int {
_:
	n++
_:
	return n
}
