package cluster

import (
	"context"
	"math/bits"
	"slices"
	"strconv"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
)

// A Census says which request each record of a corpus is.
type Census struct {
	Requests  []Request
	RequestOf []int32  // by record
	CaseOf    []uint64 // by record: the id that a case made from it would have
}

// batchBytes bounds how much text is held at once while a corpus is read.
const batchBytes = 2 << 20

// count takes in the records that the corpus has gained.
func (s *Census) count(ctx context.Context, c *corpus.Corpus) error {
	gained := c.Len() - len(s.RequestOf)
	s.RequestOf, s.CaseOf = slices.Grow(s.RequestOf, gained), slices.Grow(s.CaseOf, gained)
	s.Requests = slices.Grow(s.Requests, gained)
	slots := make([]int32, 2<<bits.Len(uint(len(s.Requests)+gained))) // each a request plus 1; a map takes five times as long to fill
	slot := func(key uint64) *int32 {
		for at := key; ; at++ {
			if slot := &slots[at&uint64(len(slots)-1)]; *slot == 0 || s.Requests[*slot-1].Key == key {
				return slot
			}
		}
	}
	for i := range s.Requests {
		*slot(s.Requests[i].Key) = int32(i + 1)
	}
	var batch []logs.Record
	var requests []Request
	size := 0
	flush := func() error {
		first := len(s.RequestOf)
		s.CaseOf, requests = s.CaseOf[:first+len(batch)], slices.Grow(requests[:0], len(batch))[:len(batch)]
		parallel.Ranges(len(batch), func(from, to int) {
			for i := from; i < to; i++ {
				requests[i] = NewRequest(first+i, &batch[i])
				s.CaseOf[first+i], _ = caseNumber(casefile.NewID(batch[i].Input, batch[i].History))
			}
		})
		for _, q := range requests {
			n := slot(q.Key)
			if *n > 0 {
				s.Requests[*n-1].Add(q)
			} else {
				s.Requests = append(s.Requests, q)
				*n = int32(len(s.Requests))
			}
			s.RequestOf = append(s.RequestOf, *n-1)
		}
		batch, size = batch[:0], 0
		return ctx.Err()
	}
	err := c.Since(len(s.RequestOf), func(_ int, r logs.Record) error {
		batch = append(batch, r)
		if size += 256 + len(r.Input) + len(r.Output) + 1024*len(r.History); size >= batchBytes {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// recount tallies the known records again, since feedback may have been joined to them.
func (s *Census) recount(c *corpus.Corpus) error {
	for i := range s.Requests {
		s.Requests[i].Tally = Tally{}
	}
	return c.Heads(0, func(i int, h corpus.Head) error {
		if i < len(s.RequestOf) {
			s.Requests[s.RequestOf[i]].add(newTally(i, h.Count, h.Signals))
		}
		return nil
	})
}

func caseNumber(id string) (uint64, bool) {
	n, err := strconv.ParseUint(id, 16, 64)
	return n, err == nil
}

// Origins returns, for those of the case ids that come from a record, its number.
func (s *Census) Origins(ids []string) map[string]int {
	wanted := make(map[uint64]string, len(ids))
	for _, id := range ids {
		if n, ok := caseNumber(id); ok {
			wanted[n] = id
		}
	}
	origins := map[string]int{}
	for record := 0; record < len(s.CaseOf) && len(wanted) > 0; record++ {
		if id, ok := wanted[s.CaseOf[record]]; ok {
			origins[id] = record
			delete(wanted, s.CaseOf[record])
		}
	}
	return origins
}

// inputs calls visit with batches of the wanted requests and their inputs, looking at records from on.
func (s *Census) inputs(c *corpus.Corpus, from int, wanted func(request int32) bool, visit func(requests []int32, inputs []string) error) error {
	var requests []int32
	var inputs []string
	size := 0
	flush := func() error {
		err := visit(requests, inputs)
		requests, inputs, size = requests[:0], inputs[:0], 0
		return err
	}
	err := c.Heads(from, func(i int, h corpus.Head) error {
		if i >= len(s.RequestOf) {
			return nil
		}
		if n := s.RequestOf[i]; int(s.Requests[n].First) == i && wanted(n) {
			requests, inputs = append(requests, n), append(inputs, h.Input)
		}
		if size += 64 + len(h.Input); size >= batchBytes {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}
