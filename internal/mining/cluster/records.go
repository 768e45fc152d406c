package cluster

import (
	"context"
	"slices"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// Records is what mining needs of the cache of records. The turns of a conversation are adjacent.
type Records interface {
	ID() string
	Revision() string
	Stamp(n int) string
	Len() int
	At(i int) (logs.Record, error)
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

// scan calls visit with batches of the conversations from a record on. They are valid until it returns.
func scan(ctx context.Context, records Records, from int, visit func([]Conversation) error) error {
	const batchBytes = 2 << 20
	var batch []logs.Record
	size := 0
	flush := func() error {
		if err := visit(Conversations(batch, from)); err != nil {
			return err
		}
		from += len(batch)
		batch = batch[:0]
		size = 0
		return ctx.Err()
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
	if err != nil {
		return err
	}
	return flush()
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
