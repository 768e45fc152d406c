package selection

import (
	"cmp"
	"context"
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
	weights Weights
	members []member

	// By member:
	vectors      []vectors.Vector
	index        *vectors.Index
	nearest      []float32 // its highest cosine with a case
	nearestBlend []float32 // its highest cosine with a case blended with that case's neighbours

	cases          []int          // by intent
	inConversation map[int32]int  // how many were picked from each
	called         map[string]int // how many cases call each tool
}

// A member is a request that could be picked.
type member struct {
	cluster.Example
	request    *cluster.Request
	neighbours []vectors.Match
	number     int // in the pool
	intent     int32
	signals    cluster.Failures
	fit        float32 // its cosine with its intent's centre
	margin     float32 // how much lower its cosine is with the next intent's
	merit      float32 // see [pool.merit]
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
		claims: cl, weights: w,
		cases: make([]int, len(in.Catalog.Intents)), inConversation: map[int32]int{}, called: map[string]int{},
	}
	extra, err := p.examples(p.beyondTheSample(budget))
	if err != nil {
		return nil, err
	}
	examples := slices.Concat(in.Examples, extra)
	p.vectors = parallel.Map(examples, func(e cluster.Example) vectors.Vector { return e.Words.Vector() })
	words := p.vectors
	if in.Space.Dense() {
		p.vectors, err = in.Space.Vectors(ctx, parallel.Map(examples, func(e cluster.Example) string { return e.Gist }))
		if err != nil {
			return nil, err
		}
	}
	p.index = vectors.NewIndex(p.vectors)
	p.addMembers(examples)
	perCase := float32(in.Exchanges()) / float32(budget)
	parallel.Each(len(p.members), func(i int) { p.members[i].merit = p.merit(&p.members[i], words[i], perCase) })
	return p, p.account(ctx, known.Cases)
}

// beyondTheSample lists the worst failures, a call of each tool, and more requests if those could not fill the budget.
func (p *pool) beyondTheSample(budget int) (extra []int32) {
	have, free := make([]bool, len(p.Requests)), 0
	for _, e := range p.Examples {
		have[e.Request] = true
		if !p.claimed[e.Request] {
			free++
		}
	}
	add := func(n int32) {
		if !have[n] && !p.claimed[n] {
			have[n] = true
			extra = append(extra, n)
		}
	}
	counts := map[cluster.Failures]int{}
	for _, n := range p.failures() {
		if signals := p.signals(&p.Requests[n]); !have[n] && counts[signals] < max(failuresPerKind, budget) {
			add(n)
			counts[signals]++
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

// examples makes examples, with no neighbours, of requests that are not among the traffic's own.
func (p *pool) examples(requests []int32) ([]cluster.Example, error) {
	examples, inputs := make([]cluster.Example, len(requests)), make([]string, len(requests))
	errs := make([]error, len(requests))
	parallel.Each(len(requests), func(i int) {
		first := p.Requests[requests[i]].First
		r, err := p.Records.At(int(first))
		conversation := first - int32(max(r.Turn-1, 0))
		examples[i] = cluster.Example{Request: requests[i], Conversation: conversation, Tools: dialogue.Tools(r.ToolCalls)}
		inputs[i], errs[i] = r.Input, err
	})
	gists := p.Templates.Gists(inputs)
	for i, words := range p.Space.Lexicon.Vectors(gists) {
		examples[i].Gist, examples[i].Words = gists[i], words.Pack()
	}
	return examples, cmp.Or(errs...)
}

// addMembers makes a member of each example.
func (p *pool) addMembers(examples []cluster.Example) {
	p.members = make([]member, len(examples))
	vectors.NewIndex(p.Centres).Compare(p.vectors, func(i int, cosines []float32) {
		q := &p.Requests[examples[i].Request]
		m := member{Example: examples[i], request: q, number: i, margin: 1}
		m.neighbours = m.Neighbours.Matches()
		m.intent, m.signals = p.Number(q.Cluster), p.signals(q)
		if m.intent != cluster.None {
			m.fit = cosines[q.Cluster]
			for c, cosine := range cosines {
				if cosine > 0 && p.Number(int32(c)) != m.intent {
					m.margin = min(m.margin, m.fit-cosine)
				}
			}
		}
		p.members[i] = m
	})
}

// account notes what the known cases already cover.
func (p *pool) account(ctx context.Context, cases []*casefile.Case) error {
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
	for _, m := range vectors.NewIndex(points).Closest(p.vectors) {
		p.nearest = append(p.nearest, m.Similarity)
	}
	p.nearestBlend = slices.Clone(p.nearest) // a known case has no neighbours to be blended with
	return nil
}

// cover notes that a member now has a case.
func (p *pool) cover(m *member) {
	var sum vectors.Sum
	sum.Add(p.vectors[m.number], 1)
	for _, n := range m.neighbours {
		sum.Add(p.vectors[n.Index], n.Similarity)
	}
	blend, _ := sum.Take()
	highest := [][]float32{p.nearest, p.nearestBlend}
	p.index.Compare([]vectors.Vector{p.vectors[m.number], blend}, func(query int, cosines []float32) {
		for i, c := range cosines {
			if c > highest[query][i] {
				highest[query][i] = c
			}
		}
	})
	p.inConversation[m.Conversation]++
	for _, tool := range m.Tools {
		p.called[tool]++
	}
	if m.intent != cluster.None {
		p.cases[m.intent]++
	}
}
