package selection

import (
	"context"
	"math/bits"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// A pool is the requests that selection chooses among: the examples that the
// intents were learnt from, and the worst failures, wherever they are in the log.
type pool struct {
	*claims
	scale
	members []member
	vectors []vectors.Vector
	index   *vectors.Index
	cases   []int     // by intent
	owed    []float32 // by part, after [cluster.None]: how many cases its size is worth, or 0 once it has one
	weights weights
	sum     vectors.Sum // scratch
}

const (
	failuresPerKind = 200  // the least that are looked at from outside the examples
	comparedCases   = 2000 // the most known cases that the members are compared with
)

func newPool(ctx context.Context, in *cluster.Intents, known Known, budget int) (*pool, error) {
	cl, err := newClaims(in, known)
	if err != nil {
		return nil, err
	}
	p := &pool{claims: cl, scale: newScale(in), cases: make([]int, len(in.Catalog.Intents)), weights: weightsFor(in.Space)}
	examples, err := p.examples(budget)
	if err != nil {
		return nil, err
	}
	words, err := p.embed(ctx, examples)
	if err != nil {
		return nil, err
	}
	p.index = vectors.NewIndex(p.vectors)
	p.enrol(examples, budget)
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

// examples returns the traffic's examples and worst failures, and more
// requests if those could not fill the budget.
func (p *pool) examples(budget int) ([]cluster.Example, error) {
	examples := slices.Clone(p.Examples)
	if len(examples) == len(p.Requests) {
		return examples, nil
	}
	have, free := make([]bool, len(p.Requests)), 0
	for _, e := range examples {
		if have[e.Request] = true; !p.claimed(e.Request) {
			free++
		}
	}
	var extra []int32
	var counts [8]int
	for _, n := range p.failures(p.claims) {
		kind := bits.TrailingZeros8(p.kinds(&p.Requests[n]))
		if worst := bits.Len8(p.kinds(&p.Requests[n])) - 1; !have[n] && min(counts[kind], counts[worst]) < max(failuresPerKind, budget) {
			have[n], extra = true, append(extra, n)
			counts[kind]++
			counts[worst]++
		}
	}
	for n := range int32(len(p.Requests)) {
		if (free+len(extra))/2 < budget && !have[n] && !p.claimed(n) {
			extra = append(extra, n)
		}
	}
	inputs := make([]string, len(extra))
	for i, n := range extra {
		r, err := p.Records.At(int(p.Requests[n].First))
		if err != nil {
			return nil, err
		}
		inputs[i] = vectors.Searched(r.Input)
	}
	for i, gist := range p.Templates.Gists(inputs) {
		examples = append(examples, cluster.Example{Request: extra[i], Part: cluster.None, Gist: gist})
	}
	return examples, nil
}

// account notes what the known cases already cover.
func (p *pool) account(ctx context.Context, cases []*casefile.Case) error {
	if len(cases) == 0 {
		return nil
	}
	numbers := p.Catalog.Numbers()
	var inputs []string
	for i, c := range cases {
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
		m.shade = m.nearest // a known case has no neighbours to be blended with
	})
	return nil
}
