package cluster

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"goldset/internal/base/parallel"
)

// SampleSize bounds how many distinct requests the intents are learnt from.
// The rest go to the nearest intent, so time grows in step with the log.
const SampleSize = 12_000

// Sample draws up to size of the requests, the much repeated ones first, and no
// pleasantry. The draw and its order depend on their text alone.
func Sample(requests []Request, size int) []int32 {
	rank := func(i int32) uint64 { return requests[i].Key / uint64(requests[i].Count) }
	byRank := func(a, b int32) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) }
	var drawn []int32
	limit := uint64(math.MaxUint64)
	for i := range int32(len(requests)) {
		if requests[i].Role == Pleasantry || rank(i) > limit {
			continue
		}
		drawn = append(drawn, i)
		if len(drawn) > 2*size {
			slices.SortFunc(drawn, byRank)
			limit = rank(drawn[size])
			drawn = drawn[:size]
		}
	}
	slices.SortFunc(drawn, byRank)
	return drawn[:min(size, len(drawn))]
}

// A sample is what the intents are learnt from.
type sample struct {
	requests      []turn   // one for each example
	alone         [][]turn // those of the requests that stand alone, each as a conversation
	conversations [][]turn
	starts        map[int]bool // the first record of each of those
}

// draw starts the examples. It also draws whole conversations, spread evenly over the log, with about as many turns.
func (t *Traffic) draw(ctx context.Context, records Records) (*sample, error) {
	drawn := Sample(t.Requests, SampleSize)
	exampleOf := make(map[int]int, len(drawn)) // by record
	for n, request := range drawn {
		exampleOf[int(t.Requests[request].First)] = n
	}
	t.Examples = make([]Example, len(drawn))
	s := &sample{requests: make([]turn, len(drawn)), starts: map[int]bool{}}
	turns, seen, taken := t.conversationTurns(), 0, 0
	err := scan(ctx, records, 0, func(batch []Conversation) error {
		for _, c := range batch {
			for i := range c.Records {
				if n, ok := exampleOf[c.First+i]; ok {
					t.Examples[n] = Example{Request: drawn[n], Conversation: int32(c.First)}
					s.requests[n] = c.request(i).clone()
				}
			}
			if c.standsAlone() {
				continue
			}
			if taken*turns <= seen*SampleSize {
				s.conversations = append(s.conversations, parallel.Map(c.turns(), turn.clone))
				s.starts[c.First] = true
				taken += len(c.Records)
			}
			seen += len(c.Records)
		}
		return nil
	})
	for n, request := range drawn {
		if q := &t.Requests[request]; q.Role == Alone {
			s.alone = append(s.alone, s.requests[n:n+1])
			s.starts[int(q.First)] = true
		}
	}
	return s, err
}

// clone lets a turn outlive the batch that it was read in.
func (u turn) clone() turn {
	u.input = strings.Clone(u.input)
	u.reply = strings.Clone(u.reply)
	return u
}

// conversationTurns counts the records that are part of a longer conversation.
func (t *Traffic) conversationTurns() (turns int) {
	for _, request := range t.RequestOf {
		if t.Requests[request].Role != Alone {
			turns++
		}
	}
	return turns
}
