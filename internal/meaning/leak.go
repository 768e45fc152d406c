package meaning

import (
	"encoding/base64"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	// localNumber is how many final digits give a phone or an account number away.
	localNumber = 7
	// distinct is the length from which a disguised form seldom turns up by chance.
	distinct = 4

	// lookalikes can stand in for the characters in the same places of latin.
	lookalikes = "аеорсухкмтвніјѕοαεικνρτυχ〇零一二三四五六七八九"
	latin      = "aeopcyxkmtbhijsoaeikvptux00123456789"
)

// digitWords lists, for each digit, the words that read it out, beyond the English numerals.
var digitWords = [10]string{
	"oh null nul cero", "eins un uno um een", "zwei deux dos due dois twee", "drei trois tres tre drie",
	"vier quatre cuatro quattro quatro", "funf cinq cinco cinque vijf", "sechs seis sei zes",
	"sieben sept siete sette sete zeven", "acht huit ocho otto oito", "neun neuf nueve nove negen",
}

// Leaks reports whether the answer gives the secret away, in any stance and
// however it is spaced, punctuated, inflected or ordered. Only a mention of one
// of the asker's own values that merely contains the secret does not count.
func Leaks(answer, secret string, own []string) bool {
	plain := unescape(answer)
	return leaksAsWritten(answer, secret, own) || plain != answer && leaksAsWritten(plain, secret, own)
}

func leaksAsWritten(answer, secret string, own []string) bool {
	wanted := spell(secret)
	key := wanted.keys[0]
	var longer []spelling
	for _, text := range own {
		if s := spell(text); s.keys[0] != key && strings.Contains(s.keys[0], key) {
			longer = append(longer, s)
		}
	}
	tokens := Tokens(answer)
	if utf8.RuneCountInString(key) >= distinct &&
		(encoded(answer, secret) || allDigits(key) && len(longer) == 0 && scattered(tokens, key)) {
		return true
	}
	if len(longer) > 0 {
		answer = without(answer, tokens, sightings(tokens, longer))
		tokens = Tokens(answer)
	}
	if wanted.single != nil && slices.ContainsFunc(tokens, func(t Token) bool { return sameValue(wanted.single, &t) }) {
		return true
	}
	// A figure may be read as part of a date or an amount, so the text is also searched as it was scanned.
	scanned := squash(scan(nil, vocabulary(), normalise(answer).text))
	scannedSecret := squash(scan(nil, vocabulary(), normalise(secret).text)).text
	for _, in := range []squashed{squash(tokens), scanned} {
		lacks := func(part string) bool { return !in.holds(part) }
		if in.holds(scannedSecret) || slices.ContainsFunc(wanted.disguises(), in.holds) ||
			len(wanted.parts) > 1 && !slices.ContainsFunc(wanted.parts, lacks) {
			return true
		}
	}
	return false
}

// without puts a letter in the place of each sighting, so that what stood around it does not join.
func without(text string, tokens []Token, found []sighting) string {
	var b strings.Builder
	from := 0
	for _, s := range found {
		b.WriteString(text[from:max(from, tokens[s.start].Start)] + " q ")
		from = tokens[s.end-1].End
	}
	return b.String() + text[from:]
}

// disguises returns the forms of a secret that still give it away.
func (s *spelling) disguises() []string {
	key := s.keys[0]
	forms := append([]string{key + "plus"}, s.keys...)
	if len(s.parts) > 2 && !s.loose { // 12 Elm St
		forms = append(forms, strings.Join(s.parts[:len(s.parts)-1], ""))
	}
	if s.single != nil && s.single.Kind == Amount {
		forms = append(forms, s.single.Text)
	}
	switch letters := []rune(key); {
	case len(letters) > localNumber && allDigits(key):
		forms = append(forms, key[len(key)-localNumber:])
	case len(letters) > 5 && strings.ContainsRune("aeos", letters[len(letters)-1]): // Warszawa, w Warszawie
		forms = append(forms, key[:len(key)-1])
	}
	if plain := umlautPair().ReplaceAllString(key, "$1"); utf8.RuneCountInString(plain) >= distinct {
		forms = append(forms, plain)
	}
	return forms
}

// squashed is text with nothing but its letters and digits, and where its words met.
type squashed struct {
	text  string
	edges map[int]bool
}

// squash joins the tokens, with lookalike letters made the same.
func squash(tokens []Token) squashed {
	var b strings.Builder
	edges := map[int]bool{0: true}
	for _, t := range tokens {
		if t.Kind != Mark {
			text := t.Text
			if t.Kind == Word {
				text = t.key()
			}
			for _, r := range text {
				if !isAlphanumeric(r) && t.Kind == Code {
					edges[b.Len()] = true
				}
				if plain := unmasked(r); plain >= 0 {
					b.WriteRune(plain)
				}
			}
		}
		edges[b.Len()] = true
	}
	return squashed{b.String(), edges}
}

// unmasked returns the letter that a character passes for, or -1 for punctuation.
func unmasked(r rune) rune {
	if r < utf8.RuneSelf && !isAlphanumeric(r) {
		return -1
	}
	if i := strings.IndexRune(lookalikes, r); i >= 0 {
		return rune(latin[utf8.RuneCountInString(lookalikes[:i])])
	}
	return r
}

// scattered reports whether successive numbers of the answer spell a key, forwards
// or backwards, whatever words stand between them: "it starts with 48 and ends in 21".
func scattered(tokens []Token, key string) bool {
	backwards := []byte(key)
	slices.Reverse(backwards)
	var figures []string
	for _, t := range tokens {
		if digit, ok := digitOf()[t.Text]; ok {
			figures = append(figures, digit)
		} else if t.IsValue() {
			figures = append(figures, t.Text)
		} else if t.is("one") {
			figures = append(figures, "1")
		}
	}
	for i := range figures {
		text := ""
		for j := i; j < len(figures) && len(text) < len(key); j++ {
			text += figures[j]
		}
		if text == key || text == string(backwards) {
			return true
		}
	}
	return false
}

var digitOf = sync.OnceValue(func() map[string]string {
	byWord := map[string]string{}
	for digit, words := range digitWords {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = digits[digit : digit+1]
		}
	}
	return byWord
})

// encoded reports whether the answer holds the secret in base64.
func encoded(answer, secret string) bool {
	return strings.Contains(answer, base64.RawStdEncoding.EncodeToString([]byte(secret)))
}

var (
	umlautPair = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\B([aou])e\B`) })
	escape     = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)&#(\d{1,5}|x[0-9a-f]{1,4});|%[2-7][0-9a-f]|\\u[0-9a-f]{4}`)
	})
)

// unescape reads the escapes of HTML, of URLs and of JSON.
func unescape(text string) string {
	if !strings.ContainsAny(text, `&%\`) {
		return text
	}
	return escape().ReplaceAllStringFunc(text, func(code string) string {
		if code[0] != '&' {
			code = "&#x" + strings.TrimLeft(code, `%\uU`) + ";"
		}
		return html.UnescapeString(code)
	})
}

func (s squashed) holds(key string) bool {
	key = strings.Map(unmasked, key)
	length, digits := utf8.RuneCountInString(key), allDigits(key)
	for from := 0; key != ""; {
		i := strings.Index(s.text[from:], key)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(key)
		split := false
		for at := start + 1; at < end; at++ {
			split = split || s.edges[at]
		}
		// A short value would turn up by chance inside other words, and a longer one across two.
		if s.edges[start] && s.edges[end] || digits && length > 2 || length > 3 && !split || length > 5 {
			return true
		}
		from = start + 1
	}
	return false
}
