package meaning

import (
	_ "embed" // for the synonyms
	"slices"
	"strings"
	"sync"
)

//go:embed synonyms.txt
var synonymLines string

// senses lists, for the first three letters of a verb, the lines that have such a verb.
var senses = sync.OnceValue(func() map[string][][]string {
	index := map[string][][]string{}
	for line := range strings.Lines(synonymLines) {
		if line[0] == '#' {
			continue
		}
		verbs := strings.Fields(line)
		for _, verb := range verbs {
			key := verb[:min(len(verb), 3)]
			index[key] = append(index[key], verbs)
		}
	}
	return index
})

var synonymCache sync.Map

// synonymsOf returns the verbs that share a sense with a form of a verb: "reserve" for "booked".
func synonymsOf(word string) (synonyms []string) {
	if cached, ok := synonymCache.Load(word); ok {
		return cached.([]string)
	}
	word = strings.Clone(word)
	wanted := stem(word)
	isForm := func(verb string) bool { return strings.HasPrefix(verb, wanted[:len(wanted)-1]) && stem(verb) == wanted }
	for _, verbs := range senses()[word[:min(len(word), 3)]] {
		if slices.ContainsFunc(verbs, isForm) {
			synonyms = append(synonyms, slices.DeleteFunc(slices.Clone(verbs), isForm)...)
		}
	}
	synonymCache.Store(word, synonyms)
	return synonyms
}
