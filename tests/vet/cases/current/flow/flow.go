package flow

import (
	"context"
	"log"

	"example.com/current/logs"
)

func dropped(parent context.Context) context.Context {
	ctx, _ := context.WithCancel(parent) // vet: lostcancel
	return ctx
}

func early(parent context.Context, n int) error {
	ctx, cancel := context.WithTimeout(parent, 1) // vet: lostcancel
	if n > 0 {
		return ctx.Err() // vet: lostcancel
	}
	cancel()
	return nil
}

func exits(parent context.Context, n int) {
	_, cancel := context.WithCancel(parent)
	switch n {
	case 0:
		logs.Die(1)
	case 1:
		log.Fatal("no")
	case 2:
		fallthrough
	default:
		cancel()
	}
}

func skipped(parent context.Context, c chan int) {
	_, cancel := context.WithCancel(parent) // vet: lostcancel
outer:
	for {
		select {
		case <-c:
			break outer
		default:
			cancel()
		}
	}
} // vet: lostcancel

func handed(parent context.Context) (ctx context.Context, cancel func()) {
	ctx, cancel = context.WithCancel(parent)
	return
}

func unreachable(n int) int {
	for n > 0 {
		continue
		n-- // vet: unreachable
	}
	for {
		if n == 0 {
			break
		}
	}
	if n == 1 {
		goto end
	}
	switch n {
	case 2:
		panic(n)
	default:
		return 1
	}
	println() // vet: unreachable
	return 2
end:
	select {}
	return 3 // vet: unreachable
}
