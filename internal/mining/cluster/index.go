package cluster

import (
	"context"
	"slices"
	"strconv"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/dialogue"
	"goldset/internal/traffic/logs"
)

// An Index says which request each record is.
type Index struct {
	Requests  []Request
	RequestOf []int32 // by record

	byKey map[uint64]int32 // built when it is first needed
}

// Find returns the number of the request that has a key.
func (x *Index) Find(key uint64) (n int32, found bool) {
	if x.byKey == nil {
		x.byKey = make(map[uint64]int32, cap(x.Requests))
		for n := range x.Requests {
			x.byKey[x.Requests[n].Key] = int32(n)
		}
	}
	n, found = x.byKey[key]
	return n, found
}

// Add counts the next record in its request, and returns the number of that.
func (x *Index) Add(q Request) (n int32, isNew bool) {
	n, found := x.Find(q.Key)
	if found {
		x.Requests[n].Add(q.Tally)
	} else {
		n = int32(len(x.Requests))
		x.byKey[q.Key] = n
		x.Requests = append(x.Requests, q)
	}
	x.RequestOf = append(x.RequestOf, n)
	return n, !found
}

// Exchanges returns how many exchanges the records stand for, without the pleasantries.
func (x *Index) Exchanges() (total int) {
	for i := range x.Requests {
		if q := &x.Requests[i]; q.Role != Pleasantry {
			total += q.Count
		}
	}
	return total
}

// firstOf returns a record's request if that is its first record, and otherwise nil.
func (x *Index) firstOf(record int) *Request {
	if record == None || int(x.Requests[x.RequestOf[record]].First) != record {
		return nil
	}
	return &x.Requests[x.RequestOf[record]]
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

// index takes in the records that there are beyond those known.
func (t *Traffic) index(ctx context.Context, records Records) error {
	known, gained := len(t.RequestOf), records.Len()-len(t.RequestOf)
	t.Stamp = records.Stamp(records.Len())
	t.Requests = slices.Grow(t.Requests, gained)
	t.CaseOf = append(t.CaseOf, make([]uint64, gained)...)
	return scan(ctx, records, known, func(batch []Conversation) error {
		requests := parallel.Map(batch, func(c Conversation) []Request {
			t.CaseOf[c.First] = caseNumber(c.Records[0].Case().ID)
			return c.Requests()
		})
		for n, c := range batch {
			for i, q := range requests[n] {
				t.Add(q)
				t.countTools(c.First+i, &c.Records[i])
			}
		}
		return nil
	})
}

// A ToolTally is how often a tool was called.
type ToolTally struct {
	Count int   // exchanges
	First int32 // record
}

func (t *Traffic) countTools(record int, r *logs.Record) {
	for _, name := range dialogue.Tools(r.ToolCalls) {
		tally, seen := t.Tools[name]
		if !seen {
			tally.First = int32(record)
		}
		tally.Count += max(1, r.Count)
		t.Tools[name] = tally
	}
}

// caseNumber returns 0 for an id that was not derived from a case's text.
func caseNumber(id string) uint64 {
	n, _ := strconv.ParseUint(id, 16, 64)
	return n
}

// Origins returns, for those of the case ids that are in [Traffic.CaseOf], the record.
func (t *Traffic) Origins(ids []string) map[string]int {
	wanted := make(map[uint64]string, len(ids))
	for _, id := range ids {
		wanted[caseNumber(id)] = id
	}
	delete(wanted, 0)
	origins := map[string]int{}
	for record, number := range t.CaseOf {
		if id, ok := wanted[number]; ok {
			origins[id] = record
			delete(wanted, number)
		}
	}
	return origins
}
