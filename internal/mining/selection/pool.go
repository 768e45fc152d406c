package selection

import (
	"context"
	"math/bits"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
)

// A pool is the requests that selection chooses among: the examples that the
// intents were learnt from, and the worst failures and rare tools, wherever they are in the log.
type pool struct {
	*claims
	scale
	members        []member
	vectors        []vectors.Vector
	index          *vectors.Index
	cases          []int          // by intent
	inConversation map[int32]int  // how many were picked from each
	called         map[string]int // how many cases call each tool
	weights        Weights
	sum            vectors.Sum // scratch
}

const (
	failuresPerKind = 200  // the least that are looked at from outside the examples
	comparedCases   = 2000 // the most known cases that the members are compared with
)

func newPool(ctx context.Context, in *cluster.Intents, known Known, budget int, w Weights) (*pool, error) {
	cl, err := newClaims(in, known)
	if err != nil {
		return nil, err
	}
	p := &pool{
		claims: cl, scale: newScale(in), weights: w,
		cases: make([]int, len(in.Catalog.Intents)), inConversation: map[int32]int{}, called: map[string]int{},
	}
	examples, err := p.examples(budget)
	if err != nil {
		return nil, err
	}
	words, err := p.embed(ctx, examples)
	if err != nil {
		return nil, err
	}
	p.index = vectors.NewIndex(p.vectors)
	p.addMembers(examples)
	perCase := float32(in.Exchanges()) / float32(budget)
	parallel.Ranges(len(examples), func(from, to int) {
		for i := from; i < to; i++ {
			m := &p.members[i]
			m.merit = p.merit(m, &examples[i], words[i], float32(in.Requests[m.request].Count)/perCase)
		}
	})
	return p, p.account(ctx, known.Cases)
}

// embed fills in the vectors of examples, and returns their word vectors. The
// traffic has those of its own examples, which come first.
func (p *pool) embed(ctx context.Context, examples []cluster.Example) (words []vectors.Vector, err error) {
	texts := make([]string, len(examples))
	for i, e := range examples {
		texts[i] = e.Gist
	}
	own := len(p.Examples)
	if !p.Space.Dense() {
		words, err = p.Space.Vectors(ctx, texts[own:])
		p.vectors = append(p.Words(), words...)
		return p.vectors, err
	}
	p.vectors, err = p.Space.Vectors(ctx, texts)
	return append(p.Words(), p.Space.Words(texts[own:], nil)...), err
}

// examples returns the traffic's examples, and the requests beyond them that must have a chance.
func (p *pool) examples(budget int) ([]cluster.Example, error) {
	examples := slices.Clone(p.Examples)
	if len(examples) < cluster.SampleSize { // those are all the requests
		return examples, nil
	}
	for _, n := range p.beyondTheSample(budget) {
		first := p.Requests[n].First
		r, err := p.Records.At(int(first))
		if err != nil {
			return nil, err
		}
		examples = append(examples, cluster.Example{
			Request: n, Conversation: first - int32(max(r.Turn-1, 0)), Tools: dialogue.Tools(r.ToolCalls),
			Gist: p.Templates.Gists([]string{r.Input})[0],
		})
	}
	return examples, nil
}

// beyondTheSample lists the worst failures, a call of each tool, and more requests if those could not fill the budget.
func (p *pool) beyondTheSample(budget int) (extra []int32) {
	have, free := make([]bool, len(p.Requests)), 0
	for _, e := range p.Examples {
		have[e.Request] = true
		if !p.claimed(e.Request) {
			free++
		}
	}
	add := func(n int32) {
		if !have[n] && !p.claimed(n) {
			have[n], extra = true, append(extra, n)
		}
	}
	var counts [8]int
	for _, n := range p.failures(p.claims) {
		kinds := p.kinds(&p.Requests[n])
		mildest, worst := bits.TrailingZeros8(kinds), bits.Len8(kinds)-1
		if !have[n] && min(counts[mildest], counts[worst]) < max(failuresPerKind, budget) {
			add(n)
			counts[mildest]++
			counts[worst]++
		}
	}
	for _, tool := range p.toolsByUse(budget) {
		add(p.RequestOf[p.Tools[tool].First])
	}
	for n := int32(0); int(n) < len(p.Requests) && (free+len(extra))/2 < budget; n++ {
		add(n)
	}
	return extra
}

// toolsByUse lists up to limit of the traffic's tools, the most called first.
func (p *pool) toolsByUse(limit int) []string {
	tools := p.Catalog.ToolsByUse()
	return tools[:min(limit, len(tools))]
}

// account notes what the known cases already cover.
func (p *pool) account(ctx context.Context, cases []*casefile.Case) error {
	if len(cases) == 0 {
		return nil
	}
	numbers := p.Catalog.Numbers()
	var inputs []string
	for i, c := range cases {
		for _, tool := range dialogue.Exercised(c) {
			p.called[tool]++
		}
		intent, named := numbers[c.Intent]
		if record, ok := p.origins[c.ID]; ok { // the clusters may have moved since the case was named
			intent, named = int(p.Number(p.Requests[p.RequestOf[record]].Cluster)), true
		}
		if named && intent != cluster.None {
			p.cases[intent]++
		}
		if i%(len(cases)/comparedCases+1) == 0 {
			inputs = append(inputs, c.Input)
		}
	}
	points, err := p.Space.Vectors(ctx, p.Templates.Gists(inputs))
	if err != nil {
		return err
	}
	vectors.NewIndex(points).Compare(p.vectors, func(i int, cosines []float32) {
		m := &p.members[i]
		m.nearest = vectors.Highest(cosines).Similarity
		m.nearestBlend = m.nearest // a known case has no neighbours to be blended with
	})
	return nil
}
