package vectors

import (
	"math"

	"goldset/internal/base/parallel"
)

// spelling relates a word to a commoner one that looks like it, so that
// "cancelled" and "cancle" count towards "cancel". Character n-grams would do
// that too, with five times the dimensions and no better clusters.
type spelling struct {
	texts []int32
	words map[uint64][]int32 // those that hold each n-gram
	sizes []int32            // how many n-grams each word has
}

const (
	formLikeness = 0.6  // the least share of n-grams that a word has in common with its root
	typoLikeness = 0.42 // the same for a word so rare that it may be a typo
	maxHolders   = 500  // of one n-gram; it bounds the work on logs full of random tokens

	unknownWord = -1 // stands for the dimension of a word that has none
)

func newSpelling(terms []string, texts []int32) *spelling {
	s := &spelling{texts, map[uint64][]int32{}, make([]int32, len(terms))}
	for d, term := range terms {
		if texts[d] < 2 || isPair(term) {
			continue
		}
		for _, g := range grams(term) {
			s.sizes[d]++
			if len(s.words[g]) < maxHolders {
				s.words[g] = append(s.words[g], int32(d))
			}
		}
	}
	return s
}

// grams hashes a word's runs of three letters, and its prefixes too, because
// the start of a word says more about its meaning than the end.
func grams(word string) []uint64 {
	const longestWord, longestPrefix = 40, 6
	runes := []rune(word)
	if len(runes) < 3 || len(runes) > longestWord || runes[0] == '[' {
		return nil
	}
	all := make([]uint64, 0, len(runes)+3)
	var prefix uint64
	for i, r := range runes {
		prefix = pair(prefix, uint64(r))
		if i >= 1 && i < longestPrefix {
			all = append(all, prefix)
		}
		if i >= 2 {
			all = append(all, uint64(runes[i-2])<<42|uint64(runes[i-1])<<21|uint64(r))
		}
	}
	return all
}

func (s *spelling) roots(terms []string) []Match {
	roots := make([]Match, len(terms))
	parallel.Ranges(len(terms), func(from, to int) {
		var shared Sum
		for d := from; d < to; d++ {
			if !isPair(terms[d]) {
				roots[d] = s.root(terms[d], int32(d), &shared)
			}
		}
	})
	return roots
}

// root returns the word that word is a form of, and how much it counts towards
// it: 0 if there is none. self is the word's own dimension, and shared is scratch memory.
func (s *spelling) root(word string, self int32, shared *Sum) Match {
	own, least := int32(0), typoLikeness
	if self != unknownWord {
		own = s.texts[self]
	}
	if own > 2 {
		least = formLikeness
	}
	all := grams(word)
	for _, g := range all {
		for _, d := range s.words[g] {
			if s.texts[d] > own || s.texts[d] == own && d < self {
				shared.add(d, 1)
			}
		}
	}
	var best Match
	var bestScore float64
	counts := shared.total()
	for n, d := range counts.Dims {
		likeness := float64(counts.Values[n]) / math.Sqrt(float64(len(all))*float64(s.sizes[d]))
		if likeness < least {
			continue
		}
		const commonerFirst, sameWord = 0.03, 0.8 // a word this alike counts in full
		if score := likeness + commonerFirst*math.Log(float64(s.texts[d])); score > bestScore {
			best = Match{d, float32(min(1, likeness/sameWord))}
			bestScore = score
		}
	}
	return best
}
