package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// stops are the bytes outside tokens at which the scanner has work to do.
var stops = [256]bool{'@': true, ':': true, '/': true, '\\': true, '.': true, '!': true, barrier: true}

// How many words after a cue it still speaks of a number.
const (
	nearWords = 7
	farWords  = 30
)

// span is a finding in the making.
type span struct {
	Finding
	// A doubtful span counts only in a text that holds a sure one: nine bare
	// digits are likely personal beside an email address, and not by themselves.
	doubtful bool
	byForm   bool // no cue led to it
	forget   bool // it is a forgotten value
}

// label is the cue that was read last.
type label struct {
	cue      cue
	word     int // how many words preceded it
	end      int
	direct   bool // only fillers have followed it
	numbered bool // "number" or "ID" follows it, so its value is still to come
	stale    bool // its sentence has ended
}

// scanner reads a text once and calls a detector wherever one could begin.
// A detector looks a bounded distance around, so the time is linear.
type scanner struct {
	reader
	spans   []span
	label   label
	phrases phrases
	words   int
	done    int  // detectors have dealt with the text before this offset
	data    bool // the text is a JSON value or an id, where a bare number is no one's phone
	// credited is the offset after the "@" that ends a URL's credentials, which is no email address's.
	credited int

	tabled int          // the text before this offset has been looked at for tables
	later  []span       // found in a table's cells, ahead of the scanner
	kept   map[int]bool // where the cells begin whose heading says that they are not personal

	cased    bool    // the text has capitals to tell names by
	uncommon []token // the words that may be names if it has none
	language verdict // whether the text is English
	source   verdict // whether it holds a program

	scrambles []span
	judged    int  // the text before this offset has been looked at for scrambles
	login     bool // the text speaks of passwords or of logging in
}

func (s *scanner) add(kind Kind, start, end int) bool {
	s.spans = append(s.spans, span{Finding: Finding{kind, start, end}})
	s.done = max(s.done, end)
	return true
}

// addIf adds a span if it was found, and reports that.
func (s *scanner) addIf(found bool, kind Kind, start, end int) bool {
	if found {
		s.add(kind, start, end)
	}
	return found
}

func (s *scanner) suspect(kind Kind, start, end int) {
	s.spans = append(s.spans, span{Finding: Finding{kind, start, end}, doubtful: true})
}

// near returns the cue that governs the current word, if any.
func (s *scanner) near() cue {
	reach := nearWords
	if s.label.cue == cueKeep {
		reach = 4
	}
	if s.label.cue == cueKeep && s.label.numbered {
		reach = 12
	}
	if s.label.direct || !s.label.stale && s.words-s.label.word <= reach {
		return s.label.cue
	}
	return 0
}

// direct returns the cue whose value the current word would be, if any.
func (s *scanner) direct() cue {
	if s.label.direct {
		return s.label.cue
	}
	return 0
}

// triggers are the roles at which a detector starts.
const triggers = given | title | honorific | nameLead | greeting | introduction | person | personLead |
	street | weakStreet | streetLead | weakStreetLead | unit | postBox | addressLead | wideStreet | spelledAt

func (s *scanner) scan() {
	for i := 0; i < len(s.text); {
		if c := s.text[i]; c < utf8.RuneSelf && !isAlnum(c) {
			if stops[c] {
				s.stop(i)
			}
			i++
			continue
		}
		t := cutToken(s.text, i)
		if t.end == i {
			_, size := utf8.DecodeRuneInString(s.text[i:])
			i += size
			continue
		}
		i = t.end
		s.words++
		t = s.known(t)
		s.cased = s.cased || t.has(upper) && s.showsCase(t)
		if !s.cased && t.uncommon() {
			s.uncommon = append(s.uncommon, t)
		}
		t = s.phrases.read(s.lexicon, t)
		if t.is(notable) || t.has(digit) || t.has(upper) && s.mayBeName(t) || s.tied(i) {
			s.token(t)
		} else if s.label.direct && !t.is(filler) {
			s.label.direct = false
		}
	}
	s.weighScrambles()
	s.spans = append(s.spans, s.later...)
	if !s.data && !s.cased && len(s.uncommon) > 0 {
		s.namesWithoutCapitals()
	}
	s.growNames()
	s.dropSourceCode()
}

// mayBeName reports whether a word's capitals are more than those of "I", or of a common word that opens a sentence.
func (s *scanner) mayBeName(t token) bool {
	if t.size() == 1 {
		return s.at(t.end) == '.' || !oneOf(s.text[t.start], "IA") && (!t.is(common) || t.is(given))
	}
	return !t.is(common) || t.is(given) || t.has(foreign) || strings.ContainsFunc(s.str(t)[1:], unicode.IsUpper)
}

// showsCase reports whether a token has a capital that caseless writing has not. That has "I", and may open with one.
func (s *scanner) showsCase(t token) bool {
	for i := max(t.start, 1); i < t.end; i++ {
		if isUpper(s.text[i]) && (s.text[i] != 'I' || isLetter(s.at(i+1))) {
			return true
		}
	}
	return false
}

// tied reports whether a token that ends at i may be the prefix of a secret.
func (s *scanner) tied(i int) bool {
	c := s.at(i)
	return (c == '-' || c == '_' || c == '.') && isAlnum(s.at(i+1))
}

func (s *scanner) stop(i int) {
	switch c := s.text[i]; {
	case c == barrier:
		s.label = label{}
	case c == '@' && i+1 != s.credited:
		if !s.email(i, i+1) && i >= s.done {
			s.handle(i)
		}
	case c == '/' || c == '\\':
		s.profile(i)
	case c == ':':
		s.colon(i)
	case c != '@' && oneOf(s.at(i+1), " \r\n") && !s.label.stale:
		abbreviation := s.label.direct && s.at(i+1) == ' ' && s.upTo(i).size() <= 3
		if !abbreviation {
			s.label.stale, s.label.direct = true, false
		}
	}
}

func (s *scanner) colon(i int) {
	found := s.urlCredentials(i) || i < s.done || s.userOption(i) || s.mac(i-2)
	if !found {
		s.ipv6(i)
	}
}

func (s *scanner) token(t token) {
	if t.cue() == 0 && t.has(upper) && t.has(lower) && oneOf(s.at(t.end), `:="'`) {
		if cue := s.keyCue(s.str(t), 0); cue != cuePerson { // customerPhone: …
			t.traits |= cue.traits()
		}
	}
	if t.cue() != 0 {
		s.table(t)
	}
	if t.start >= s.done {
		s.detect(t)
	} else {
		s.overrun(t)
	}
	if t.has(upper) && t.start >= s.done && !t.has(foreign) {
		s.scramble(t)
	}
	s.login = s.login || t.cue() == cueLogin || t.cue() == cueUser || t.cue() == cuePassword
	switch {
	case t.cue() == cueUserID: // a number after it stays
		s.label = label{cue: cueKeep, word: s.words, end: t.end, direct: true}
	case t.cue() == cueNationalID && s.direct() == cueKeep: // order id number
	case t.cue() != 0:
		s.label = label{cue: t.cue(), word: s.words, end: t.end, direct: true}
		s.label.numbered = t.cue() == cueKeep && s.beforeNumberWord(t)
	case !t.is(filler):
		s.label.direct = false
	}
}

func (s *scanner) beforeNumberWord(t token) bool {
	rest := s.text[t.end:]
	return hasPrefixFold(rest, " number") || hasPrefixFold(rest, " id") && among(s.str(s.after(t)), []string{"id", "ids"})
}

func (s *scanner) detect(t token) {
	if s.shapedSecret(t) || t.is(spelledAt) && s.spelledEmail(t) || s.mac(t.start) || s.shapedUser(t) {
		return
	}
	if t.has(digit) {
		s.number(t)
		return
	}
	switch t.cue() {
	case cuePassword, cuePIN, cueSecret:
		s.credentialBefore(t)
		s.credential(t)
	case cueKey, cuePass:
		s.credential(t)
	case cueBirth:
		s.birthDate(t)
	case cueUser, cueUserID:
		s.labelledUser(t)
	}
	switch {
	case t.has(wide):
		s.wideText(t)
	case !t.has(upper) && !t.is(triggers) && !t.cue().ofNameOrAddress():
	case !s.address(t):
		s.name(t)
	}
}

// overrun is called at a token that another detector has dealt with. It may have
// taken the start of a key, a card or a phone number, whose rest must not stay.
func (s *scanner) overrun(t token) {
	var last span
	if len(s.spans) > 0 && s.spans[len(s.spans)-1].End > t.start {
		last = s.spans[len(s.spans)-1]
	}
	if last.Kind == Name && t.is(street) && s.streetAfterName(t) {
		return
	}
	settled := last.Kind == Secret || last.Kind == IBAN || s.shapedSecret(t) || s.iban(t)
	if settled || !t.numeric() || !oneOf(s.at(t.start-1), " +") {
		return
	}
	whole := s.run(t.start)
	for r := whole; r.size >= 14 && !r.plus; r.shorten() {
		if majorBrand(r.digits()) && luhn(r.digits()) {
			s.add(Card, t.start, r.end())
			return
		}
	}
	wordy := last.Kind == Address || last.Kind == BirthDate || last.Kind == Password
	if wordy && whole.groups > 0 && whole.end() > s.done && s.run(s.from(s.done).start).size < 10 {
		s.digits(t)
	}
}

// valueAfter returns the first token after a cue and its fillers, and whether a
// colon, an equals sign or a word such as "is" introduces it.
func (s *scanner) valueAfter(cue token) (value token, introduced bool) {
	for range 4 {
		value = s.after(cue)
		gap := s.gap(cue, value)
		if !only(gap, " \t\r\n:=>\"'*#-_|?`") || strings.Contains(gap, "\n") && !strings.Contains(gap, ":") {
			break
		}
		introduced = introduced || strings.ContainsAny(gap, ":=>|?")
		if !value.is(filler) || value.is(given|surname) && value.has(capital) {
			return value, introduced
		}
		cue, introduced = value, introduced || value.is(link)
	}
	return token{}, false
}

// pointers refer back to a value, as in "…, that's my passport".
var pointers = []string{"that", "which", "this", "it"}

// cueAfter returns the cue in the few words after a value, as in "… is my
// passport number" or "… (mobile)".
func (s *scanner) cueAfter(end int) cue {
	var open phrases
	var found cue
	last := token{end: end}
	for n := range 6 {
		t := s.after(last)
		gap := s.gap(last, t)
		apposed := n == 0 && gap == ", " && (t.is(article) || among(s.str(t), pointers))
		if !only(gap, " -('") && !apposed || t.has(digit) {
			break
		}
		t = open.read(s.lexicon, t)
		if t.cue() != 0 {
			found = t.cue()
		} else if !t.is(filler|opens) && (n > 0 || !among(s.str(t), pointers)) {
			break
		}
		last = t
	}
	if next, _ := s.valueAfter(last); next.has(digit) {
		return 0 // the cue belongs to the next value
	}
	return found
}
