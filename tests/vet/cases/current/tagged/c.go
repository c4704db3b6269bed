//go:build never && (a || b)
// +build never,a
// vet above: buildtag

package tagged
