package coverage

import (
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// A comparison is the known texts and a sample of the new ones, in one space.
type comparison struct {
	*Reference
	space        *vectors.Space
	known, fresh []vectors.Vector // known starts with the reference's texts, and goes on with the cases
	words        []vectors.Vector // the word vectors of the fresh texts
	centres      []vectors.Vector // of the intents
}

// How many distinct requests it takes to know what is ordinary, and to know it so well that no other test is needed.
const leastTraffic, ampleTraffic = 100, 2000

// novel lists the fresh texts that are novel.
func (s *comparison) novel() (found []int) {
	var novel []bool
	var nearest []float32
	if s.Sampled() && len(s.texts) >= leastTraffic {
		novel, nearest = s.unusual()
	} else {
		novel, nearest = s.offTopic()
	}
	if len(s.texts) < ampleTraffic {
		for _, i := range s.unrepresented() {
			novel[i] = true
		}
	}
	for i, cosine := range nearest {
		if cosine < s.likeness().stranger || novel[i] && cosine < s.likeness().repeat {
			found = append(found, i)
		}
	}
	return found
}

// offTopic judges without a sample of ordinary traffic. A text is novel if it
// and its neighbours together resemble no intent and no known text, and the
// more so if their words are new. It also returns each text's highest cosine
// with a known one.
func (s *comparison) offTopic() (novel []bool, nearest []float32) {
	topics := make([]vectors.Vector, len(s.fresh))
	var sum vectors.Sum
	for i, neighbours := range vectors.Neighbours(s.fresh, 20) {
		sum.Add(s.fresh[i], 1)
		for _, m := range neighbours {
			sum.Add(s.fresh[m.Index], 3*m.Similarity*m.Similarity)
		}
		topics[i], _ = sum.Take()
	}
	// Keywords alone are too few words for a new one to mean much; cases bring the rest.
	surprise := float32(0.5)
	if !s.Sampled() {
		casesPerIntent := float32(len(s.known)-len(s.texts)) / (float32(len(s.centres)) + 0.5)
		surprise = 0.1 + 0.2*min(2, casesPerIntent)
	}
	toIntent, toText, unheard := highest(topics, s.centres), highest(topics, s.known), s.unheard(topics)
	for i := range topics {
		novel = append(novel, max(toIntent[i], 0.7*toText[i])-surprise*unheard[i] < s.likeness().topic)
	}
	return novel, highest(s.fresh, s.known)
}

// unrepresented clusters the fresh texts, and lists the members of each sizeable cluster that
// no known text is typical of. So "cancel my order" is new beside "when will my order arrive".
func (s *comparison) unrepresented() (novel []int) {
	const typical = 0.85 // a known text's cosine with the centre, beside the mean of the members'
	surprise := float32(0.25)
	if s.Sampled() { // a word that a sample of the traffic lacks says more than one that a few cases lack
		surprise = 1
	}
	partition := cluster.DefaultTuning(s.space.Dense()).Divide(cluster.Points{Vectors: s.fresh, Words: s.words}, 1)
	centres, lengths := cluster.Centres(s.fresh, partition.Labels, partition.Count)
	best, unheard := highest(centres, slices.Concat(s.known, s.centres)), s.unheard(centres)
	for c, members := range cluster.Members(partition.Labels, partition.Count) {
		sizeable := len(members) >= max(20, len(s.fresh)/100)
		if sizeable && best[c]-surprise*unheard[c] < typical*lengths[c]/float32(len(members)) {
			novel = append(novel, members...)
		}
	}
	return novel
}

// highest returns each query's highest cosine with any of others.
func highest(queries, others []vectors.Vector) []float32 {
	return parallel.Map(vectors.NewIndex(others).Closest(queries), func(m vectors.Match) float32 { return m.Similarity })
}

// unheard returns how much of each vector lies in words that no known text has.
func (s *comparison) unheard(points []vectors.Vector) []float32 {
	shares := make([]float32, len(points))
	if s.space.Dense() {
		return shares
	}
	fresh := slices.Repeat([]bool{true}, len(s.space.Lexicon.Terms))
	for _, v := range s.known {
		for _, d := range v.Dims {
			fresh[d] = false
		}
	}
	for i, v := range points {
		for n, d := range v.Dims {
			if fresh[d] && s.space.Lexicon.IsWord(d) {
				shares[i] += v.Values[n] * v.Values[n]
			}
		}
	}
	return shares
}
