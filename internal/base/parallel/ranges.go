package parallel

import "runtime"

// Ranges is [For] for steps that are tiny or share scratch memory: it calls do
// on a few ranges that together make 0 to n. The ranges depend on the number of
// cores, so an index's result must not depend on its range.
func Ranges(n int, do func(from, to int)) {
	const least = 64 // fewer are not worth a goroutine
	parts := max(1, min(4*runtime.GOMAXPROCS(0), n/least))
	For(parts, func(p int) { do(p*n/parts, (p+1)*n/parts) })
}

// Map returns what do, a tiny step, makes of each value.
func Map[T, R any](values []T, do func(T) R) []R {
	results := make([]R, len(values))
	Ranges(len(values), func(from, to int) {
		for i := from; i < to; i++ {
			results[i] = do(values[i])
		}
	})
	return results
}
