package meaning

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// listItem is the text of the mark that stands for a bullet or a list's numbering.
const listItem = "•"

var (
	clitics = []string{"s", "m", "re", "ve", "d", "ll"}
	// beforeFigures make no code with a figure that touches them, as in "in1979".
	beforeFigures = []string{"in", "of", "on", "at", "from", "is"}
	// beforeNot mends what is left of can't and won't.
	beforeNot = map[string]string{"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
	// abbreviations end in a full stop that does not end the sentence.
	abbreviations = strings.Fields("dr mr mrs ms prof vs approx st mt jr sr inc " +
		"jan feb mar apr jun jul aug sep sept oct nov dec")
)

// scanner cuts plain text into words, figures and marks. A figure keeps its
// separators, and [joinValues] reads it afterwards.
type scanner struct {
	text     string
	tokens   []Token
	words    lexicon
	nextItem int // the number that would continue a numbered list
}

func scan(buffer []Token, words lexicon, text string) []Token {
	s := scanner{text: text, words: words, tokens: buffer}
	for i := 0; i < len(text); {
		switch r := s.at(i); {
		case r == ' ':
			i++
		case isDigit(r):
			i = s.figure(i)
		case isLetter(r):
			i = s.word(i)
		case isGlyph(r) && r != utf8.RuneError || unicode.Is(unicode.Sc, r) || r == '%':
			end := i + utf8.RuneLen(r)
			i = s.add(Glyph, text[i:end], i, end)
		default:
			i = s.mark(i)
		}
	}
	return s.tokens
}

// at returns the character that starts at byte i, or a space beyond either end.
func (s *scanner) at(i int) rune {
	if i < 0 || i >= len(s.text) {
		return ' '
	}
	if b := s.text[i]; b < utf8.RuneSelf {
		return rune(b)
	}
	r, _ := utf8.DecodeRuneInString(s.text[i:])
	return r
}

// before returns the character that ends at byte i.
func (s *scanner) before(i int) rune {
	if i <= 0 {
		return ' '
	}
	r, _ := utf8.DecodeLastRuneInString(s.text[:i])
	return r
}

// span returns where the run of such characters from i ends.
func (s *scanner) span(i int, such func(rune) bool) int {
	for r := s.at(i); such(r); r = s.at(i) {
		i += utf8.RuneLen(r)
	}
	return i
}

func (s *scanner) last() *Token { return tokenAt(s.tokens, len(s.tokens)-1) }

// add appends a token and returns its end.
func (s *scanner) add(kind Kind, text string, start, end int) int {
	t := Token{Kind: kind, Text: text, Start: start, End: end, Capital: unicode.IsUpper(s.at(start))}
	if kind == Word || kind == Glyph {
		t.entry = s.words[text]
	}
	s.tokens = append(s.tokens, t)
	return end
}

func (s *scanner) word(start int) int {
	end := start
	for end < len(s.text) && isSmallASCII(rune(s.text[end])) {
		end++
	}
	if end > start && s.at(end) == ' ' && s.before(start) != '\'' { // most words need none of what follows
		return s.add(Word, s.text[start:end], start, end)
	}
	end = s.span(end, isLetter)
	lostItsSpace := isDigit(s.at(end)) && slices.Contains(beforeFigures, s.text[start:end])
	if codeEnd := s.code(start, end); codeEnd > end && !lostItsSpace {
		return s.addCode(start, codeEnd)
	}
	if small := s.span(start, isSmallASCII); small-start > 1 && small < end && unicode.IsUpper(s.at(small)) {
		end = small // refundIssued, but not iPhone or PayPal
	}
	text := fold(s.text[start:end])
	if s.at(end) == '\'' && strings.HasSuffix(text, "n") && len(text) > 1 && s.at(end+1)|0x20 == 't' &&
		!isLetter(s.at(end+2)) {
		verb := strings.TrimSuffix(text, "n")
		if whole, ok := beforeNot[verb]; ok {
			verb = whole
		}
		s.add(Word, verb, start, end-1)
		return s.add(Word, "not", end-1, end+2)
	}
	if s.before(start) == '\'' && isAlphanumeric(s.before(start-1)) && slices.Contains(clitics, text) {
		return s.add(Word, "'"+text, start-1, end)
	}
	// C++, C# and Pro+ keep their signs.
	signs := s.span(end, func(r rune) bool { return r == '+' || r == '#' })
	if signs == end || signs == end+1 && isAlphanumeric(s.at(signs)) {
		return s.add(Word, text, start, end)
	}
	return s.add(Word, text+strings.ReplaceAll(s.text[end:signs], "+", "plus"), start, signs)
}

func isSmallASCII(r rune) bool { return r >= 'a' && r <= 'z' }

// longestCode bounds the look ahead for a code, which keeps scanning linear.
const longestCode = 256

// code returns where a code, an email address or a URL ends, given its first letters or digits; or 0.
func (s *scanner) code(start, end int) int {
	next := s.at(end)
	if !isAlphanumeric(next) && (!strings.ContainsRune("_.@:+-", next) || s.at(end+1) == ' ') {
		return 0
	}
	run := func(inner string) string {
		rest := s.text[start:min(len(s.text), start+longestCode)]
		stop := strings.IndexFunc(rest, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(inner, r) })
		if stop >= 0 {
			rest = rest[:stop]
		}
		return strings.TrimRight(rest, inner)
	}
	if address := run("._+-@"); strings.Contains(address, "@") {
		return start + len(address)
	}
	if strings.HasPrefix(s.text[end:], "://") || isDomain(run(".-")) {
		return start + len(run("._-:/?=&%#~"))
	}
	if name := run("_"); strings.ContainsAny(name, digits) {
		end = start + len(name)
		for isDigit(s.before(end)) && s.at(end) == '.' && isDigit(s.at(end+1)) { // v2.14.3
			end = s.span(end+1, isDigit)
		}
		return end
	}
	return 0
}

// isDomain tells example.org and Node.js from e.g. and from a sentence's end.Next
func isDomain(text string) bool {
	dot := strings.LastIndexByte(text, '.')
	ending := text[dot+1:]
	return dot >= 2 && len(ending) >= 2 && len(ending) <= 7 && strings.Trim(ending, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (s *scanner) addCode(start, end int) int {
	text := fold(s.text[start:end])
	for _, prefix := range []string{"https://", "http://", "www."} {
		text = strings.TrimPrefix(text, prefix)
	}
	return s.add(Code, text, start, end)
}

// figure scans digits with the separators inside them: 1,200.50 or 8:25.
func (s *scanner) figure(start int) int {
	end := s.span(start, isDigit)
	for strings.ContainsRune(".,:", s.at(end)) && isDigit(s.at(end+1)) {
		end = s.span(end+1, isDigit)
	}
	if s.numbersAnItem(start, end) {
		return s.add(Mark, listItem, start, end+1)
	}
	letters := s.span(end, isLetter)
	suffix := fold(s.text[end:letters])
	timestamp := suffix == "t" && s.before(start) == '-' && isDigit(s.at(letters)) // 2026-03-14T09:30
	if suffix != "" && !timestamp && (isDigit(s.at(letters)) || !s.mayFollowFigure(suffix)) || s.at(end) == '@' {
		return s.addCode(start, max(letters, s.code(start, end)))
	}
	glued := strings.ContainsRune("-/", s.before(start)) && isDigit(s.before(start-1))
	hyphenated := s.before(start) == '-' && isLetter(s.before(start-1))
	if s.before(start) == '.' && strings.ContainsRune(" ($", s.before(start-1)) { // .5
		start--
	}
	s.add(Number, s.text[start:end], start, end)
	s.last().glued, s.last().hyphenated = glued, hyphenated
	if isOrdinalEnding(suffix) {
		s.last().ordinal, s.last().End = true, letters
		return letters
	}
	if timestamp {
		return letters
	}
	return end
}

func isOrdinalEnding(s string) bool { return s == "st" || s == "nd" || s == "rd" || s == "th" }

// mayFollowFigure tells 5GB, 8pm and 10th, which hold a number, from 12A.
func (s *scanner) mayFollowFigure(suffix string) bool {
	e := s.words[suffix]
	return isOrdinalEnding(suffix) || e != nil && e.unit != "" ||
		slices.Contains([]string{"am", "pm", "k", "m", "bn", "x", "z"}, suffix)
}

// numbersAnItem reports whether a figure is the "2." or "2)" of a list.
func (s *scanner) numbersAnItem(start, end int) bool {
	if end-start > 2 || s.at(end) != '.' && s.at(end) != ')' || s.at(end+1) != ' ' && s.at(end+1) != '*' ||
		end+2 >= len(s.text) {
		return false
	}
	n, _ := strconv.Atoi(s.text[start:end])
	last := s.last()
	opensList := n == 1 && (last.endsSentence() || last.is(":") || last.is("(")) &&
		(last.is("\n") || len(s.tokens) == 0 || s.secondItemFollows(end))
	continuesList := n == s.nextItem && (last.Kind == Mark || s.at(end) == ')') || last.is("\n")
	if !opensList && !continuesList {
		return false
	}
	s.nextItem = n + 1
	return true
}

func (s *scanner) secondItemFollows(end int) bool {
	return strings.Contains(s.text[end:min(len(s.text), end+longestCode)], "2"+s.text[end:end+2])
}

func (s *scanner) mark(i int) int {
	r, size := utf8.DecodeRuneInString(s.text[i:])
	end := i + size
	next, text := s.at(end), s.text[i:end]
	switch {
	case (r == '-' || r == '=') && next == '>':
		text, end = "→", end+1
	case r == '~' && next == '~':
		end++
	case strings.ContainsRune("-*+•", r) && next == ' ' && (len(s.tokens) == 0 || s.last().is("\n")):
		text = listItem
	case r == '-' && (next == '-' || next == ' ' && s.before(i) == ' '):
		text = ","
	case r == '&' && next == ' ':
		return s.add(Word, "and", i, end)
	case r == '.' && !s.isFullStop(i), !strings.ContainsRune(".!?;\n,:()→", r):
		return end
	}
	return s.add(Mark, text, i, end)
}

// isFullStop tells the end of a sentence from the dots of .5, .NET, U.S., e.g., Dr. and J. Smith.
func (s *scanner) isFullStop(i int) bool {
	last, next := s.last(), s.at(i+1)
	initial := last.End == i && last.Kind == Word && last.End-last.Start == 1
	switch {
	case isDigit(next):
		return isLetter(s.before(i))
	case isLetter(next):
		return s.before(i) != ' ' && !initial
	case initial && last.Text == "m": // p.m. Then
		return unicode.IsUpper(s.at(i + 2))
	case initial:
		return !last.Capital && last.Text != "g" && last.Text != "e"
	}
	return last.End != i || !slices.Contains(abbreviations, last.Text)
}
