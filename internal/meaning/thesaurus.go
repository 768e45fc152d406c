package meaning

import (
	"cmp"
	_ "embed" // for the thesaurus
	"slices"
	"strings"
	"sync"
)

//go:embed thesaurus.txt
var thesaurusText string

// wordClass is a section of the thesaurus.
type wordClass string

const (
	verbs      wordClass = "[verbs]"
	adjectives wordClass = "[adjectives]"
	nouns      wordClass = "[nouns]"
)

// wording is a word, or a verb with its particle: "turn off".
type wording struct{ word, particle string }

// relation says which wordings of an answer assert a word of a claim.
type relation struct {
	class    wordClass
	particle string // of the claim's verb
	said     []wording
	onlyWith []wording // the claim must have one of these, if there are any
}

// thesaurus finds the relations of a claim's word by its stem.
var thesaurus = sync.OnceValue(func() map[string][]relation {
	byStem := map[string][]relation{}
	var class wordClass
	for line := range strings.Lines(thesaurusText) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			class = wordClass(line)
		}
		if line == "" || line[0] == '#' || line[0] == '[' {
			continue
		}
		words, onlyWith, _ := strings.Cut(line, " : ")
		said, claimed, _ := strings.Cut(words, " > ")
		r := relation{class: class, said: wordingsOf(said), onlyWith: wordingsOf(onlyWith)}
		for _, w := range wordingsOf(cmp.Or(claimed, said)) {
			r.particle = w.particle
			byStem[stem(w.word)] = append(byStem[stem(w.word)], r)
		}
	}
	return byStem
})

func wordingsOf(list string) (wordings []wording) {
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		word, particle, _ := strings.Cut(strings.TrimSpace(entry), " ")
		wordings = append(wordings, wording{word, particle})
	}
	return wordings
}

// synonyms returns what asserts one of the claim's words, taken as a word of some classes.
func (a *Answer) synonyms(claimed wording, classes ...wordClass) (said []wording) {
	inClaim := func(w wording) bool {
		return slices.ContainsFunc(a.roots, func(r root) bool { return sameWord(r.text, w.word) })
	}
	for _, r := range thesaurus()[stem(claimed.word)] {
		fits := r.particle == claimed.particle && slices.Contains(classes, r.class)
		if fits && (r.onlyWith == nil || slices.ContainsFunc(r.onlyWith, inClaim)) {
			said = append(said, r.said...)
		}
	}
	return said
}

// particleOf returns the token that makes one verb with a claim's predicate, as in "turned it [off]"; or -1.
func (a *Answer) particleOf(predicate int) int {
	for _, r := range thesaurus()[stem(a.roots[predicate].text)] {
		if at := a.findParticle(predicate, r.particle); at >= 0 {
			return at
		}
	}
	return -1
}

// findParticle looks right after a verb, after its pronoun, and at the end of a short object: "turn the lamp [on]."
func (a *Answer) findParticle(verb int, particle string) int {
	const longestObject = 4
	for i := verb + 1; i <= verb+1+longestObject && tokenAt(a.tokens, i).Kind != Mark; i++ {
		direct := i == verb+1 || i == verb+2 && a.roles[verb+1]&filler != 0
		if a.tokens[i].is(particle) && (direct || !a.mentionOf(i).after.skip(filler).is(content|your)) {
			return i
		}
	}
	return -1
}

// says reports whether token i is a form of a wording, with its particle.
func (a *Answer) says(w wording, i int) bool {
	return sameWord(w.word, a.roots[i].text) && (w.particle == "" || a.findParticle(i, w.particle) >= 0)
}
