package cluster

import (
	"cmp"
	"slices"
	"strings"

	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/corpus"
)

const (
	// sampleSize bounds how many distinct requests the intents are learnt from.
	// The rest go to the nearest intent, so time grows in step with the log.
	sampleSize = 12_000
	// TemplateSample bounds how many requests are searched for templates.
	TemplateSample = 1000
)

// Sample draws up to size of the requests, the much repeated ones first. The
// draw and its order depend on their text alone.
func Sample(requests []Request, size int) []int32 {
	rank := func(i int32) uint64 { return requests[i].Key / uint64(requests[i].Count) }
	byRank := func(a, b int32) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) }
	var drawn []int32
	limit := ^uint64(0)
	for i := range int32(len(requests)) {
		if rank(i) > limit {
			continue
		}
		if drawn = append(drawn, i); len(drawn) > 2*size {
			slices.SortFunc(drawn, byRank)
			drawn, limit = drawn[:size], rank(drawn[size])
		}
	}
	slices.SortFunc(drawn, byRank)
	return drawn[:min(size, len(drawn))]
}

// draw fills in the templates and the examples.
func (t *Traffic) draw(c *corpus.Corpus) error {
	drawn := Sample(t.Requests, sampleSize)
	place := make([]int32, len(t.Requests)) // in the draw, from 1
	t.Examples = make([]Example, len(drawn))
	for n, request := range drawn {
		place[request], t.Examples[n].Request = int32(n+1), request
	}
	var prompts []string
	err := t.inputs(c, 0, func(q int32) bool { return place[q] > 0 && place[q] <= TemplateSample }, func(_ []int32, inputs []string) error {
		for _, input := range inputs {
			prompts = append(prompts, strings.Clone(vectors.Searched(input)))
		}
		return nil
	})
	if err != nil {
		return err
	}
	t.Templates = vectors.LearnTemplates(prompts)
	return t.inputs(c, 0, func(q int32) bool { return place[q] > 0 }, func(requests []int32, inputs []string) error {
		for n, gist := range t.Templates.Gists(inputs) {
			t.Examples[place[requests[n]]-1].Gist = strings.Clone(gist)
		}
		return nil
	})
}
