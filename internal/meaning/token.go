package meaning

import "strings"

// Kind is what sort of thing a token is.
type Kind uint8

// The kinds of token. Those from Number on are values.
const (
	Word   Kind = iota
	Glyph       // one character of a script that is written without spaces, or an emoji
	Mark        // punctuation that shapes a sentence, or a list's numbering
	Code        // letters with digits, an email address or a URL: hat170, mia_li_3668, example.org/help
	Number      // 1200.5
	Amount      // a number with a Unit
	Time        // 20:05
	Date        // 2026-03-14, 2026-03, or -03-14 without a year
)

// Token is a word, a mark, or a value, which may be several words long.
type Token struct {
	// Text is a word in lower case without accents, or a value's normal form.
	// "Don't" is the two tokens "do" and "not".
	Text string
	// Unit is an amount's unit in one spelling, such as "usd", "%" or "day".
	Unit string
	// Start and End are byte offsets into the text as it was given.
	Start, End int
	Kind       Kind
	// Capital says that the token starts with a capital letter.
	Capital bool

	ambiguous  bool // 8:25 may be in the evening, and 03/04/2026 in April
	ordinal    bool // 10th
	spelled    bool // fourteen
	glued      bool // continues a run of figures, as the 4821 of 555-4821 does
	hyphenated bool // follows a word and a hyphen, as the 7 of kb-7 does
	entry      *entry
}

// Tokens cuts prose into tokens, in time that is linear in its length.
func Tokens(text string) []Token { return TokensInto(make([]Token, 0, len(text)/4+2), text) }

// TokensInto is [Tokens] for a loop over many texts: it overwrites a buffer, and returns it.
func TokensInto(buffer []Token, text string) []Token {
	plain := normalise(text)
	tokens := joinValues(plain.text, scan(buffer[:0], vocabulary(), plain.text))
	plain.restoreOffsets(tokens)
	return tokens
}

// IsValue reports whether the token is a number, an amount, a time or a date.
func (t Token) IsValue() bool { return t.Kind >= Number }

// IsStop reports whether the token is a mark, or a word such as "the" or "is"
// that says little by itself. A negation is not one.
func (t Token) IsStop() bool { return t.Kind == Mark || t.entry != nil && t.entry.stop }

// IsRelation reports whether the token is a word such as "under" or "before", which cannot end a phrase.
func (t Token) IsRelation() bool {
	return t.entry != nil && t.entry.role&(atMost|atLeast|earlier|later|now|comparison|but) != 0 && !t.entry.isNumeral
}

// IsNegation reports whether the token is a word such as "not", "never" or "kein".
func (t Token) IsNegation() bool {
	return t.entry != nil && t.entry.role&(negation|negationAfter) != 0
}

// Stem is the same for the forms of one word (pay, pays, paid), and for the
// spellings of one value ($5, five dollars).
func (t Token) Stem() string {
	switch t.Kind {
	case Word:
		return stem(t.Text)
	case Amount:
		return t.Text + " " + t.Unit
	}
	return t.Text
}

func (t Token) is(text string) bool { return t.Text == text && !t.IsValue() }

// isPeriod reports whether the token is a date, or a number that could be a year.
func (t Token) isPeriod() bool {
	return t.Kind == Date || t.Kind == Number && len(t.Text) == 4 && t.Text[0] <= '2'
}

// isArticle reports whether an amount's number is only the "a" of "in a minute".
func (t Token) isArticle() bool { return t.spelled && t.ambiguous }

func (t Token) endsSentence() bool { return t.Kind == Mark && strings.ContainsAny(t.Text, ".!?;\n") }

// tokenAt returns token i, or a full stop beyond either end.
func tokenAt(tokens []Token, i int) *Token {
	if i < 0 || i >= len(tokens) {
		return &fullStop
	}
	return &tokens[i]
}

var fullStop = Token{Kind: Mark, Text: "."}
