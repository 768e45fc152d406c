package cluster

import (
	"context"
	"slices"
	"strconv"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/dialogue"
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

// An Index says which request each record is.
type Index struct {
	Requests  []Request
	RequestOf []int32 // by record
	// CaseOf has, by record, the id that a case made from it would have. It is 0 for a
	// turn that continues a conversation, since that id would take the whole history to work out.
	CaseOf []uint64
}

// A conversation is a run of records. A record that stands alone is a conversation of one.
type conversation struct {
	first   int // the index of records[0]
	records []logs.Record
}

// batchBytes bounds how much text is held at once while records are read.
const batchBytes = 2 << 20

// scan calls visit with batches of the conversations from a record on. They are valid until it returns.
func scan(ctx context.Context, records Records, from int, visit func([]conversation) error) error {
	var batch []logs.Record
	var conversations []conversation
	size := 0
	flush := func() error {
		conversations = conversations[:0]
		for run := range logs.Conversations(batch) {
			conversations = append(conversations, conversation{from, run})
			from += len(run)
		}
		if err := visit(conversations); err != nil {
			return err
		}
		batch, size = batch[:0], 0
		return ctx.Err()
	}
	err := records.Since(from, func(_ int, r logs.Record) error {
		if size >= batchBytes && !r.Continues {
			if err := flush(); err != nil {
				return err
			}
		}
		batch = append(batch, r)
		size += 512 + len(r.Input) + len(r.Output)
		for _, doc := range r.Context {
			size += len(doc.Text)
		}
		for _, call := range r.ToolCalls {
			size += len(call.Args) + len(call.Result)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// index takes in the records that there are beyond those known.
func (t *Traffic) index(ctx context.Context, records Records) error {
	known, gained := len(t.RequestOf), records.Len()-len(t.RequestOf)
	t.RequestOf, t.CaseOf = slices.Grow(t.RequestOf, gained), append(t.CaseOf, make([]uint64, gained)...)
	added := make([]Request, gained)
	err := scan(ctx, records, known, func(batch []conversation) error {
		parallel.Ranges(len(batch), func(from, to int) {
			for _, c := range batch[from:to] {
				AppendRequests(added[c.first-known:][:0], c.first, c.records)
				opener := c.records[0].Case()
				t.CaseOf[c.first], _ = caseNumber(opener.ID)
			}
		})
		for _, c := range batch {
			t.countTools(c)
		}
		return nil
	})
	t.add(added)
	return err
}

// add takes in the request of each new record. It uses up requests.
func (x *Index) add(requests []Request) {
	numbers := make(map[uint64]int32, len(requests))
	if len(x.Requests) == 0 {
		x.Requests = requests[:0]
	} else { // only the keys of the new records are mapped, which is quick when they are few
		for i := range requests {
			numbers[requests[i].Key] = None
		}
		for n := range x.Requests {
			if numbers[x.Requests[n].Key] == None {
				numbers[x.Requests[n].Key] = int32(n)
			}
		}
	}
	for _, q := range requests {
		n, seen := numbers[q.Key]
		if seen && n != None {
			x.Requests[n].Add(q.Tally)
		} else {
			n = int32(len(x.Requests))
			numbers[q.Key], x.Requests = n, append(x.Requests, q)
		}
		x.RequestOf = append(x.RequestOf, n)
	}
}

// A ToolTally is how often a tool was called.
type ToolTally struct {
	Count int   // exchanges
	First int32 // record
}

func (t *Traffic) countTools(c conversation) {
	for i := range c.records {
		for _, name := range dialogue.Tools(c.records[i].ToolCalls) {
			tally, seen := t.Tools[name]
			if !seen {
				tally.First = int32(c.first + i)
			}
			tally.Count += max(1, c.records[i].Count)
			t.Tools[name] = tally
		}
	}
}

// recount tallies the known records again, since feedback may have been joined to them.
func (x *Index) recount(records Records) error {
	for i := range x.Requests {
		x.Requests[i].Tally = Tally{}
	}
	return records.Since(0, func(i int, r logs.Record) error {
		if i < len(x.RequestOf) {
			x.Requests[x.RequestOf[i]].Add(newTally(i, &r))
		}
		return nil
	})
}

// firstOf returns a record's request if that is its first record, and otherwise nil.
func (x *Index) firstOf(record int) *Request {
	if record == None || int(x.Requests[x.RequestOf[record]].First) != record {
		return nil
	}
	return &x.Requests[x.RequestOf[record]]
}

func caseNumber(id string) (uint64, bool) {
	n, err := strconv.ParseUint(id, 16, 64)
	return n, err == nil && n != 0
}

// Origins returns, for those of the case ids that are in [Index.CaseOf], the record.
func (x *Index) Origins(ids []string) map[string]int {
	wanted := make(map[uint64]string, len(ids))
	for _, id := range ids {
		if n, ok := caseNumber(id); ok {
			wanted[n] = id
		}
	}
	origins := map[string]int{}
	for record := 0; record < len(x.CaseOf) && len(wanted) > 0; record++ {
		if id, ok := wanted[x.CaseOf[record]]; ok {
			origins[id] = record
			delete(wanted, x.CaseOf[record])
		}
	}
	return origins
}
