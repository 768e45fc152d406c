package selection

import (
	"math"
	"math/bits"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// Weights say what each trait of a request is worth when a diverse case is
// picked. bench/fit fits them, to reach the most intents with the least junk.
type Weights struct {
	// A real request has neighbours, and junk is made of words that nobody else used.
	Support, Density, UniqueWords float32
	// An intent that is too rare for a cluster hides at the edge of another, where users seldom repeat each other.
	Repeated, RepeatedNeighbours, Margin float32
	// Two requests of one intent may share no word, but their neighbours do. So
	// likeness to a case counts both by itself and between neighbourhoods.
	Likeness, NeighbourhoodLikeness float32
}

// DefaultWeights returns the weights for a model's vectors, or for word vectors.
func DefaultWeights(dense bool) Weights {
	w := Weights{
		Support: 0.18, Density: 0.72, UniqueWords: 0.45, Repeated: 0.1, RepeatedNeighbours: 0.28, Margin: 0.22,
		Likeness: 0.32, NeighbourhoodLikeness: 0.7,
	}
	if dense { // a model finds neighbours for any real request, so their lack says more
		w.Support, w.Density, w.UniqueWords, w.Likeness = 0.8, 1.15, 0.35, 1.05
	}
	return w
}

// merit is the part of a member's novelty that no pick changes. casesWorth is its traffic, in cases of the budget.
func (p *pool) merit(m *member, e *cluster.Example, words vectors.Vector, casesWorth float32) float32 {
	density := e.Density
	if n := len(m.neighbours); n > 0 && p.Space.Dense() { // a model's wide graph reaches into other intents
		density = m.neighbours[n-1].Similarity
	}
	w := p.weights
	genuine := w.Support*min(e.Support, 0.5) + w.Density*density - w.UniqueWords*uniqueWords(words, p.Space.Lexicon)
	repeats := mean(m.neighbours, func(i int32) float32 { return p.members[i].repeated })
	busy := w.Repeated*m.repeated + w.RepeatedNeighbours*repeats + w.Margin*min(m.margin, 0.3)
	const popularity = 0.35 // a request that is alone a case's worth of traffic deserves one all the same
	return genuine - busy + popularity*clamp(casesWorth-0.5)
}

// novelty is maximal marginal relevance: merit, less likeness to the cases so far.
func (p *pool) novelty(m *member) float32 {
	around := m.nearestBlend
	if len(m.neighbours) > 0 {
		around = mean(m.neighbours, func(i int32) float32 { return p.members[i].nearestBlend })
	}
	w := p.weights
	return m.merit - w.Likeness*m.nearest - w.NeighbourhoodLikeness*around + p.turnWorth(m)
}

// typicality leans to the much repeated, and away from the cases so far. A task is best shown where the system acted.
func (p *pool) typicality(m *member) float32 {
	score := m.fit - 0.6*m.nearest + 0.12*log(p.Requests[m.request].Count) + 0.05*log(int(m.followers)+1)
	if m.role == cluster.Decision || m.role == cluster.OpeningDecision {
		score++
	}
	return score + p.turnWorth(m)
}

// gravity is high for the worst signals and the most failures.
func (p *pool) gravity(m *member) float32 {
	failed := p.Requests[m.request].Failed
	return 0.25*float32(bits.Len8(m.kinds)) + 0.1*log(failed+1) - m.nearest - p.crowding(m)
}

// turnWorth puts opening requests and decisions before the turns between them.
func (p *pool) turnWorth(m *member) float32 {
	if m.role == cluster.FollowUp {
		return -2 - p.crowding(m)
	}
	return -p.crowding(m)
}

// crowding spreads the cases over conversations and tools.
func (p *pool) crowding(m *member) (crowding float32) {
	for _, tool := range m.tools {
		crowding = max(crowding, 0.1*float32(min(p.called[tool], 4)))
	}
	if m.role == cluster.Alone {
		return crowding
	}
	return crowding + 0.5*float32(p.inConversation[m.conversation])
}

// uniqueWords is how much of a word vector is made of words that no other text has.
func uniqueWords(words vectors.Vector, lexicon *vectors.Lexicon) (share float32) {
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
