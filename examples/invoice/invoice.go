// Package invoice prices an order and prints it. It is written plainly, and has not been tuned.
package invoice

import (
	"fmt"
	"strconv"
)

type Item struct {
	Name     string
	Quantity int
	Cents    int
}

type Line struct {
	Name  string
	Net   int
	Tax   int
	Gross int
}

// Price works out what each item costs, with tax at a rate in percent.
func Price(items []Item, rate int) ([]Line, error) {
	if rate < 0 {
		return nil, fmt.Errorf("the tax rate %d is negative", rate)
	}
	var lines []Line
	for _, item := range items {
		net := item.Quantity * item.Cents
		tax := net * rate / 100
		lines = append(lines, Line{item.Name, net, tax, net + tax})
	}
	return lines, nil
}

// Print gives one row of text for each line.
func Print(lines []Line) string {
	text := ""
	for _, line := range lines {
		text += line.Name + "\t" + strconv.Itoa(line.Gross) + "\n"
	}
	return text
}
