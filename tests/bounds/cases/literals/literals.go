// A literal gets its room first, and each element is stored before the next is read. The compiler
// says which checks stay.
package literals

type Entry struct {
	size int
	name string
}

type Table struct {
	entries []Entry
	next    *Table
}

type Row struct {
	low, high, width int
	name             string
	sizes            []int
}

var Last Row

//go:noinline
func look(r *Row) int { return r.low }

//go:noinline
func count(first int, rest ...int) int { return len(rest) }

func OnHeap(t *Table) *Row {
	if len(t.entries) < 2 {
		return nil
	}
	return &Row{low: t.entries[0].size, high: t.entries[1].size}
}

func FromLocal(entries []Entry) *Row {
	if len(entries) < 2 {
		return nil
	}
	return &Row{low: entries[0].size, high: entries[1].size}
}

func OnStack(t *Table) int {
	if len(t.entries) < 1 || len(t.next.entries) < 1 {
		return 0
	}
	return look(&Row{low: t.entries[0].size, high: t.next.entries[0].size})
}

func SameIndex(t *Table, i int) *Row {
	return &Row{name: t.entries[i].name, sizes: []int{t.entries[i].size, t.entries[i].size}}
}

func Keyed(t *Table, i int) []Entry {
	return []Entry{2: {size: t.entries[i].size}, {name: t.entries[i].name}}
}

func Variadic(sizes []int) int { return count(sizes[0], sizes[1], 0) }

func Large(t *Table) {
	if len(t.next.entries) > 0 {
		Last = Row{low: t.next.entries[0].size}
	}
}
