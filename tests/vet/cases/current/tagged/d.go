//go:build never && (a || b)
// +build never
// +build a b

package tagged
