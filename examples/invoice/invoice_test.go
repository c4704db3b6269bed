package invoice

import (
	"strconv"
	"testing"
)

func TestInvoice(t *testing.T) {
	lines, err := Price([]Item{{"tea", 2, 250}, {"cup", 1, 900}}, 20)
	if text := Print(lines); err != nil || text != "tea\t600\ncup\t1080\n" {
		t.Fatalf("got %q, %v", text, err)
	}
}

func BenchmarkInvoice(b *testing.B) {
	items := make([]Item, 40)
	for i := range items {
		items[i] = Item{"item " + strconv.Itoa(i), i%5 + 1, 199 + i}
	}
	for b.Loop() {
		lines, _ := Price(items, 20)
		Print(lines)
	}
}
