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

// Ranges is [For] for steps that share scratch memory: it calls do on a few
// ranges that together make 0 to n. The ranges depend on the number of cores,
// so an index's result must not depend on its range.
func Ranges(n int, do func(from, to int)) {
	const least = 64 // fewer are not worth a goroutine
	parts := max(1, min(4*runtime.GOMAXPROCS(0), n/least))
	For(parts, func(p int) { do(p*n/parts, (p+1)*n/parts) })
}

// Each is [For] for tiny steps.
func Each(n int, do func(i int)) {
	Ranges(n, func(from, to int) {
		for i := from; i < to; i++ {
			do(i)
		}
	})
}

// Map returns what do, a tiny step, makes of each value.
func Map[T, R any](values []T, do func(T) R) []R {
	results := make([]R, len(values))
	Each(len(values), func(i int) { results[i] = do(values[i]) })
	return results
}
