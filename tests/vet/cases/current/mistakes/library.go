package mistakes

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"slices"
	"sync"
	"time"
)

func library(err error, host string, port int, v any, s []int) {
	start := time.Now()
	defer fmt.Println(time.Since(start)) // vet: defers
	defer func() { fmt.Println(time.Since(start)) }()
	_ = start.Format("2006-02-01 15:04") // vet: timeformat

	var target failure
	_ = errors.As(err, &target)
	_ = errors.As(err, target)      // vet: errorsas
	_ = errors.As(err, &err)        // vet: errorsas
	_ = json.Unmarshal(nil, target) // vet: unmarshal
	_ = json.NewDecoder(nil).Decode(v)

	address := fmt.Sprintf("%s:%d", host, port) // vet: hostport
	net.Dial("tcp", address)
	net.Listen("tcp", fmt.Sprintf("%s:%d", host, port))

	unbuffered, buffered := make(chan os.Signal), make(chan os.Signal, 1)
	signal.Notify(unbuffered) // vet: sigchanyzer
	signal.Notify(buffered)

	slog.Info("m", "k", 1, slog.Int("n", 2), v, 3)
	slog.Info("m", "k")           // vet: slog
	slog.Default().Warn("m", err) // vet: slog

	fmt.Errorf("lost")     // vet: unusedresult
	slices.Delete(s, 0, 1) // vet: unusedresult
	err.Error()            // vet: unusedresult

	var wg sync.WaitGroup
	go func() {
		wg.Add(1) // vet: waitgroup
	}()
}

func genericTargets[E error, A any](err error, e E, a A) {
	_ = errors.As(err, &e)
	_ = errors.As(err, a)
	_ = errors.As(err, e) // vet: errorsas
}
