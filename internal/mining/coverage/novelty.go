package coverage

import (
	"slices"

	"goldset/internal/mining/vectors"
)

// A scene is the known texts and a sample of the new ones, in one space.
type scene struct {
	*Reference
	space        *vectors.Space
	known, fresh []vectors.Vector // known starts with the reference's texts, and goes on with the cases
	centres      []vectors.Vector // of the intents
}

// leastTraffic is how many distinct requests it takes to know what is ordinary.
const leastTraffic = 100

// novel judges the fresh texts.
func (s *scene) novel() []bool {
	var novel []bool
	var nearest []float32
	if s.Sampled() && len(s.texts) >= leastTraffic {
		novel, nearest = s.unusual()
	} else {
		novel, nearest = s.offTopic()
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
func (s *scene) offTopic() (novel []bool, nearest []float32) {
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
func (s *scene) unheard(vectors []vectors.Vector) []float32 {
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
