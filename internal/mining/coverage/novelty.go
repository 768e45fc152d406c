package coverage

import (
	"slices"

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

// novel judges the fresh texts.
func (s *comparison) novel() []bool {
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
		if cosine >= s.likeness().repeat {
			novel[i] = false
		} else if cosine < s.likeness().stranger {
			novel[i] = true
		}
	}
	return novel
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
	known := vectors.NewIndex(s.known)
	toIntent, toText, unheard := highest(vectors.NewIndex(s.centres), topics), highest(known, topics), s.unheard(topics)
	novel = make([]bool, len(topics))
	// Keywords alone are too few words for a new one to mean much; cases bring the rest.
	surprise := float32(0.5)
	if !s.Sampled() {
		surprise = 0.1 + 0.4*min(1, float32(len(s.known)-len(s.texts))/float32(2*len(s.centres)+1))
	}
	for i := range novel {
		novel[i] = max(toIntent[i], 0.7*toText[i])-surprise*unheard[i] < s.likeness().topic
	}
	return novel, highest(known, s.fresh)
}

// unrepresented clusters the fresh texts, and lists the members of each sizeable cluster that
// no known text is typical of. So "cancel my order" is new beside "when will my order arrive".
func (s *comparison) unrepresented() (novel []int) {
	const typical = 0.85 // a known text's cosine with the centre, beside the mean of the members'
	surprise := float32(0.25)
	if s.Sampled() { // a word that a sample of the traffic lacks says more than one that a few cases lack
		surprise = 1
	}
	p := cluster.Points{Vectors: s.fresh, Words: s.words, Dense: s.space.Dense()}
	partition := cluster.DefaultTuning(p.Dense).Divide(p, 1)
	centres, lengths := cluster.Centres(s.fresh, partition.Labels, partition.Count)
	best, unheard := highest(vectors.NewIndex(slices.Concat(s.known, s.centres)), centres), s.unheard(centres)
	for c, members := range cluster.Members(partition.Labels, partition.Count) {
		sizeable := len(members) >= max(20, len(s.fresh)/100)
		if sizeable && best[c]-surprise*unheard[c] < typical*lengths[c]/float32(len(members)) {
			novel = append(novel, members...)
		}
	}
	return novel
}

func highest(index *vectors.Index, queries []vectors.Vector) []float32 {
	cosines := make([]float32, len(queries))
	for i, best := range index.Nearest(queries, 1) {
		if len(best) > 0 {
			cosines[i] = best[0].Similarity
		}
	}
	return cosines
}

// unheard returns how much of each vector lies in words that no known text has.
func (s *comparison) unheard(vectors []vectors.Vector) []float32 {
	shares := make([]float32, len(vectors))
	if s.space.Dense() {
		return shares
	}
	fresh := slices.Repeat([]bool{true}, len(s.space.Lexicon.Terms))
	for _, v := range s.known {
		for _, d := range v.Dims {
			fresh[d] = false
		}
	}
	for i, v := range vectors {
		for n, d := range v.Dims {
			if fresh[d] && s.space.Lexicon.IsWord(d) {
				shares[i] += v.Values[n] * v.Values[n]
			}
		}
	}
	return shares
}
