package printing

import (
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/current/logs"
)

type point struct{ x, y int }
type timed struct{ at time.Duration }
type chain struct {
	n    int
	next *point
}
type custom int
type name string

func (custom) Format(fmt.State, rune) {}

func (n name) String() string {
	_ = fmt.Sprintf("%#v %s", n, string(n))
	_ = fmt.Sprint(n)           // vet: printf
	return fmt.Sprintf("%v", n) // vet: printf
}

func wrappers(l *logs.Logger, text string) {
	l.Warn("%d", text) // vet: printf
	l.Warn("%s", text)
	l.Warn("%w", errors.ErrUnsupported) // vet: printf
	_ = logs.Wrap("%w", errors.ErrUnsupported)
	_ = logs.Wrap("%w", text) // vet: printf
	logs.Say("%d", 1)         // vet: printf
	logs.Joined("%d", text)
	logs.Changed("%d", text)
	logs.Generic[int]("%d", text) // vet: printf
	logs.Debugf("%d", text)       // vet 26: printf
	l.Hook("%d", text)            // vet 26: printf
	local := func(f string, a ...any) { l.Warn(f, a...) }
	local("%d") // vet 26: printf
}

func verbs(text string, values []any, p *point, v any) {
	fmt.Printf("%5.2f %+d %x %q %c %t %p %%\n", 1.5, 2, text, 'a', 65, true, p)
	fmt.Printf("%d %s %d %z\n", p, []byte(text), map[int]point{}, custom(1))
	fmt.Printf("%[2]*[1]d %.*s %y\n", 1, 2, text, v)
	fmt.Printf("%y\n", 1)        // vet: printf
	fmt.Printf("%x\n", nil)      // vet: printf
	fmt.Printf("%s\n", timed{})  // vet: printf
	fmt.Printf("%d\n", &chain{}) // vet: printf
	fmt.Printf("%*d\n", text, 1) // vet: printf
	fmt.Printf("%#s\n", text)    // vet: printf
	fmt.Printf("%[0]d\n", 1)     // vet: printf
	fmt.Printf("100%")           // vet: printf
	fmt.Printf("%d\n", 1, 2)     // vet: printf
	fmt.Printf("none\n", 1)      // vet: printf
	fmt.Printf("%v\n", time.Now) // vet: printf
	fmt.Printf(text)             // vet: printf
	fmt.Printf("%d %d %d\n", values...)
	fmt.Printf(text, 1)
	fmt.Printf(`%s
		%d`, text, text) // vet: printf
	fmt.Println("50% done, see a%2Fb")
	fmt.Println("line\n")       // vet: printf
	fmt.Println(os.Stderr, "x") // vet: printf
}

func generic[N ~int | ~uint8, A any](n N, a A) {
	fmt.Printf("%d %v\n", n, a)
	fmt.Printf("%s\n", n) // vet: printf
}

func impossible[T interface {
	int
	string
}](t T) {
	fmt.Printf("%s\n", t)
}

func assignedHere() {
	logs.Tracef = func(format string, args ...any) { fmt.Printf(format, args...) }
	logs.Tracef("%d", "text") // vet 26: printf
}
