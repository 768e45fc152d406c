package bert

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"goldset/internal/model/bert/kernel"
	"goldset/internal/model/bert/tokenizer"
)

// batchRows is how many tokens make a batch: enough to repay fetching the
// weights from memory, and few enough for the activations to stay in cache.
const batchRows = 288

// A batch is sequences laid end to end with no padding, and one core's memory for them.
type batch struct {
	items   []item
	lengths []int
	rows    int

	hidden, wide, attended, update kernel.Matrix
	scratch                        kernel.Scratch
}

var batches = sync.Pool{New: func() any { return new(batch) }}

type item struct {
	tokenizer.Sequence
	index int // among the call's sequences
	row   int // of its first token
}

// run encodes the n sequences that input gives, and hands each finished batch
// to output. Both are called from every core at once.
func (e *encoder) run(
	ctx context.Context, n int, input func(index int) tokenizer.Sequence, output func(*batch) error,
) error {
	workers := min(runtime.GOMAXPROCS(0), n)
	g, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range workers {
		g.Go(func() error {
			b := batches.Get().(*batch)
			defer batches.Put(b)
			for ctx.Err() == nil {
				b.items, b.lengths, b.rows = b.items[:0], b.lengths[:0], 0
				// A small call is shared out even though no batch fills.
				for b.rows < batchRows && len(b.items)*workers < n {
					index := int(taken.Add(1)) - 1
					if index >= n {
						break
					}
					s := input(index)
					b.items = append(b.items, item{s, index, b.rows})
					b.lengths = append(b.lengths, len(s.IDs))
					b.rows += len(s.IDs)
				}
				if b.rows == 0 {
					return nil
				}
				if err := e.forward(b); err != nil {
					return err
				}
				if err := output(b); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return g.Wait()
}
