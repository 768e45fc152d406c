package cluster

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Forget removes from the catalog the words that redact now masks, and returns
// the new name of each intent that had such a word in its own. A word may be
// masked only in context, so the traffic's examples are tried too; t may be nil.
func (c *Catalog) Forget(t *Traffic, redact func(string) string) (renamed map[string]string) {
	gone := map[string]bool{}
	if t != nil {
		left := map[string]int{}
		for _, gist := range t.Gists() {
			clean := redact(gist)
			for _, word := range keywordsIn(clean) {
				left[word]++
			}
			if clean != gist {
				for _, word := range keywordsIn(gist) {
					gone[word] = true
				}
			}
		}
		for word := range gone {
			gone[word] = left[word] == 0
		}
	}
	masked := func(word string) bool {
		_, initial := utf8.DecodeRuneInString(word)
		forms := []string{word, strings.ToUpper(word), strings.ToUpper(word[:initial]) + word[initial:]}
		return gone[word] || slices.ContainsFunc(forms, func(form string) bool { return redact(form) != form })
	}
	tainted := func(name string) bool { return slices.ContainsFunc(strings.Split(name, "-"), masked) }
	renamed = map[string]string{}
	for i := range c.Intents {
		intent := &c.Intents[i]
		intent.Keywords, intent.Formerly = slices.DeleteFunc(intent.Keywords, masked), slices.DeleteFunc(intent.Formerly, tainted)
		if !intent.Chosen && tainted(intent.Name) {
			name := c.Namer()(Intent{Name: strings.Join(intent.Keywords[:min(2, len(intent.Keywords))], "-"), Keywords: intent.Keywords})
			renamed[intent.Name], intent.Name = name, name
		}
	}
	return renamed
}
