package cluster

import (
	"math"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/vectors"
)

const (
	// several is how many distinct records must hold a word for it to be a
	// keyword. Keywords are committed unread, and a word that one person wrote
	// may be a name that redaction missed.
	several     = 3
	maxKeywords = 10
)

// A Text is one request, for naming the group that it is in.
type Text struct {
	Gist     string
	Variants int // how many records have its wording with other numbers in it, itself included
}

type usage struct {
	word     string
	texts    float64 // in the group
	records  int     // distinct ones, in the group
	position float64 // summed over the texts
	score    float64
}

// Describe gives each of count groups of texts its keywords and a name made of
// them. A group whose texts share no word gets neither.
func Describe(texts []Text, labels []int32, count int) []Intent {
	gists, terms := make([]string, len(texts)), make([][]string, len(texts))
	parallel.Ranges(len(texts), func(from, to int) {
		for i := from; i < to; i++ {
			gists[i], terms[i] = texts[i].Gist, keywordsIn(texts[i].Gist)
		}
	})
	everywhere := map[string]float64{}
	for _, words := range terms {
		for _, word := range words {
			everywhere[word]++
		}
	}
	sets := vectors.Duplicates(gists)
	intents := make([]Intent, count)
	for c, members := range Members(labels, count) {
		var used []usage
		at, counted := map[string]int{}, map[int]bool{}
		for _, i := range members {
			for position, word := range terms[i] {
				if _, ok := at[word]; !ok {
					at[word], used = len(used), append(used, usage{word: word})
				}
				u := &used[at[word]]
				u.texts++
				u.position += float64(position+1) / float64(len(terms[i])+1)
				if !counted[sets[i]] {
					u.records += max(1, texts[i].Variants)
				}
			}
			counted[sets[i]] = true
		}
		for n, u := range used {
			inside, outside := u.texts/float64(len(members)), (everywhere[u.word]-u.texts+1)/float64(len(texts)-len(members)+2)
			used[n].score = inside * math.Log(1+inside/outside)
		}
		intents[c] = describe(used)
	}
	return intents
}
