package vectors

import (
	"math"
	"strings"

	"goldset/internal/base/parallel"
)

// Qualifiers are the words before a noun that make no difference to what is
// asked, as in "close my gold account" and "pay my water bill". A model makes
// more of them than of the verb, and would group requests by plan or by utility.
// A key is the hash of such a word and its noun.
type Qualifiers map[uint64]bool

// indifference is how alike the rest of the texts must be, whichever qualifier they have.
const indifference = 0.95

// LearnQualifiers finds the words that two others could stand in for, before one noun.
func LearnQualifiers(texts []string) Qualifiers {
	u := newUsage(texts)
	nouns := u.nouns()
	found := make([][]phrase, len(nouns))
	parallel.For(len(nouns), func(n int) { found[n] = u.interchangeable(nouns[n]) })
	q := Qualifiers{}
	for _, phrases := range found {
		for _, p := range phrases {
			q[pair(u.hashes[p.word], u.hashes[p.noun])] = true
		}
	}
	return q
}

// interchangeable returns those of a noun's phrases that stand in the same kind of text as two others.
func (u *usage) interchangeable(phrases []phrase) (found []phrase) {
	ignored := map[int32]bool{phrases[0].noun: true}
	for _, p := range phrases {
		ignored[p.word] = true
	}
	var sum Sum
	settings := make([]Vector, len(phrases))
	for n, p := range phrases {
		settings[n] = u.setting(p, ignored, &sum)
	}
	for n, p := range phrases {
		alike := 0
		for other := range phrases {
			if other != n && settings[n].Dot(settings[other]) >= indifference {
				alike++
			}
		}
		if alike >= leastPhrases-1 {
			found = append(found, p)
		}
	}
	if len(found) < leastPhrases {
		return nil
	}
	return found
}

// setting sums the other words of the texts that hold a phrase. The sum is
// scaled by what the texts have in common with each other, and not by its length,
// so two samples of one kind of text have a product of about 1, however small they are.
func (u *usage) setting(p phrase, ignored map[int32]bool, sum *Sum) Vector {
	var text Sum
	var count float32
	for _, t := range u.uses[p].texts {
		for _, word := range u.texts[t] {
			if int(word) >= len(determiners) && !ignored[word] {
				text.add(word, u.rarity(word))
			}
		}
		if v, length := text.Take(); length > 0 {
			sum.Add(v, 1)
			count++
		}
	}
	v, length := sum.Take()
	shared := length*length - count
	if shared < count { // too little to judge by
		return Vector{}
	}
	scale := length * float32(math.Sqrt(float64((count-1)/count/shared)))
	for i := range v.Values {
		v.Values[i] *= scale
	}
	return v
}

// drop returns texts without their qualifiers.
func (q Qualifiers) drop(texts []string) []string {
	if len(q) == 0 {
		return texts
	}
	return parallel.Map(texts, q.without)
}

func (q Qualifiers) without(text string) string {
	var kept strings.Builder
	var previous uint64
	from, start := 0, 0
	for w := range words(text) {
		h := hash(w.text)
		if q[pair(previous, h)] {
			kept.WriteString(text[from:start])
			from = w.start
		}
		previous, start = h, w.start
	}
	if from == 0 {
		return text
	}
	return kept.String() + text[from:]
}
