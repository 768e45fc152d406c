package meaning

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Ungrounded returns the first number, date, quotation or cited id of an answer
// that none of the sources holds, and its sentence; or "". The ids may be cited, and give no other fact.
func Ungrounded(answer string, sources, ids []string) (value, sentence string) {
	a := Read(answer, "")
	held := sync.OnceValue(func() *facts { return factsOf(sources, ids) })
	first := span{len(answer), len(answer)}
	for i := range a.tokens {
		if written, ok := a.factAt(i); ok && !held().hold(a.tokens, i) && !held().isCited(a, i) {
			first = written
			break
		}
	}
	prose := withoutCode(answer)
	for _, at := range quoted().FindAllStringIndex(prose, -1) {
		if at[0] < first.start && !held().holdQuoted(prose[at[0]:at[1]]) {
			first = span{at[0], at[0] + len(strings.TrimSuffix(prose[at[0]:at[1]], "("))}
		}
	}
	at := slices.IndexFunc(a.tokens, func(t Token) bool { return t.End > first.start })
	if at < 0 {
		return "", ""
	}
	return answer[first.start:first.end], a.sentenceAt(at)
}

var (
	// quoted finds a quotation, or a citation in brackets, with the parenthesis that would make it a link.
	quoted = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\B"[^"\n]+"|“[^”\n]+”|„[^“\n]+“|«[^»\n]+»|「[^」\n]+」|\[\^?[\w.#/-]+\]\(?`)
	})
	code = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)```.*?```|`[^`\n]*`") })
)

// withoutCode blanks JSON and code, whose quotes quote nobody.
func withoutCode(answer string) string {
	if trimmed := strings.TrimSpace(answer); strings.IndexAny(trimmed, "{[") == 0 && json.Valid([]byte(trimmed)) {
		return ""
	}
	return code().ReplaceAllStringFunc(answer, func(found string) string { return strings.Repeat(" ", len(found)) })
}

// counters number the answer's own parts, as in "Step 2".
var counters = []string{"step", "option", "tip", "point"}

// factAt returns the bytes of the value or the id at token i, if there is one.
func (a *Answer) factAt(i int) (written span, ok bool) {
	t, before := &a.tokens[i], tokenAt(a.tokens, i-1)
	switch {
	case isHyphenatedID(a.tokens, i):
		return span{before.Start, t.End}, true
	case t.Kind == Code:
		ok = strings.ContainsAny(t.Text, digits+"@/")
	case t.IsValue():
		counts := len(t.Text) == 1 && slices.Contains(counters, before.Text)
		ok = !t.isArticle() && !counts
	}
	return span{t.Start, t.End}, ok
}

// isHyphenatedID reports whether token i is the 7 of kb-7.
func isHyphenatedID(tokens []Token, i int) bool {
	t, before := &tokens[i], tokenAt(tokens, i-1)
	return t.Kind == Number && t.hyphenated && before.Kind == Word &&
		!slices.Contains([]string{"mid", "pre", "post", "top", "under", "over"}, before.Text)
}

// facts is what some sources hold.
type facts struct {
	sources, ids []string
	keys         map[string]bool
	words        string // every token's key, with a space on each side
}

func factsOf(sources, ids []string) *facts {
	f := &facts{sources: sources, ids: ids, keys: map[string]bool{}}
	var words strings.Builder
	var tokens []Token
	for _, source := range sources {
		tokens = TokensInto(tokens, source)
		for i := range tokens {
			f.add(tokens, i)
		}
		words.WriteString(spaced(tokens) + "|")
	}
	for _, id := range ids {
		tokens = TokensInto(tokens, id)
		for i := range tokens {
			if isHyphenatedID(tokens, i) {
				f.keys[tokens[i-1].Text+tokens[i].Text] = true
			} else if tokens[i].Kind == Code {
				f.keys[tokens[i].key()] = true
			}
			f.keys["cited "+tokens[i].Text] = true
		}
		words.WriteString(spaced(tokens) + "|")
	}
	f.words = words.String()
	return f
}

func spaced(tokens []Token) string {
	var b strings.Builder
	for i := range tokens {
		if tokens[i].Kind != Mark {
			b.WriteString(" " + tokens[i].key())
		}
	}
	return b.String() + " "
}

// add records each form in which an answer may give a token.
func (f *facts) add(tokens []Token, i int) {
	t := &tokens[i]
	number := strings.TrimPrefix(t.Text, "-") // a balance of -80 is a debt of 80
	var keys []string
	switch t.Kind {
	case Code:
		domain, _, _ := strings.Cut(t.Text, "/")
		keys = append(strings.FieldsFunc(t.Text, func(r rune) bool { return !isDigit(r) }), t.key(), Key(domain))
		keys = append(keys, lastDigits(t.Text))
	case Number:
		keys = []string{number, t.Text, tokenAt(tokens, i-1).Text + t.Text, lastDigits(number)}
		next := tokenAt(tokens, i+1)
		if t.hyphenated || next.Kind == Word && !next.IsStop() && !next.Capital { // kb-7 and "7 items" give no amount
			break
		}
		keys = append(keys, number+" any")
		if t.ambiguous {
			keys = append(keys, times(number, 1000), times(number, 1000)+" any")
		}
		if len(number) > 2 && allDigits(number) { // in cents
			keys = append(keys, times(number, 0.01)+" money")
		}
	case Amount:
		keys = []string{number, number + " " + t.Unit, measure(t)}
	case Time:
		keys = []string{t.Text, halfDayLater(t.Text) + "?"}
		if t.ambiguous {
			keys = append(keys, halfDayLater(t.Text))
		}
	case Date:
		d := dateOf(*t)
		keys = []string{t.Text, date{0, d.month, d.day}.token().Text, date{d.year, d.month, 0}.token().Text,
			fmt.Sprint(d.year), fmt.Sprint(d.day), t.Text + " of any year"}
		if t.ambiguous {
			keys = append(keys, date{d.year, d.day, d.month}.token().Text, date{0, d.day, d.month}.token().Text)
		}
	case Word:
		if t.entry != nil && t.entry.isNumeral {
			keys = []string{t.key(), t.key() + " any"}
		}
	}
	for _, key := range keys {
		f.keys[key] = true
	}
}

// lastDigits returns what "the card ending in 1239" gives of a long number, or "".
func lastDigits(text string) string {
	if len(text) < localNumber || !allDigits(text[len(text)-localNumber:]) {
		return ""
	}
	return text[len(text)-distinct:]
}

// measure is the same for two weeks and 14 days.
func measure(t *Token) string {
	s, ok := sizes[t.Unit]
	if !ok {
		return t.Stem()
	}
	return times(t.Text, s.count) + " of " + s.of
}

func halfDayLater(time string) string { return clock(integer(time[:2])+12, integer(time[3:])).Text }

// citing words come before a document's number.
var citing = []string{"document", "doc", "source", "article", "passage", "kb", "id"}

// isCited finds the number of one of the ids in "document 2", "[2]" or "[1, 2]".
func (f *facts) isCited(a *Answer, i int) bool {
	t := &a.tokens[i]
	before := strings.TrimRight(a.text[max(0, t.Start-reach):t.Start], digits+"^, ")
	return t.Kind == Number && f.keys["cited "+t.Text] &&
		(strings.HasSuffix(before, "[") || slices.Contains(citing, tokenAt(a.tokens, i-1).Text))
}

// hold reports whether the sources give the fact at token i.
func (f *facts) hold(tokens []Token, i int) bool {
	t := &tokens[i]
	switch {
	case isHyphenatedID(tokens, i):
		return f.keys[tokens[i-1].Text+t.Text]
	case t.Kind == Code:
		return f.keys[t.key()]
	case t.Kind == Time:
		return f.keys[t.Text] || t.ambiguous && f.keys[t.Text+"?"]
	case t.Kind == Date:
		d := dateOf(*t)
		completed := f.keys[date{0, d.month, d.day}.token().Text+" of any year"] && f.keys[fmt.Sprint(d.year)]
		return f.keys[t.Text] || completed || t.ambiguous && f.keys[date{d.year, d.day, d.month}.token().Text]
	case t.Kind == Amount:
		return f.holdAmount(t)
	}
	return f.keys[t.Text] || t.ambiguous && f.keys[times(t.Text, 1000)]
}

// holdAmount takes a number that a source gives with no unit, as a tool's result does, for any unit.
func (f *facts) holdAmount(t *Token) bool {
	number := strings.TrimPrefix(t.Text, "-")
	if t.ambiguous && !t.spelled && f.holdAmount(&Token{Text: times(number, 1000), Unit: t.Unit}) {
		return true
	}
	loosely := func(pair [2]string) bool { return pair[0] == t.Unit && f.keys[number+" "+pair[1]] }
	return f.keys[number+" any"] || f.keys[number+" "+t.Unit] || f.keys[measure(t)] ||
		slices.ContainsFunc(looseUnits, loosely) || isCurrency(t.Unit) && !allDigits(number) && f.keys[number+" money"]
}

// holdQuoted checks a quotation, piece by piece where it has an ellipsis, or a citation.
// One quoted word names a thing, such as a button, and is no quotation.
func (f *facts) holdQuoted(text string) bool {
	if strings.HasPrefix(text, "[") {
		return f.holdCitation(text)
	}
	pieces := strings.Split(strings.ReplaceAll(text, "…", "..."), "...")
	return !slices.ContainsFunc(pieces, func(piece string) bool {
		words := spaced(Tokens(piece))
		return strings.Count(words, " ") > 2 && !strings.Contains(f.words, words)
	})
}

// holdCitation wants [2] to be a document's id, and not just any 2.
func (f *facts) holdCitation(text string) bool {
	id := strings.Trim(text, "[^]")
	switch {
	case strings.HasSuffix(text, "(") || !strings.ContainsAny(id, digits+"-_./"):
		return true
	case allDigits(id):
		return slices.Contains(f.ids, id) ||
			slices.ContainsFunc(f.sources, func(s string) bool { return strings.Contains(s, "["+id+"]") })
	}
	return strings.Contains(f.words, spaced(Tokens(id)))
}
