package vectors

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/base/unionfind"
)

// Duplicates groups texts into sets of near duplicates. For each text it
// returns the index of the first text of its set.
//
// Near duplicates differ only in case, punctuation, courtesies, long numbers,
// and up to two typos or added words. The arithmetic is integer, so every
// processor gives the same sets.
func Duplicates(texts []string) []int {
	wordings := parallel.Map(texts, NewWording)
	sets := unionfind.New(len(texts))
	var distinct []int
	first := make(map[uint64]int, len(texts))
	pairs := make([][]uint64, len(texts))
	for i, w := range wordings {
		var whole uint64
		pairs[i], whole = wordPairs(w.words)
		if j, ok := first[whole]; ok && slices.Equal(w.words, wordings[j].words) {
			sets.Join(i, j)
			continue
		}
		first[whole] = i
		distinct = append(distinct, i)
	}
	for _, bucket := range buckets(pairs, distinct) {
		for n, i := range bucket {
			for _, j := range bucket[max(0, n-bucketReach):n] {
				if a, b := &wordings[i], &wordings[j]; a.Sketch.Near(b.Sketch) && a.Alike(*b) {
					sets.Join(int(i), int(j))
				}
			}
		}
	}
	for i := range sets {
		sets[i] = sets.Find(i)
	}
	return sets
}

// DuplicateCases is [Duplicates] for cases: both the inputs and the histories
// must be near duplicates, and the context and the vars must be the same.
func DuplicateCases(cases []casefile.Case) []int {
	inputs, histories := make([]string, len(cases)), make([]string, len(cases))
	for i, c := range cases {
		inputs[i], histories[i] = c.Input, Transcript(c.History)
	}
	type question struct {
		input, history int
		given          Setting
	}
	sets, pasts := Duplicates(inputs), Duplicates(histories)
	first := make(map[question]int, len(cases))
	for i, c := range cases {
		key := question{sets[i], pasts[i], Setting(0).With(c.Context, c.Vars)}
		if _, ok := first[key]; !ok {
			first[key] = i
		}
		sets[i] = first[key]
	}
	return sets
}

// Transcript joins the turns of a history into one text.
func Transcript(history []casefile.Turn) string {
	var b strings.Builder
	for _, turn := range history {
		b.WriteString(turn.Content + "\n")
	}
	return b.String()
}

// bucketReach bounds the comparisons for each text, which keeps the work
// linear when even a text's rarest word pairs are common.
const bucketReach = 256

// wordPairs hashes each pair of neighbouring words, the two ends included, and the whole text.
func wordPairs(words []word) (pairs []uint64, whole uint64) {
	pairs = make([]uint64, 0, len(words)+2)
	var previous uint64
	for _, w := range words {
		h := hash(w.text)
		pairs = append(pairs, pair(previous, h))
		whole = pair(whole, h)
		previous = h
	}
	pairs = append(pairs, pair(previous, 0))
	if len(words) == 1 { // a typo in the only word leaves no pair whole, but it leaves the first letter
		pairs = append(pairs, hash(words[0].text[:1]))
	}
	return pairs, whole
}

// buckets returns groups of texts that share one of their rarest word pairs.
// An edit breaks two pairs at most, so texts within e edits of each other
// share one of their 2e+1 rarest.
func buckets(pairs [][]uint64, texts []int) [][]int32 {
	total := 0
	for _, i := range texts {
		total += len(pairs[i])
	}
	// Pairs that share a slot are counted together, which only makes them seem commoner.
	counts := make([]uint16, 1<<min(26, bits.Len(uint(total))+1))
	mask := uint64(len(counts) - 1)
	for _, i := range texts {
		for _, p := range pairs[i] {
			counts[p&mask] = min(counts[p&mask], math.MaxUint16-1) + 1
		}
	}
	var entries []uint64 // a pair's hash above a text's index
	for _, i := range texts {
		ranked, rarest := pairs[i], 2*edits(len(pairs[i])-1)+1
		for n, p := range ranked {
			ranked[n] = uint64(counts[p&mask])<<32 | p>>32 // its count above its hash
		}
		slices.Sort(ranked)
		ranked = slices.Compact(ranked)
		for _, p := range ranked[:min(len(ranked), rarest)] {
			if shared := p>>32 > 1; shared {
				entries = append(entries, p<<32|uint64(i))
			}
		}
	}
	return byHash(entries)
}

// byHash groups the texts of the entries that have one hash, and leaves out those that are alone.
func byHash(entries []uint64) [][]int32 {
	slices.Sort(entries)
	members := make([]int32, len(entries))
	var all [][]int32
	for from, n := 0, 0; n < len(entries); n++ {
		members[n] = int32(entries[n])
		if n+1 == len(entries) || entries[n+1]>>32 != entries[n]>>32 {
			if n > from {
				all = append(all, members[from:n+1])
			}
			from = n + 1
		}
	}
	return all
}
