// Package parallel spreads a loop over every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do for each i below n, in no set order, and returns when all are done.
func For(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
