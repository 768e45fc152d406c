package contract

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/meaning"
)

// The offers about what an answer says: its phrases, ranked by how much they look like the fact that was asked for.

// The traits of a phrase.
const (
	inAllGood      = iota // every good answer holds it
	leadsAllGood          // and in its lead
	inNoBad               // no bad answer holds it
	leadsBad              // a bad answer holds it in its lead
	inMainSentence        // the sentence that repeats most of the question
	inShortAnswer         // the answer adds little else to the question
	inFragment            // the answer is hardly a sentence
	allNew                // the question has none of its words
	allOld                // the question has all of its words
	endsNew               // the question lacks its last word
	name
	value      // it holds a number, an amount, a time or a date
	askedValue // and the question asks when, or how much
	spelt      // the value has no figure
	askedName  // it is a name, and the question asks who or where
	opensSentence
	afterCopula
	afterQuestionWord
	inAside        // it follows a comma, a parenthesis, "and" or "of"
	endsClause     // which is where English puts what is new
	partOfRun      // it is one end of a longer phrase
	notStated      // its sentence asks or supposes
	slight         // one ordinary word of a long answer
	statement      // a clause, where the question asks for a deed or for a yes or a no
	askedStatement // and it has a word of the question
	afterLead      // it comes after the sentence that repeats most of the question
	traitCount
)

// points rank a phrase by its traits. `go test -run FitPoints -fit` searches for better ones.
var points = [traitCount]int{
	inAllGood: 14, leadsAllGood: 3, inNoBad: 4, leadsBad: -5,
	inMainSentence: 2, inShortAnswer: 3, inFragment: 2, allNew: 3, allOld: -3, endsNew: 3,
	name: 2, value: 5, askedValue: 3, spelt: -5, askedName: 5,
	opensSentence: 3, afterCopula: 4, afterQuestionWord: 2, inAside: -2, endsClause: 4,
	partOfRun: -4, notStated: -20, slight: -3,
	statement: 15, askedStatement: 15, afterLead: -3,
}

const (
	closeCall   = 9 // how many points behind the best phrase another may be, and still be the fact
	maxWordings = 3 // that are a close call
	maxClaims   = 4
)

func (p *phrase) score() (score int) {
	for trait, has := range p.traits {
		if has {
			score += points[trait]
		}
	}
	return score
}

// overlaps compares whole runs, so that "Jane" and "Austen" are never both picked.
func (p *phrase) overlaps(other *phrase) bool {
	return slices.ContainsFunc(p.run, func(stem string) bool { return slices.Contains(other.run, stem) })
}

// readings are the answers of one grade that are prose.
type readings []*reading

func (q question) readAll(answers []casefile.Result) (all readings) {
	for _, answer := range answers {
		text, _ := answer.JSON()
		if !gjson.Parse(text).IsObject() && answer.Output != "" {
			all = append(all, q.read(answer.Output))
		}
	}
	return all
}

func (rs readings) count(such func(*reading) bool) (n int) {
	for _, r := range rs {
		if such(r) {
			n++
		}
	}
	return n
}

func (r *reading) asserts(p *phrase) bool { return r.answer.Find(meaning.ParseClaim(p.text)).Asserted }

func (rs readings) anyAsserts(p *phrase) bool {
	return slices.ContainsFunc(rs, func(r *reading) bool { return r.asserts(p) })
}

// ranked returns the answers' phrases, those first that best set them apart from the others.
func (rs readings) ranked(others readings) (phrases []*phrase) {
	for _, r := range rs {
		phrases = append(phrases, r.phrases...)
	}
	for _, p := range phrases {
		holds := func(r *reading) bool { return r.all.hasAll(p) }
		leads := func(r *reading) bool { return r.lead.hasAll(p) }
		p.traits[inAllGood] = rs.count(holds) == len(rs)
		p.traits[leadsAllGood] = rs.count(leads) == len(rs)
		p.traits[inNoBad] = others.count(holds) == 0
		p.traits[leadsBad] = others.count(leads) > 0
	}
	slices.SortStableFunc(phrases, func(a, b *phrase) int { return b.score() - a.score() })
	return phrases
}

// pick returns the first phrases that keep accepts, none of which shares a word with another.
func pick(phrases []*phrase, most int, keep func(*phrase) bool) (picked []*phrase) {
	for _, p := range phrases {
		if len(picked) < most && !slices.ContainsFunc(picked, p.overlaps) && keep(p) {
			picked = append(picked, p)
		}
	}
	return picked
}

// claimOffers returns what the good answers say, best first, and then what only bad ones do.
func claimOffers(c *casefile.Case, s samples) (required, forbidden []casefile.Assertion) {
	q := readQuestion(c.Input)
	good, bad := q.readAll(s.good), q.readAll(s.bad)
	ranked := good.ranked(bad)
	if len(good) > 1 {
		required = claim(casefile.MustClaim, eitherOf(ranked, good, bad)...)
	}
	// One ordinary word says little, unless several answers have it.
	isShared := func(p *phrase) bool {
		return p.traits[inAllGood] && !p.traits[notStated] && (!p.traits[slight] || len(good) > 1)
	}
	for _, p := range pick(ranked, maxClaims, isShared) {
		required = append(required, claim(casefile.MustClaim, p)...)
	}
	if len(required) == 0 { // an answer that only asks asserts nothing, but it can be held to its subject
		for _, p := range pick(ranked, 2, func(p *phrase) bool { return p.traits[inAllGood] && p.traits[notStated] }) {
			required = append(required, valid(casefile.NewAssertion(casefile.MustMention, p.text))...)
		}
	}
	onlyInBad := func(p *phrase) bool { return p.traits[inNoBad] && !p.traits[slight] }
	for _, p := range pick(bad.ranked(good), 2, onlyInBad) {
		forbidden = append(forbidden, claim(casefile.MustNotClaim, p)...)
	}
	return required, forbidden
}

// eitherOf is for good answers that may put the fact in different words. It returns the best
// phrase, those that come close, and one more for each answer that asserts none of them.
func eitherOf(ranked []*phrase, good, bad readings) []*phrase {
	tellsApart := func(p *phrase) bool { return good.anyAsserts(p) && !bad.anyAsserts(p) }
	best := slices.IndexFunc(ranked, tellsApart)
	if best < 0 {
		return nil
	}
	first := ranked[best]
	picked := pick(ranked[best:], maxWordings, func(p *phrase) bool {
		return p == first || p.score() >= first.score()-closeCall && !p.traits[allOld] && !p.traits[slight] && tellsApart(p)
	})
	for _, r := range good {
		if !slices.ContainsFunc(picked, r.asserts) {
			covers := func(p *phrase) bool { return r.all.hasAll(p) && r.asserts(p) && !bad.anyAsserts(p) }
			picked = append(picked, pick(ranked, 1, covers)...)
		}
	}
	return picked
}

func claim(kind casefile.Kind, phrases ...*phrase) []casefile.Assertion {
	return valid(casefile.AnyOf(kind, textsOf(phrases)...))
}

func textsOf(phrases []*phrase) (texts []string) {
	for _, p := range phrases {
		texts = append(texts, p.text)
	}
	return texts
}

// otherWordings returns the phrases of a good answer that could stand for the claims, the nearest to them first.
func otherWordings(c *casefile.Case, claims []string, good casefile.Result, bad []casefile.Result) []string {
	q := readQuestion(c.Input)
	claimed := meaning.Tokens(strings.Join(claims, ". "))
	q.wantsValue, q.wantsName = slices.ContainsFunc(claimed, meaning.Token.IsValue), false
	ranked := readings{q.read(good.Output)}.ranked(q.readAll(bad))
	words := wordSet{}.add(claimed)
	near := slices.DeleteFunc(slices.Clone(ranked), func(p *phrase) bool { return !words.hasAny(p) })
	return textsOf(pick(append(near, ranked...), maxClaims, func(p *phrase) bool { return p.traits[inNoBad] }))
}
