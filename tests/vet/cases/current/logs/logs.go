package logs

import (
	"fmt"
	"log"
	"os"
)

type Pair struct{ Key, Value string }

type Logger struct{ Hook func(string, ...any) }

func New() *Logger {
	l := &Logger{}
	l.Hook = func(format string, args ...any) { log.Printf(format, args...) }
	return l
}

func (l *Logger) Warn(format string, args ...any) { l.write(1, format, args...) }

func (l *Logger) write(level int, format string, args ...any) {
	fmt.Fprintf(os.Stderr, format, args...)
}

func Say(args ...any)                       { fmt.Println(args...) }
func Wrap(format string, args ...any) error { return fmt.Errorf(format, args...) }
func Joined(format string, args ...any)     { fmt.Printf("> "+format, args...) }
func Forgetful(format string, args ...any)  { fmt.Printf(format, args) } // vet: printf
func Generic[T any](f string, args ...any)  { fmt.Printf(f, args...) }
func Die(code int)                          { Say("bye"); os.Exit(code) }

func Changed(format string, args ...any) {
	format += "\n"
	fmt.Printf(format, args...)
}

var Debugf = func(format string, args ...any) { fmt.Printf(format, args...) }

var Tracef func(format string, args ...any)
