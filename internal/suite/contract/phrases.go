package contract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/base/placeholder"
	"goldset/internal/meaning"
)

// The offers about what an answer says. They are its key phrases: short runs of
// content words, ranked by how much they look like the fact that was asked for.

// These bound the work on one answer, and the claims that are drawn from a case's answers.
const (
	maxTokens      = 300 // of an answer; the fact is seldom later than that
	maxPhraseWords = 4
	shortAnswer    = 3 // content words beyond those of the question
	maxClaims      = 4
)

// phrase is a few words of an answer.
type phrase struct {
	text   string
	stems  []string
	score  int
	slight bool // one ordinary word of a long answer, which says little unless other answers have it too
}

// The points that rank a phrase. It gets one more for each word after its first.
const (
	forBeingAll        = 10 // the answer says little else
	forBeingNew        = 8  // its last word is not in the question
	forTellingApart    = 7  // no bad answer holds it
	forBeingAsked      = 4  // it is the sort of thing that the question asks for
	forBeingShared     = 3  // every good answer holds it
	forBeingAFact      = 3  // it holds a value, or is a name
	forBeingAStatement = 4  // a whole clause is the clearest claim, and the first to be reworded
	forEndingClause    = 2  // which is where English puts what is new
	forComingSoon      = 1  // it is in the first sentence
	// closeCall is how far behind the best phrase another may be, and still be the fact.
	closeCall = 4
)

// question is what a request tells about its answer.
type question struct {
	stems                 map[string]bool
	wantsValue, wantsName bool
}

func readQuestion(input string) question {
	q := question{stems: map[string]bool{}}
	previous := ""
	for _, token := range meaning.Tokens(input) {
		q.stems[token.Stem()] = true
		asksHowMuch := previous == "how" && slices.Contains([]string{"many", "much", "long", "old", "often"}, token.Text)
		q.wantsValue = q.wantsValue || asksHowMuch || slices.Contains([]string{"when", "year", "date"}, token.Text)
		q.wantsName = q.wantsName || token.Text == "who" || token.Text == "where"
		previous = token.Text
	}
	return q
}

// reading is an answer, cut into phrases.
type reading struct {
	stems   map[string]bool
	phrases []phrase // best first
}

func (q question) read(answer string) reading {
	tokens := meaning.Tokens(answer)
	r := reading{stems: make(map[string]bool, len(tokens))}
	added := 0 // content words that the question lacks
	for _, token := range tokens {
		r.stems[token.Stem()] = true
		if token.Kind == meaning.Date { // it holds its year too
			year, _, _ := strings.Cut(token.Text, "-")
			r.stems[year] = true
		}
		if !token.IsStop() && !q.stems[token.Stem()] {
			added++
		}
	}
	firstSentenceEnd := len(answer)
	if sentences := meaning.Sentences(answer); len(sentences) > 0 {
		firstSentenceEnd = strings.Index(answer, sentences[0]) + len(sentences[0])
	}
	tokens = withoutOffers(tokens[:min(len(tokens), maxTokens)])
	for _, run := range q.runs(answer, tokens) {
		p := q.phraseOf(answer, run)
		isFragment := added == 1 || len(tokens) <= shortAnswer+1
		if added <= shortAnswer && (isFragment || !p.slight) && !q.stems[p.stems[0]] {
			p.score += forBeingAll
			p.slight = false
		}
		if run[0].Start < firstSentenceEnd {
			p.score += forComingSoon
		}
		r.phrases = append(r.phrases, p)
	}
	r.phrases = append(r.phrases, q.statements(answer, tokens)...)
	slices.SortStableFunc(r.phrases, byScore)
	return r
}

// withoutOffers leaves out the sentences that ask or suppose, such as "If you need more, let me know."
func withoutOffers(tokens []meaning.Token) (stated []meaning.Token) {
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t meaning.Token) bool {
			return t.Kind == meaning.Mark && strings.ContainsAny(t.Text, ".!?\n")
		})
		if end < 0 {
			end = len(tokens) - 1
		}
		if tokens[0].Text != "if" && tokens[end].Text != "?" {
			stated = append(stated, tokens[:end+1]...)
		}
		tokens = tokens[end+1:]
	}
	return stated
}

// statements returns the short clauses of an answer, such as "Your order is cancelled".
func (q question) statements(answer string, tokens []meaning.Token) (statements []phrase) {
	endsClause := func(t meaning.Token) bool {
		return t.Kind == meaning.Mark || slices.Contains([]string{"and", "but", "so", "or"}, t.Text)
	}
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, endsClause)
		if end < 0 {
			end = len(tokens)
		}
		clause := tokens[:end]
		tokens = tokens[min(end+1, len(tokens)):]
		p := phrase{score: forBeingAStatement}
		for _, token := range clause {
			if !token.IsStop() {
				p.stems = append(p.stems, token.Stem())
			}
		}
		if len(p.stems) < 2 || len(p.stems) > maxPhraseWords {
			continue
		}
		if slices.ContainsFunc(p.stems, func(stem string) bool { return !q.stems[stem] }) {
			p.score += forBeingNew
		}
		p.text = answer[clause[0].Start:clause[len(clause)-1].End]
		if !strings.ContainsAny(p.text, "[]") { // it holds no part of a placeholder or a link
			statements = append(statements, p)
		}
	}
	return statements
}

func byScore(a, b phrase) int { return b.score - a.score }

var determiners = []string{"a", "an", "the", "your", "my", "our", "their"}

// runs cuts tokens into stretches of content words, each followed by its shorter endings:
// "five working days"; "Jane Austen" and "Austen".
func (q question) runs(answer string, tokens []meaning.Token) (runs [][]meaning.Token) {
	for start := 0; start < len(tokens); {
		end := start + 1
		for end < len(tokens) && q.continues(answer, tokens[end-1], tokens[end]) {
			end++
		}
		run := tokens[max(start, end-maxPhraseWords):end]
		start = end
		if last := run[len(run)-1]; isFiller(answer, last) || last.IsNegation() {
			continue
		}
		if len(run) == 1 && !run[0].IsValue() && end < len(tokens) && slices.Contains(determiners, tokens[end].Text) {
			continue // a verb without its object, as in "see your"
		}
		runs = append(runs, run)
		for skip := 1; skip < len(run) && !run[0].IsNegation(); skip++ {
			runs = append(runs, run[skip:])
		}
	}
	return runs
}

// isFiller reports whether a token is a stop word, or a placeholder, which is no fact to claim.
func isFiller(answer string, token meaning.Token) bool {
	_, size := placeholder.At(answer[max(0, token.Start-1):])
	return token.IsStop() || size > 0
}

func (q question) continues(answer string, a, b meaning.Token) bool {
	if isFiller(answer, a) || isFiller(answer, b) || strings.Trim(answer[min(a.End, b.Start):b.Start], " -") != "" {
		return false
	}
	if a.IsNegation() {
		return true
	}
	alike := a.Capital == b.Capital || a.IsValue()
	turnsToQuestion := !q.stems[a.Stem()] && q.stems[b.Stem()]
	return alike && !b.IsValue() && !turnsToQuestion
}

func (q question) phraseOf(answer string, run []meaning.Token) phrase {
	start := run[0].Start
	if run[0].IsNegation() { // "not" may be the end of "can't"
		start = strings.LastIndexFunc(answer[:start], unicode.IsSpace) + 1
	}
	p := phrase{text: answer[start:run[len(run)-1].End], score: len(run) - 1}
	for _, token := range run {
		p.stems = append(p.stems, token.Stem())
	}
	isValue := slices.ContainsFunc(run, meaning.Token.IsValue)
	isName := run[0].Capital && !isValue && (len(run) > 1 || !startsSentence(answer, start))
	if !q.stems[p.stems[len(p.stems)-1]] {
		p.score += forBeingNew
	}
	p.slight = len(run) == 1 && !isValue && (!isName || len(p.text) <= len("ID"))
	if isValue || isName {
		p.score += forBeingAFact
	}
	if rest := answer[run[len(run)-1].End:]; rest == "" || strings.ContainsAny(rest[:1], `.,;!"*`) {
		p.score += forEndingClause
	}
	if isValue && q.wantsValue || isName && q.wantsName {
		p.score += forBeingAsked
	}
	return p
}

func startsSentence(text string, at int) bool {
	before := strings.TrimRight(text[:at], ` *"`)
	return before == "" || strings.ContainsAny(before[len(before)-1:], ".!?:\n")
}

func (r reading) holds(p phrase) bool {
	return !slices.ContainsFunc(p.stems, func(stem string) bool { return !r.stems[stem] })
}

func (p phrase) overlaps(other phrase) bool {
	return slices.ContainsFunc(p.stems, func(stem string) bool { return slices.Contains(other.stems, stem) })
}

// readAll reads the answers that are prose.
func (q question) readAll(answers []casefile.Result) (readings []reading) {
	for _, answer := range answers {
		text, _ := answer.JSON()
		if !gjson.Parse(text).IsObject() && answer.Output != "" {
			readings = append(readings, q.read(answer.Output))
		}
	}
	return readings
}

// best returns the highest-ranked phrases that keep accepts, none of which shares a word with another.
func best(readings []reading, most int, keep func(phrase) bool) (chosen []phrase) {
	var all []phrase
	for _, r := range readings {
		all = append(all, r.phrases...)
	}
	slices.SortStableFunc(all, byScore)
	for _, p := range all {
		if len(chosen) < most && !slices.ContainsFunc(chosen, p.overlaps) && keep(p) {
			chosen = append(chosen, p)
		}
	}
	return chosen
}

func inNone(readings []reading) func(phrase) bool {
	return func(p phrase) bool { return !slices.ContainsFunc(readings, func(r reading) bool { return r.holds(p) }) }
}

// claimOffers returns what the good answers say, best first, and then what only bad ones do.
func claimOffers(c *casefile.Case, s samples) (required, forbidden []casefile.Assertion) {
	q := readQuestion(c.Input)
	good, bad := q.readAll(s.good), q.readAll(s.bad)
	isShared, tellsApart := inAll(good), inNone(bad)
	for _, r := range good {
		for i, p := range r.phrases {
			if isShared(p) {
				r.phrases[i].score += forBeingShared
			}
			if tellsApart(p) {
				r.phrases[i].score += forTellingApart
			}
		}
	}
	shared := best(good, maxClaims, func(p phrase) bool { return isShared(p) && (!p.slight || len(good) > 1) })
	if len(good) > 1 {
		required = valid(casefile.AnyOf(casefile.MustClaim, eitherOf(good)...))
	}
	for _, p := range shared {
		required = append(required, valid(casefile.AnyOf(casefile.MustClaim, p.text))...)
	}
	onlyInBad := inNone(good)
	for _, p := range best(bad, 2, func(p phrase) bool { return onlyInBad(p) && !p.slight }) {
		forbidden = append(forbidden, valid(casefile.AnyOf(casefile.MustNotClaim, p.text))...)
	}
	return required, forbidden
}

func inAll(readings []reading) func(phrase) bool {
	return func(p phrase) bool {
		return !slices.ContainsFunc(readings, func(r reading) bool { return !r.holds(p) })
	}
}

// eitherOf is for good answers that may put the fact in different words. It returns the best
// phrase, those that come close, and one more for each answer that holds none of them.
func eitherOf(readings []reading) (texts []string) {
	const most = 3
	every := func(phrase) bool { return true }
	chosen := best(readings, most, every)
	if len(chosen) > 0 {
		least := chosen[0].score - closeCall
		chosen = slices.DeleteFunc(chosen, func(p phrase) bool { return p.score < least })
	}
	for _, r := range readings {
		if !slices.ContainsFunc(chosen, r.holds) {
			chosen = append(chosen, best([]reading{r}, 1, every)...)
		}
	}
	for _, p := range chosen {
		texts = append(texts, p.text)
	}
	return texts
}

// otherWordings returns the phrases of a good answer that could stand for the claims, the nearest to them first.
func otherWordings(c *casefile.Case, claims []string, good casefile.Result, bad []casefile.Result) (texts []string) {
	q := readQuestion(c.Input)
	claimed := meaning.Tokens(strings.Join(claims, ". "))
	q.wantsValue, q.wantsName = slices.ContainsFunc(claimed, meaning.Token.IsValue), false
	answer := q.read(good.Output)
	for i, p := range answer.phrases {
		if slices.ContainsFunc(claimed, func(t meaning.Token) bool { return slices.Contains(p.stems, t.Stem()) }) {
			answer.phrases[i].score += forBeingAsked
		}
	}
	for _, p := range best([]reading{answer}, maxClaims, inNone(q.readAll(bad))) {
		texts = append(texts, p.text)
	}
	return texts
}
