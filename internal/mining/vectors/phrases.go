package vectors

import "math"

// A determiner tells a noun phrase from a verb and its object, and only the
// English ones are known. They are the first words that a [usage] numbers.
var determiners = [...]string{"a", "an", "the", "my", "our", "your", "his", "her", "their"}

const (
	leastUses    = 8   // of a phrase, for it to be judged
	mostUses     = 200 // that are looked at
	leastPhrases = 3   // of one noun; two words may be opposites
	openingWords = 40  // of a text, that are looked at
)

// A phrase is a word and the one after it, by their numbers.
type phrase struct{ word, noun int32 }

type phraseUses struct {
	determined, all int     // after a determiner, and anywhere
	texts           []int32 // the first that hold it
}

// usage is how some texts use noun phrases.
type usage struct {
	texts      [][]int32
	hashes     []uint64 // by word
	counts     []int32  // by word: its uses
	determined []int32  // by word: its uses straight after a determiner
	uses       map[phrase]*phraseUses
}

func newUsage(texts []string) *usage {
	u := &usage{texts: make([][]int32, len(texts)), uses: map[phrase]*phraseUses{}}
	numbers := map[uint64]int32{}
	number := func(h uint64) int32 {
		n, known := numbers[h]
		if !known {
			n, numbers[h] = int32(len(u.hashes)), int32(len(u.hashes))
			u.hashes, u.counts, u.determined = append(u.hashes, h), append(u.counts, 0), append(u.determined, 0)
		}
		u.counts[n]++
		return n
	}
	for _, word := range determiners {
		number(hash(word))
	}
	var all []int32
	for i, text := range texts {
		from := len(all)
		for w := range words(text) {
			if all = append(all, number(hash(w.text))); len(all)-from == openingWords {
				break
			}
		}
		u.texts[i] = all[from:]
		u.notePhrases(u.texts[i])
	}
	return u
}

// notePhrases counts what follows each determiner.
func (u *usage) notePhrases(text []int32) {
	for n := 1; n < len(text); n++ {
		if int(text[n-1]) >= len(determiners) {
			continue
		}
		if u.determined[text[n]]++; n+1 < len(text) {
			p := phrase{text[n], text[n+1]}
			if u.uses[p] == nil {
				u.uses[p] = &phraseUses{}
			}
			u.uses[p].determined++
		}
	}
}

// nouns lists the common phrases of each noun that has several. A noun is a word
// that follows a determiner by itself too, unlike the "from" of "the bill from".
func (u *usage) nouns() (nouns [][]phrase) {
	var seen []phrase
	for t, text := range u.texts {
		for n := 1; n < len(text); n++ {
			if u.determined[text[n-1]] == 0 || u.determined[text[n]] < 2 {
				continue
			}
			p := phrase{text[n-1], text[n]}
			if uses := u.uses[p]; uses != nil {
				if uses.all++; uses.all == leastUses {
					seen = append(seen, p)
				}
				if uses.all <= mostUses {
					uses.texts = append(uses.texts, int32(t))
				}
			}
		}
	}
	byNoun := map[int32][]phrase{}
	for _, p := range seen {
		if uses := u.uses[p]; 3*uses.determined >= uses.all {
			byNoun[p.noun] = append(byNoun[p.noun], p)
		}
	}
	for _, phrases := range byNoun {
		if len(phrases) >= leastPhrases {
			nouns = append(nouns, phrases)
		}
	}
	return nouns
}

func (u *usage) rarity(word int32) float32 {
	return float32(max(0, math.Log(float64(len(u.texts))/float64(u.counts[word]))))
}
