// Conditions, switches, conversions and inlined code. The compiler says which checks stay.
package forms

import (
	"encoding/binary"
	"strings"
)

func Rising(b []byte) int  { return int(b[0]) + int(b[1]) + int(b[2]) }
func Falling(b []byte) int { return int(b[2]) + int(b[1]) + int(b[0]) }

func Word(b []byte) uint32 {
	if len(b) < 4 {
		return 0
	}
	return binary.LittleEndian.Uint32(b) + binary.LittleEndian.Uint32(b[1:])
}

func Magic(b []byte) []byte {
	if len(b) >= 12 && string(b[:4]) == "ZLIB" {
		return b[4:12]
	}
	return nil
}

func Prefix(s, prefix string, f func(string)) string {
	if strings.HasPrefix(s, "default:") {
		f(s[8:])
		f(s)
	}
	return strings.TrimPrefix(s, prefix)
}

func Clauses(t *[4]int, n int) int {
	switch n {
	case 0, 1, 2:
		return t[n]
	case 3:
		return t[n] + 1
	case 4, 9:
		return t[n&7]
	}
	return 0
}

func Array(b []byte) (*[4]byte, [2]byte) { return (*[4]byte)(b), [2]byte(b) }

func Triple(b []int, i, j, k int) []int { return b[i:j:k] }

func Literal(b []byte) byte {
	digit := func(b []byte) byte { return b[0] - '0' }
	return digit(b[1:])
}

func First[T any](s []T) T { return s[0] }

var one = First([]int{1})

// An assertion goes ahead of the other operands, unless its result is a pointer.
func AssertsPointer(a []any) (any, *int) { return a[0], a[1].(*int) }

func AssertsNumber(a []any) (any, int) { return a[0], a[1].(int) }
