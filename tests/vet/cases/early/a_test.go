package early

import (
	"cmp"
	"fmt"
	"reflect"
	"testing"
)

func TestRounds(t *testing.T) {
	for i, name := range []string{"a"} {
		go func() { println(i) }()
		t.Run(name, func(t *testing.T) {
			println(name)
			t.Parallel()
			println(name) // vet: loopclosure
		})
		if i > 0 {
			defer func() { println(i) }() // vet: loopclosure
		}
	}
}

func TestLater(t *testing.T) {
	_ = cmp.Compare(1, 2)
	_ = cmp.Or(1, 2)           // vet: stdversion
	_ = t.Context()            // vet: stdversion
	_ = reflect.ValueOf(1).Seq // vet: stdversion
	fmt.Printf(t.Name())
}
