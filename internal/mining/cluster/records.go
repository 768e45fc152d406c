package cluster

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// Records is what mining needs of the cache of records. The turns of a conversation are adjacent.
type Records interface {
	ID() string
	Revision() string
	Stamp(n int) string
	Len() int
	At(i int) (logs.Record, error) // safe for concurrent use
	Since(from int, visit func(i int, r logs.Record) error) error
}

// A Conversation is a run of records. A record that stands alone is a conversation of one.
type Conversation struct {
	First   int // the index of Records[0]
	Records []logs.Record
}

// Conversations cuts records into conversations. first is the index of records[0].
func Conversations(records []logs.Record, first int) []Conversation {
	all := make([]Conversation, 0, len(records))
	for run := range logs.Conversations(records) {
		all = append(all, Conversation{first, run})
		first += len(run)
	}
	return all
}

func (c Conversation) standsAlone() bool {
	byUser := func(turn casefile.Turn) bool { return turn.Role == "user" }
	return len(c.Records) == 1 && !slices.ContainsFunc(c.Records[0].History, byUser)
}

// scan calls visit with batches of the conversations from a record on.
// Each is valid until visit returns, and the next is read meanwhile.
func scan(ctx context.Context, records Records, from int, visit func([]Conversation) error) error {
	const batchBytes = 2 << 20
	var visiting errgroup.Group
	var batch, visited []logs.Record
	size := 0
	flush := func() error {
		if err := cmp.Or(visiting.Wait(), ctx.Err()); err != nil {
			return err
		}
		conversations := Conversations(batch, from)
		visiting.Go(func() error { return visit(conversations) })
		from += len(batch)
		batch, visited = visited[:0], batch
		size = 0
		return nil
	}
	err := records.Since(from, func(_ int, r logs.Record) error {
		if size >= batchBytes && !r.Continues {
			if err := flush(); err != nil {
				return err
			}
		}
		batch = append(batch, r)
		size += SizeOf(&r)
		return nil
	})
	if err == nil {
		err = flush()
	}
	return cmp.Or(err, visiting.Wait())
}

// SizeOf returns about how many bytes of memory a record holds, beside its history.
func SizeOf(r *logs.Record) int {
	size := 512 + len(r.Input) + len(r.Output)
	for _, doc := range r.Context {
		size += len(doc.Text)
	}
	for _, call := range r.ToolCalls {
		size += len(call.Args) + len(call.Result)
	}
	return size
}
