//go:build never || go1.21.5
// vet above: buildtag

package tagged

//go:build linux
// vet above: buildtag

const text = `
//go:build linux
`
