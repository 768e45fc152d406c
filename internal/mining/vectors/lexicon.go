package vectors

import (
	"math"
	"strings"
	"sync"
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

	prepared sync.Once
	dims     map[uint64]int32 // by the hash of a term
	spelling *spelling
}

const (
	rarityFloor  = 1.8  // added to each IDF, so that rare words do not drown the rest
	pairWeight   = 0.4  // of a word pair, beside a word
	lengthPower  = 0.35 // in any language, short words are mostly grammar
	formWeight   = 0.65 // of a word that also counts towards its root
	singleWeight = 0.4  // of a word that only one text holds
)

// Learn builds a lexicon from texts. It keeps every word, and the pairs that two texts hold.
func Learn(texts []string) *Lexicon {
	type sighting struct{ texts, lastText, dim int32 }
	l := &Lexicon{}
	sightings := make(map[uint64]sighting, 4*len(texts))
	for i, words := range parallel.Map(texts, func(text string) []termWord { return appendWords(nil, text) }) {
		eachTerm(words, func(h uint64, first, second string) {
			seen := sightings[h]
			if seen.texts > 0 && seen.lastText == int32(i) {
				return
			}
			seen.texts++
			seen.lastText = int32(i)
			least := int32(1)
			if second != "" {
				least = 2
			}
			if seen.texts == least {
				seen.dim = int32(len(l.Terms))
				l.Terms = append(l.Terms, strings.TrimSuffix(first+" "+second, " "))
				l.Texts = append(l.Texts, seen.texts)
			} else if seen.texts > least {
				l.Texts[seen.dim] = seen.texts
			}
			sightings[h] = seen
		})
	}
	l.prepared.Do(l.prepare)
	l.Roots = l.spelling.roots(l.Terms)
	for d, term := range l.Terms {
		rarity := math.Log(float64(len(texts)+1) / (float64(l.Texts[d]) + 0.5))
		l.Weights = append(l.Weights, float32((rarity+rarityFloor)*shapeWeight(term)))
	}
	return l
}

// IsWord reports whether a dimension is a word, and not a pair.
func (l *Lexicon) IsWord(dim int32) bool { return !isPair(l.Terms[dim]) }

func isPair(term string) bool { return strings.Contains(term, " ") }

func shapeWeight(term string) float64 {
	switch {
	case isPair(term):
		return pairWeight
	case Unspaced(term):
		return 1
	}
	const usualLetters, mostLetters = 5, 8
	return math.Pow(float64(min(utf8.RuneCountInString(term), mostLetters))/usualLetters, lengthPower)
}

// prepare builds what is not stored.
func (l *Lexicon) prepare() {
	l.spelling = newSpelling(l.Terms, l.Texts)
	l.dims = make(map[uint64]int32, len(l.Terms))
	for d, term := range l.Terms {
		if first, second, ok := strings.Cut(term, " "); ok {
			l.dims[pair(hash(first), hash(second))] = int32(d)
		} else {
			l.dims[hash(term)] = int32(d)
		}
	}
}

// Vectors returns a vector for each text. An unknown word counts towards its root, if it has one.
func (l *Lexicon) Vectors(texts []string) []Vector {
	l.prepared.Do(l.prepare)
	vectors := make([]Vector, len(texts))
	parallel.Ranges(len(texts), func(from, to int) {
		var words []termWord
		var counts, scratch Sum
		count := func(h uint64, first, second string) {
			if d, known := l.dims[h]; known {
				l.count(&counts, d)
			} else if second == "" {
				root := l.spelling.root(first, unknownWord, &scratch)
				counts.add(root.Index, root.Similarity)
			}
		}
		for i := from; i < to; i++ {
			words = appendWords(words[:0], texts[i])
			eachTerm(words, count)
			v := counts.total()
			for n, d := range v.Dims {
				v.Values[n] = sublinear(v.Values[n]) * l.Weights[d]
			}
			v.normalise()
			vectors[i] = v
		}
	})
	return vectors
}

func (l *Lexicon) count(counts *Sum, d int32) {
	weight := float32(1)
	if root := l.Roots[d]; root.Similarity > 0 {
		counts.add(root.Index, root.Similarity)
		weight = formWeight
	}
	if l.Texts[d] == 1 {
		weight *= singleWeight
	}
	counts.add(d, weight)
}

// sublinear makes a term that is repeated count for little more than once.
func sublinear(count float32) float32 {
	if count <= 1 {
		return count
	}
	return 1 + float32(math.Log(float64(count)))/3
}
