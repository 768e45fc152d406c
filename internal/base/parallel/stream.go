package parallel

import (
	"errors"
	"runtime"
)

// maxWorkers bounds the items in flight, and so the memory, on a large machine.
const maxWorkers = 16

var errStopped = errors.New("the pipeline has stopped")

// Stream passes each item that produce sends through work, several at once, and
// gives the results to consume in order, on the caller's goroutine. It returns
// the first error in the stream's order. After an error it does not wait for
// produce, which may be blocked in a read; its next send fails.
func Stream[In, Out any](produce func(send func(In) error) error, work func(In) Out, consume func(Out) error) error {
	stopped := make(chan struct{})
	defer close(stopped)
	workers := min(runtime.GOMAXPROCS(0), maxWorkers)
	pending, jobs := make(chan chan Out, workers+1), make(chan func(), workers+2)
	for range workers {
		go func() {
			for job := range jobs {
				job()
			}
		}()
	}
	var produced error
	go func() {
		defer close(pending)
		defer close(jobs)
		produced = produce(func(item In) error {
			result := make(chan Out, 1)
			select {
			case pending <- result:
				jobs <- func() { result <- work(item) }
				return nil
			case <-stopped:
				return errStopped
			}
		})
	}()
	for result := range pending {
		if err := consume(<-result); err != nil {
			return err
		}
	}
	return produced
}
