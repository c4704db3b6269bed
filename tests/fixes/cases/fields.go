package main

import (
	"encoding/json"
	"fmt"
	"sync/atomic"
)

// fix: Reorder the fields of node: each allocation takes 32 bytes instead of 48
type node struct {
	// Whether it was seen.
	seen bool // by the walk
	next *node

	name string
	kind uint8 // of token
}

// fix: Reorder the fields of scattered: each allocation takes 48 bytes instead of 80
type scattered struct {
	a    bool
	b    int64
	c    bool
	d    int64
	e    bool
	f, g int64
	h    bool
	i    int64
}

// Both orders take 48 bytes.
type sameClass struct {
	a       bool
	b, c, d int64
	e       bool
	f       int64
}

type unkeyed struct {
	a bool
	b int64
	c bool
}

type encoded struct {
	A bool
	B int64
	C bool
}

type holder struct{ Items []*encoded }

type printed struct {
	d bool
	e int64
	f bool
}

func (printed) mark() {}

type marker interface{ mark() }

type converted struct {
	g bool
	h int64
	i bool
}

type twin struct {
	g bool
	h int64
	i bool
}

type counted struct {
	j bool
	k int64
	l bool
}

type padded struct {
	m bool
	n int64
	_ [1]byte
}

var (
	lastNode      *node
	lastScattered *scattered
)

func useFields(xs []int) string {
	text, _ := json.Marshal(holder{Items: []*encoded{{B: 1}}})
	var m marker = printed{e: 2}
	var c counted
	atomic.AddInt64(&c.k, 1)
	return fmt.Sprint(unkeyed{true, 1, false}.b, string(text), m, twin(converted{h: 3}).h, c.k)
}
