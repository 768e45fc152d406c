package contract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/placeholder"
	"goldset/internal/meaning"
)

// This file cuts an answer into the phrases that could become a claim, and notes the traits that claims.go ranks.

const (
	maxTokens         = 300 // of an answer; the fact is seldom later than that
	maxPhraseWords    = 4
	maxStatementWords = 6
	shortAnswer       = 3 // content words beyond those of the question
	fragment          = 6 // tokens
)

// phrase is a few words of an answer.
type phrase struct {
	text   string
	stems  []string
	run    []string // the stems of the longer phrase that it is part of, or its own
	traits [traitCount]bool
}

// wordSet holds the stems of some tokens.
type wordSet map[string]bool

func (s wordSet) add(tokens []meaning.Token) wordSet {
	for _, token := range tokens {
		s[token.Stem()] = true
		if token.Kind == meaning.Date { // it holds its year too
			year, _, _ := strings.Cut(token.Text, "-")
			s[year] = true
		}
	}
	return s
}

func (s wordSet) hasAll(p *phrase) bool {
	return !slices.ContainsFunc(p.stems, func(stem string) bool { return !s[stem] })
}

func (s wordSet) hasAny(p *phrase) bool {
	return slices.ContainsFunc(p.stems, func(stem string) bool { return s[stem] })
}

// question is what a request tells about its answer.
type question struct {
	text                  string
	words                 wordSet
	wantsValue, wantsName bool
	wantsStatement        bool // it asks for a deed, or for a yes or a no
}

func readQuestion(input string) question {
	tokens := meaning.Tokens(input)
	q := question{text: input, words: wordSet{}.add(tokens)}
	asksWhat, isToAssistant := false, false
	for i, token := range tokens {
		opensClause := i == 0 || tokens[i-1].Kind == meaning.Mark
		asksHowMuch := i > 0 && tokens[i-1].Text == "how" && isAnyOf(token, "many", "much", "long", "old", "often")
		asksWhat = asksWhat || opensClause && isAnyOf(token, "who", "what", "which", "where", "when", "how")
		// A search box's "capital of peru" has no such word or mark, and wants a fact.
		isToAssistant = isToAssistant || token.Kind == meaning.Mark || isAnyOf(token, "my", "me", "please")
		q.wantsValue = q.wantsValue || asksHowMuch || isAnyOf(token, "when", "year", "date")
		q.wantsName = q.wantsName || isAnyOf(token, "who", "where")
	}
	q.wantsStatement = isToAssistant && !asksWhat
	return q
}

// count returns how many content words the question has too, and how many it lacks.
func (q question) count(tokens []meaning.Token) (repeated, added int) {
	for _, token := range tokens {
		switch {
		case token.IsStop():
		case q.words[token.Stem()]:
			repeated++
		default:
			added++
		}
	}
	return repeated, added
}

// reading is an answer, cut into phrases.
type reading struct {
	question
	answer  *meaning.Answer
	output  string
	all     wordSet
	lead    wordSet // of its first sentence, and of the one that repeats most of the question
	phrases []*phrase
}

func (q question) read(output string) *reading {
	answer := meaning.Read(output, q.text)
	tokens := answer.Tokens()
	r := &reading{question: q, answer: answer, output: output, all: wordSet{}.add(tokens), lead: wordSet{}}
	sentences := splitAfter(tokens[:min(len(tokens), maxTokens)], endsSentence)
	statements := answer.Statements()
	main := q.closest(sentences)
	_, added := q.count(tokens)
	for n, sentence := range sentences {
		if n == 0 || n == main {
			r.lead.add(sentence)
		}
		for _, p := range slices.Concat(r.keyPhrases(sentence), r.statements(sentence, statements)) {
			p.traits[notStated] = !isStated(sentence)
			p.traits[inMainSentence] = n == main
			p.traits[afterLead] = n > main
			p.traits[inShortAnswer] = added <= shortAnswer
			p.traits[inFragment] = len(tokens) <= fragment
			p.traits[slight] = p.traits[slight] && added > 1 && len(tokens) > fragment
			p.traits[allNew] = !q.words.hasAny(p)
			p.traits[allOld] = q.words.hasAll(p)
			p.traits[endsNew] = !q.words[p.stems[len(p.stems)-1]]
			r.phrases = append(r.phrases, p)
		}
	}
	return r
}

// closest returns the first of the sentences that repeat most of the question.
func (q question) closest(sentences [][]meaning.Token) (closest int) {
	most := 0
	for n, sentence := range sentences {
		if repeated, _ := q.count(sentence); repeated > most && isStated(sentence) {
			closest, most = n, repeated
		}
	}
	return closest
}

// isStated is false for a sentence that asks or supposes, such as "If you need more, let me know."
func isStated(sentence []meaning.Token) bool {
	return sentence[0].Text != "if" && sentence[len(sentence)-1].Text != "?"
}

func endsSentence(t meaning.Token) bool { return isAnyOf(t, ".", "!", "?", "\n") }

func splitAfter(tokens []meaning.Token, isEnd func(meaning.Token) bool) (parts [][]meaning.Token) {
	start := 0
	for i, token := range tokens {
		if isEnd(token) || i+1 == len(tokens) {
			parts = append(parts, tokens[start:i+1])
			start = i + 1
		}
	}
	return parts
}

// statements returns those of a sentence, such as "Your order is cancelled".
func (r *reading) statements(sentence []meaning.Token, all [][]meaning.Token) (statements []*phrase) {
	for _, core := range all {
		start, end := core[0].Start, core[len(core)-1].End
		if start < sentence[0].Start || end > sentence[len(sentence)-1].End {
			continue
		}
		p := &phrase{text: r.output[start:end], stems: stemsOf(core)}
		hasMarkup := strings.ContainsAny(p.text, `[]{}"`) // such as part of a placeholder, a link or a quotation
		if hasMarkup || len(p.stems) == 0 || len(p.stems) > maxStatementWords {
			continue
		}
		p.text, p.run = emphasis.Replace(p.text), p.stems
		p.traits[slight] = len(p.stems) == 1 && !r.wantsStatement
		p.traits[statement] = r.wantsStatement
		p.traits[askedStatement] = r.wantsStatement && r.words.hasAny(p)
		statements = append(statements, p)
	}
	return statements
}

var emphasis = strings.NewReplacer("*", "", "`", "")

// keyPhrases returns each run of content words, and then its two ends: "Jane Austen", "Austen" and "Jane".
func (r *reading) keyPhrases(sentence []meaning.Token) (phrases []*phrase) {
	for start, end := 0, 0; start < len(sentence); start = end {
		end = start + 1
		for end < len(sentence) && r.continues(sentence[end-1], sentence[end]) {
			end++
		}
		last := sentence[end-1]
		lacksObject := end == start+1 && !last.IsValue() && end < len(sentence) && isDeterminer(sentence[end]) // see your
		if r.isFiller(last) || last.IsNegation() || lacksObject {
			continue
		}
		before, run := sentence[:start], sentence[max(start, end-maxPhraseWords):end]
		phrases = append(phrases, r.keyPhrase(before, run, run))
		for cut := 1; cut < len(run) && !run[0].IsNegation(); cut++ { // a part of a denial would say the opposite
			if !strings.HasPrefix(r.output[run[cut-1].End:], "-") {
				phrases = append(phrases, r.keyPhrase(before, run, run[cut:]), r.keyPhrase(before, run, run[:cut]))
			}
		}
	}
	return phrases
}

// isFiller reports whether a token is a stop word, or a placeholder, which is no fact to claim.
func (r *reading) isFiller(token meaning.Token) bool {
	_, size := placeholder.At(r.output[max(0, token.Start-1):])
	return token.IsStop() || token.IsRelation() && !token.Capital || size > 0
}

func (r *reading) continues(a, b meaning.Token) bool {
	between := " -"
	if a.Capital && a.End-a.Start == 1 { // an initial
		between = " -."
	}
	gap := r.output[min(a.End, b.Start):b.Start]
	if r.isFiller(a) || r.isFiller(b) || strings.Trim(gap, between) != "" {
		return false
	}
	if gap == "-" { // INC-20418, June 9-13
		return true
	}
	alike := a.Capital == b.Capital || a.IsValue()
	turnsToQuestion := !r.words[a.Stem()] && r.words[b.Stem()]
	return a.IsNegation() || alike && !b.IsValue() && !turnsToQuestion
}

// keyPhrase describes some words of a run. before is what precedes the run in its sentence.
func (r *reading) keyPhrase(before, run, words []meaning.Token) *phrase {
	isValue := slices.ContainsFunc(words, meaning.Token.IsValue)
	isName := words[0].Capital && !isValue && (len(run) > 1 || len(before) > 0)
	previous := lastOf(before, isDeterminer)
	p := &phrase{text: r.wholeWords(words), stems: stemsOf(words), run: stemsOf(run)}
	p.traits[name] = isName
	p.traits[value] = isValue
	p.traits[askedValue] = isValue && r.wantsValue
	p.traits[spelt] = isValue && !strings.ContainsFunc(p.text, unicode.IsDigit)
	p.traits[askedName] = isName && r.wantsName
	p.traits[slight] = len(words) == 1 && !isValue && (!isName || len(p.text) <= len("ID"))
	p.traits[opensSentence] = previous.Text == ""
	p.traits[afterCopula] = isAnyOf(previous, "is", "was", "are", "were", "by", "as", ":")
	p.traits[afterQuestionWord] = r.words[lastOf(before, isStopWord).Stem()]
	p.traits[inAside] = isAnyOf(previous, ",", "(", "and", "of")
	p.traits[partOfRun] = len(words) < len(run)
	rest := r.output[run[len(run)-1].End:]
	p.traits[endsClause] = rest == "" || strings.ContainsAny(rest[:1], `.,;!"*`)
	return p
}

// wholeWords returns the text of some tokens, of which the first may be the end of "can't", "getUser" or "v3.8.1".
func (r *reading) wholeWords(tokens []meaning.Token) string {
	inWord := func(c rune) bool { return c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c)) || c == '.' }
	start := len(strings.TrimRightFunc(r.output[:tokens[0].Start], inWord))
	return strings.TrimLeft(r.output[start:tokens[len(tokens)-1].End], ".")
}

// lastOf returns the last token that is not to be skipped, or an empty one.
func lastOf(tokens []meaning.Token, skip func(meaning.Token) bool) meaning.Token {
	for _, token := range slices.Backward(tokens) {
		if !skip(token) {
			return token
		}
	}
	return meaning.Token{}
}

func isStopWord(t meaning.Token) bool { return t.IsStop() && t.Kind != meaning.Mark }

func stemsOf(tokens []meaning.Token) (stems []string) {
	for _, token := range tokens {
		if !token.IsStop() {
			stems = append(stems, token.Stem())
		}
	}
	return stems
}

func isDeterminer(t meaning.Token) bool {
	return isAnyOf(t, "a", "an", "the", "your", "my", "our", "their")
}

func isAnyOf(t meaning.Token, texts ...string) bool { return slices.Contains(texts, t.Text) }
