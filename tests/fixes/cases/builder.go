package main

import "strconv"

// fix: Build s in a strings.Builder
func joins(xs []int) string {
	s := ""
	for i, x := range xs {
		if i > 0 {
			s += ", "
		}
		s += "<" + strconv.Itoa(x) + ">"
	}
	return s
}

// fix: Build s in a strings.Builder
func keepsSnapshots(xs []int) (all []string) {
	s := "[" + strconv.Itoa(len(xs))
	for _, x := range xs {
		s = s + string(rune(x*1000)) + "é"
		if len(s) > 200 {
			all = append(all, s)
			s = ""
		}
	}
	s += s
	return append(all, s)
}

// fix: Build prefix in a strings.Builder
func extendsParameter(xs []int, prefix string) string {
	for _, x := range xs {
		if x == 50 {
			break
		}
		prefix += string([]byte{byte(x), '.'})
	}
	return prefix
}

var shared string

func change() string {
	shared += "!"
	shared = shared[len(shared)-1:]
	return "-"
}

// fix: Build s in a strings.Builder
func keepsOrder(xs []int) string {
	var s string
	for range xs {
		shared = "?"
		s += shared + change()
	}
	return s
}

func returnsBare(xs []int) (s string) {
	for _, x := range xs {
		if x == 2 {
			return
		}
		s += "x"
	}
	return
}

func prepends(xs []int) string {
	s := ""
	for _, x := range xs {
		s = strconv.Itoa(x) + s
	}
	return s
}

func cutsBack(xs []int) string {
	s := "abc"
	for range xs {
		s += "xy"
		s = s[1:]
	}
	return s
}

func isCaptured(xs []int) (s string) {
	defer func() { s += "." }()
	for range xs {
		s += "x"
	}
	return s
}

func hidesPackage(strings []int) string {
	s := ""
	for range strings {
		s += "x"
	}
	return s
}

func startsAnew(xs []int) (n int) {
	for _, x := range xs {
		s := "a"
		s += strconv.Itoa(x)
		n += len(s)
	}
	return n
}
