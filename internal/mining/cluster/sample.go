package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
)

const (
	// SampleSize bounds how many distinct requests the intents are learnt from.
	// The rest go to the nearest intent, so time grows in step with the log.
	SampleSize = 12_000
	// TemplateSample bounds how many requests are searched for templates.
	TemplateSample = 1000
)

// Sample draws up to size of the requests, the much repeated ones first, and no
// pleasantry. The draw and its order depend on their text alone.
func Sample(requests []Request, size int) []int32 {
	rank := func(i int32) uint64 { return requests[i].Key / uint64(requests[i].Count) }
	byRank := func(a, b int32) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) }
	var drawn []int32
	limit := ^uint64(0)
	for i := range int32(len(requests)) {
		if requests[i].Role == Pleasantry || rank(i) > limit {
			continue
		}
		drawn = append(drawn, i)
		if len(drawn) > 2*size {
			slices.SortFunc(drawn, byRank)
			drawn, limit = drawn[:size], rank(drawn[size])
		}
	}
	slices.SortFunc(drawn, byRank)
	return drawn[:min(size, len(drawn))]
}

// A sample is what the intents are learnt from.
type sample struct {
	alone         []turn // the examples that stand alone
	conversations [][]turn
}

// draw fills in the templates and the examples. It also draws whole
// conversations, spread evenly over the log, with about as many turns.
func (t *Traffic) draw(ctx context.Context, records Records) (*sample, error) {
	drawn := Sample(t.Requests, SampleSize)
	place := make([]int32, len(t.Requests)) // in the draw, from 1
	t.Examples = make([]Example, len(drawn))
	for n, request := range drawn {
		place[request] = int32(n + 1)
	}
	turns, seen, taken := t.conversationTurns(), 0, 0
	s := &sample{}
	err := scan(ctx, records, 0, func(batch []conversation) error {
		for _, c := range batch {
			for i := range c.records {
				request := t.RequestOf[c.first+i]
				if place[request] > 0 && t.firstOf(c.first+i) != nil {
					r := &c.records[i]
					t.Examples[place[request]-1] = Example{
						Request: request, Conversation: int32(c.first), Tools: dialogue.Tools(r.ToolCalls),
						Gist: strings.Clone(vectors.Searched(r.Input)),
					}
				}
			}
			if standsAlone(c.records) {
				continue
			}
			if taken*turns <= seen*SampleSize {
				s.conversations = append(s.conversations, cloneTurns(turnsOf(c)))
				taken += len(c.records)
			}
			seen += len(c.records)
		}
		return nil
	})
	t.Templates = vectors.LearnTemplates(t.Gists()[:min(len(drawn), TemplateSample)])
	for i, gist := range t.Templates.Gists(t.Gists()) {
		e := &t.Examples[i]
		e.Gist = gist
		if q := &t.Requests[e.Request]; q.Role == Alone {
			s.alone = append(s.alone, turn{record: int(q.First), input: gist, tools: e.Tools})
		}
	}
	return s, err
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
