//go:build go1.26

package nodes

func NewValue(x int) *int { return new(x + 1) }
//= [1.26 1.27] 6: can inline NewValue with cost 10
