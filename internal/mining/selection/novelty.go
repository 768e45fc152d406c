package selection

import (
	"math"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// weights are the part of a score that depends on the kind of vector. All the
// constants in this file were fitted together, to reach the most true intents
// with the least junk, on logs of 600 to 12,000 records.
type weights struct{ nearest, support, horizon, stray float32 }

func weightsFor(space *vectors.Space) weights {
	if space.Dense() { // a model finds neighbours for any real request, so their lack says more
		return weights{nearest: 1.05, support: 0.8, horizon: 1.15, stray: 0.35}
	}
	return weights{nearest: 0.32, support: 0.18, horizon: 0.72, stray: 0.65}
}

// novelty is maximal marginal relevance: merit, less likeness to the cases so
// far. Two requests of one intent may share no word, but their neighbours do, so
// most of the likeness is that between neighbourhoods. A small cluster with no
// case has a claim to one by its size.
func (s *selector) novelty(m *member) float32 {
	shade := m.shade
	if len(m.neighbours) > 0 {
		shade = mean(m.neighbours, func(i int32) float32 { return s.members[i].shade })
	}
	novelty := m.merit - s.weights.nearest*m.nearest - 0.7*shade + 0.2*clamp(s.owed[m.part+1]-0.5)
	if m.intent == cluster.None {
		return novelty
	}
	return novelty - 0.016*float32(min(s.cases[m.intent], 13))
}

// merit is high for a request that is neither junk nor more of a busy intent.
// An intent that is too rare for a cluster hides at the edge of another, where
// few requests have it for a neighbour and users seldom repeat each other. A
// request that is alone a case's worth of traffic deserves one all the same.
func (p *pool) merit(m *member, e *cluster.Example, words vectors.Vector, casesWorth float32) float32 {
	horizon := e.Horizon
	if n := len(m.neighbours); n > 0 && p.Space.Dense() { // a model's wide graph reaches into other intents
		horizon = m.neighbours[n-1].Similarity
	}
	w := p.weights
	genuine := w.support*min(e.Support, 0.5) + w.horizon*horizon - w.stray*stray(words, p.Space.Lexicon) + 0.02*log(min(len(e.Gist), 200)+1)
	repeats := 0.1*m.repeated + 0.28*mean(m.neighbours, func(i int32) float32 { return p.members[i].repeated })
	busy := repeats + 0.045*log(int(m.followers)+1) + 0.22*min(m.margin, 0.3)
	return genuine - busy + 0.35*clamp(casesWorth-0.5)
}

// stray is how much of a word vector is made of words that nobody else used, as junk is.
func stray(words vectors.Vector, lexicon *vectors.Lexicon) (share float32) {
	if len(words.Dims) == 0 {
		return 1
	}
	for n, d := range words.Dims {
		if lexicon.Texts[d] == 1 {
			share += words.Values[n] * words.Values[n]
		}
	}
	return share
}

// mean averages a value over neighbours, the nearer counting for more.
func mean(neighbours []vectors.Match, value func(member int32) float32) float32 {
	sum, total := float32(0), float32(1e-9)
	for _, n := range neighbours {
		sum, total = sum+n.Similarity*value(n.Index), total+n.Similarity
	}
	return sum / total
}

func log(n int) float32 { return float32(math.Log(float64(n))) }

// clamp keeps x between 0 and 1.
func clamp(x float32) float32 { return min(max(x, 0), 1) }
