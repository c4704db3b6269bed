// Package cases has code whose output changes with any slip in order, sharing or types.
package cases

import (
	"fmt"
	. "strings"
)

var (
	events  []string
	counter int
	first   = next("first")
	second  = next("second") * 10
)

func show(values ...any) {
	for _, value := range values {
		events = append(events, fmt.Sprintf("%T:%v", value, value))
	}
}

// next has an effect, and a new value each time.
func next(label string) int {
	counter++
	events = append(events, label)
	return counter
}

func flush() {
	fmt.Println(Join(events, " "))
	events = nil
}

func init() { show("init of trace", first, second) }

type point struct {
	X, Y int
	Name string `json:"name"`
	Next *point
}

func (p *point) move(by int) int {
	p.X += by
	return p.X
}

func (p point) sum() int { return p.X + p.Y }

func (p point) scaled(by int, _ string) point {
	p.X *= by
	p.Y *= by
	return p
}

type labelled struct {
	point
	Label string
}

type color int

const (
	red color = iota
	green
	blue
	crimson = red
)

type shape interface{ area() float64 }

type square struct{ side float64 }

type circle struct{ radius float64 }

func (s square) area() float64 { return s.side * s.side }

func (c *circle) area() float64 { return 3 * c.radius * c.radius }
