package vectors

import (
	"math"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/parallel"
)

// A Lexicon turns texts into sparse TF-IDF vectors over the words and word
// pairs of the texts that it was learnt from. Its fields are exported to be
// stored. It is safe for concurrent use.
type Lexicon struct {
	Terms   []string  // a word, or two with a space between
	Texts   []int32   // how many texts hold each term
	Weights []float32 // what each term counts for
	Roots   []Match   // for each word, a commoner one that it is a form of, if any

	dims     func() map[uint64]int32
	spelling func() *spelling
}

const (
	rarityFloor  = 1.8  // added to each IDF, so that rare words do not drown the rest
	pairWeight   = 0.4  // of a word pair, beside a word
	hanWeight    = 0.85 // of a pair of characters, which is what a word is in Chinese
	lengthPower  = 0.35 // in any language, short words are mostly grammar
	formWeight   = 0.65 // of a word that also counts towards its root
	singleWeight = 0.4  // of a word that only one text holds
)

// Learn builds a lexicon from texts.
func Learn(texts []string) *Lexicon {
	type sighting struct{ texts, last, dim int32 }
	l := &Lexicon{}
	sightings := make(map[uint64]sighting, 4*len(texts))
	var s splitter
	for i, text := range texts {
		for _, t := range s.split(text) {
			seen := sightings[t.hash]
			if seen.last == int32(i+1) {
				continue
			}
			seen.texts, seen.last = seen.texts+1, int32(i+1)
			if least := t.leastTexts(); seen.texts == least {
				seen.dim = int32(len(l.Terms))
				l.Terms, l.Texts = append(l.Terms, strings.Clone(t.String())), append(l.Texts, least)
			} else if seen.texts > least {
				l.Texts[seen.dim]++
			}
			sightings[t.hash] = seen
		}
	}
	l.Weights = make([]float32, len(l.Terms))
	for d, term := range l.Terms {
		rarity := math.Log(float64(len(texts)+1) / (float64(l.Texts[d]) + 0.5))
		l.Weights[d] = float32((rarity + rarityFloor) * shapeWeight(term))
	}
	l.Restore()
	l.Roots = l.spelling().roots(l.Terms)
	return l
}

// IsWord reports whether a dimension is a word, and not a pair.
func (l *Lexicon) IsWord(dim int32) bool { return !isPair(l.Terms[dim]) }

func isPair(term string) bool { return strings.Contains(term, " ") }

func shapeWeight(term string) float64 {
	first, _ := utf8.DecodeRuneInString(term)
	switch {
	case isPair(term) && Unspaced(first):
		return hanWeight
	case isPair(term):
		return pairWeight
	case Unspaced(first):
		return 1
	case !unicode.IsLetter(first):
		return 0.5
	}
	return math.Pow(float64(min(utf8.RuneCountInString(term), 8))/5, lengthPower)
}

// Restore makes a lexicon ready for use after its fields were decoded.
func (l *Lexicon) Restore() {
	l.spelling = sync.OnceValue(func() *spelling { return newSpelling(l.Terms, l.Texts) })
	l.dims = sync.OnceValue(func() map[uint64]int32 {
		dims := make(map[uint64]int32, len(l.Terms))
		for d, term := range l.Terms {
			if first, second, ok := strings.Cut(term, " "); ok {
				dims[pair(hash(first), hash(second))] = int32(d)
			} else {
				dims[hash(term)] = int32(d)
			}
		}
		return dims
	})
}

// Vectors returns a vector for each text.
func (l *Lexicon) Vectors(texts []string) []Vector {
	vectors, dims := make([]Vector, len(texts)), l.dims()
	parallel.Ranges(len(texts), func(from, to int) {
		var s splitter
		var sum, shared Sum
		guesses := map[uint64]Match{}
		for i := from; i < to; i++ {
			for _, t := range s.split(texts[i]) {
				if d, known := dims[t.hash]; known {
					l.count(&sum, d)
				} else if t.second == "" {
					root, guessed := guesses[t.hash]
					if !guessed {
						root = l.spelling().root(t.first, -1, &shared)
						guesses[t.hash] = root
					}
					sum.add(root.Index, root.Similarity)
				}
			}
			for _, d := range sum.dims {
				if x := sum.values[d]; x > 1 {
					sum.values[d] = 1 + float32(math.Log(float64(x)))/3
				}
				sum.values[d] *= l.Weights[d]
			}
			vectors[i], _ = sum.Take()
		}
	})
	return vectors
}

func (l *Lexicon) count(sum *Sum, d int32) {
	weight := float32(1)
	if root := l.Roots[d]; root.Similarity > 0 {
		sum.add(root.Index, root.Similarity)
		weight = formWeight
	}
	if l.Texts[d] == 1 {
		weight *= singleWeight
	}
	sum.add(d, weight)
}
