package selection

import (
	"math"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// Weights say what each trait of a request is worth when a diverse case is
// picked. bench/fit fits them, to reach the most intents in logs that hold some junk.
type Weights struct {
	// A real request has neighbours, and junk is made of words that nobody else used.
	Density, UniqueWords float32
	// An intent that is too rare for a cluster hides where users seldom repeat each other.
	Repeated, RepeatedNeighbours float32
	// Two requests of one intent may share no word, but their neighbours do. So
	// likeness to a case counts both by itself and between neighbourhoods.
	Likeness, NeighbourhoodLikeness float32
}

// DefaultWeights returns the weights for a model's vectors, or for word vectors.
func DefaultWeights(dense bool) Weights {
	w := Weights{
		Density: 0.72, UniqueWords: 0.45, Repeated: 0.1, RepeatedNeighbours: 0.28,
		Likeness: 0.32, NeighbourhoodLikeness: 0.7,
	}
	if dense { // a model finds neighbours for any real request, so their lack says more
		w.Density, w.Likeness = 1.15, 1.05
	}
	return w
}

// merit is the part of a member's novelty that no pick changes. perCase is the traffic for each case of the budget.
func (p *pool) merit(m *member, words vectors.Vector, perCase float32) float32 {
	density := m.Density
	if n := len(m.neighbours); n > 0 && p.Space.Dense() { // a model's wide graph reaches into other intents
		density = m.neighbours[n-1].Similarity
	}
	repeated := func(i int32) float32 { return float32(min(p.members[i].request.Count-1, 1)) }
	w := p.weights
	genuine := w.Density*density - w.UniqueWords*uniqueWords(words, p.Space.Lexicon)
	busy := w.Repeated*repeated(int32(m.number)) + w.RepeatedNeighbours*mean(m.neighbours, repeated)
	// A request that is alone a case's worth of traffic deserves one all the same.
	popular := 0.35 * min(max(float32(m.request.Count)/perCase-0.5, 0), 1)
	return genuine - busy + popular
}

// novelty is maximal marginal relevance: merit, less likeness to the cases so far.
func (p *pool) novelty(m *member) float32 {
	around := p.nearestBlend[m.number]
	if len(m.neighbours) > 0 {
		around = mean(m.neighbours, func(i int32) float32 { return p.nearestBlend[i] })
	}
	w := p.weights
	return m.merit - w.Likeness*p.nearest[m.number] - w.NeighbourhoodLikeness*around + p.turnWorth(m)
}

// typicality leans to the much repeated. A task is best shown where the system acted.
func (p *pool) typicality(m *member) float32 {
	score := m.fit + 0.12*log(m.request.Count)
	if role := m.request.Role; role == cluster.Decision || role == cluster.OpeningDecision {
		score++
	}
	return score + p.turnWorth(m)
}

// gravity is high for the worst signals and the most failures.
func (p *pool) gravity(m *member) float32 {
	return 0.25*float32(m.signals.Gravity()) + 0.1*log(m.request.Failed+1) - p.nearest[m.number] - p.crowding(m)
}

// turnWorth puts opening requests and decisions before the turns between them.
func (p *pool) turnWorth(m *member) float32 {
	if m.request.Role == cluster.FollowUp {
		return -2 - p.crowding(m)
	}
	return -p.crowding(m)
}

// crowding spreads the cases over conversations and tools.
func (p *pool) crowding(m *member) (crowding float32) {
	for _, tool := range m.Tools {
		crowding = max(crowding, 0.1*float32(min(p.called[tool], 4)))
	}
	if m.request.Role == cluster.Alone {
		return crowding
	}
	return crowding + 0.5*float32(p.inConversation[m.Conversation])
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
		sum += n.Similarity * value(n.Index)
		total += n.Similarity
	}
	return sum / total
}

func log(n int) float32 { return float32(math.Log(float64(n))) }
