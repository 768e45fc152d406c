package redact

import "unicode/utf8"

// detector reads one form of value around a token, and reports whether it has dealt with the token.
// It looks a bounded distance around, so the time is linear.
type detector struct {
	shapes shape // it is tried at a token that has any of these shapes, roles or cues
	roles  role
	cues   cueSet
	read   func(*scanner, token) bool
}

// detectors are tried in this order. Values that hold a sign such as "@" are found from it: see [scanner.sign].
var detectors = []detector{
	{shapes: upper | digit | tied, read: (*scanner).shapedSecret},
	{roles: spelledAt, read: (*scanner).spelledEmail},
	{shapes: digit | tied, read: (*scanner).mac},
	{shapes: tied, read: (*scanner).shapedUser},
	{shapes: digit, read: (*scanner).number},

	{cues: cues(cuePassword, cuePIN, cueSecret), read: (*scanner).credentialBefore},
	{cues: credentialCues, read: (*scanner).credentialAfter},
	{cues: cues(cueBirth), read: (*scanner).birthDate},
	{cues: cues(cueUser, cueUserID), read: (*scanner).labelledUser},
	{roles: person, read: (*scanner).userAfter},
	{shapes: wide, read: (*scanner).wideText},

	{roles: street | weakStreet, read: (*scanner).streetAfterName},
	{roles: streetLead | weakStreetLead, read: (*scanner).streetBeforeName},
	{roles: unit | postBox, read: (*scanner).unitAddress},
	{roles: addressLead, cues: cues(cueAddress, cueStreet), read: (*scanner).announcedAddress},
	{shapes: capital, read: (*scanner).streetInOneWord},

	{shapes: upper | lower, read: (*scanner).bareName},
	{roles: nameLead, cues: cues(cueName, cuePersonName), read: (*scanner).labelledName},
	{roles: title | greeting | introduction | person | personLead, read: (*scanner).nameAfterLead},
}

// numberDetectors are tried in this order at a token that holds a digit.
var numberDetectors = []func(*scanner, token) bool{
	(*scanner).skipAmountOrUUID,
	(*scanner).coordinates,
	(*scanner).plate,
	(*scanner).iban,
	(*scanner).ipv4,
	(*scanner).postcode,
	(*scanner).houseNumber,
	(*scanner).skipDateOrShortNumber,
	(*scanner).card,
	(*scanner).documentNumber,
	(*scanner).shapedID,
	(*scanner).digitGroups,
	(*scanner).code,
}

func (s *scanner) number(t token) bool {
	for _, read := range numberDetectors {
		if read(s, t) {
			break
		}
	}
	return true
}

// leads are the roles at which a detector starts, even in lower case.
const leads = title | honorific | nameLead | greeting | introduction | person | personLead |
	street | weakStreet | streetLead | weakStreetLead | unit | postBox | addressLead | wideStreet | spelledAt

// span is a finding in the making.
type span struct {
	Finding
	// A doubtful span counts only in a text that holds a sure one: nine bare
	// digits are likely personal beside an email address, and not by themselves.
	doubtful bool
	byForm   bool // no cue led to it
	forget   bool // it is a forgotten value
}

// scanner reads a text once, and calls the detectors wherever a value could begin.
type scanner struct {
	reader
	data bool // the text is a JSON value or an id, where a bare number is no one's phone

	spans   []span
	done    int // detectors have dealt with the text before this offset
	words   int
	seen    traits // the roles of all the words so far
	phrases phrases
	label   label
	asks    question

	headings  []token  // the cues that may head a table's column
	kept      []extent // the cells whose heading says that they are not personal
	scrambles []span
	judged    int // the text before this offset has been looked at for scrambles
	userInfo  int // the offset after the "@" that ends a URL's credentials

	language, noCapitals, program verdict
}

func (s *scanner) add(kind Kind, start, end int) bool {
	s.spans = append(s.spans, span{Finding: Finding{kind, start, end}})
	return s.skipTo(end)
}

// addIf adds a span if it was found, and reports that.
func (s *scanner) addIf(found bool, kind Kind, start, end int) bool {
	return found && s.add(kind, start, end)
}

// addByForm adds a credential that no cue led to.
func (s *scanner) addByForm(kind Kind, start, end int) bool {
	s.spans = append(s.spans, span{Finding: Finding{kind, start, end}, byForm: true})
	return s.skipTo(end)
}

func (s *scanner) suspect(kind Kind, start, end int) {
	s.spans = append(s.spans, span{Finding: Finding{kind, start, end}, doubtful: true})
}

func (s *scanner) skipTo(end int) bool {
	s.done = max(s.done, end)
	return true
}

// reset keeps only the scanner's memory.
func (s *scanner) reset(r reader, data bool) {
	*s = scanner{reader: r, data: data, spans: s.spans[:0], headings: s.headings[:0]}
}

// read finds the spans of a text that stands under a JSON key, or answers a question, or neither.
func (s *scanner) read(key cue, asked cueSet) {
	s.label = keyLabel(key)
	s.scan()
	s.tables()
	if key != 0 {
		s.keyedValue(key)
	}
	if asked != 0 {
		s.answer(asked)
	}
	s.dropSourceCode()
}

func (s *scanner) scan() {
	for i := 0; i < len(s.text); {
		if c := s.text[i]; c < utf8.RuneSelf && !isAlnum(c) {
			if c != ' ' {
				s.sign(i)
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
		t = s.phrases.read(s.lexicon, s.known(t))
		s.seen |= t.traits
		if t.is(notable) || t.has(digit) || s.at(i) != ' ' && s.tied(t) || (t.has(upper) || !t.is(common)) && s.mayBeName(t) {
			s.token(t)
		} else if !t.is(filler) {
			s.label.direct = false
		}
	}
	s.weighScrambles()
}

// mayBeName reports whether an uncommon or capitalised word is written as a name or an initial would be in this text.
func (s *scanner) mayBeName(t token) bool {
	if t.is(common) {
		return t.is(given) || t.size() == 1 && s.at(t.end) == '.' || isUpper(s.at(t.start+1))
	}
	return t.has(upper) || s.caseless()
}

// sign is called at each byte of punctuation.
func (s *scanner) sign(i int) {
	switch s.text[i] {
	case barrier:
		s.label = label{}
	case '@':
		s.atSign(i)
	case '/', '\\':
		s.profile(i)
	case ':':
		s.colon(i)
	case '.', '!':
		s.fullStop(i)
	}
}

func (s *scanner) atSign(i int) {
	if i+1 != s.userInfo && !s.email(i) && i >= s.done {
		s.handle(i)
	}
}

func (s *scanner) colon(i int) {
	found := s.urlCredentials(i) || i < s.done || s.userOption(i) || s.macAt(i-2)
	if !found {
		s.ipv6(i)
	}
}

func (s *scanner) token(t token) {
	if t.cue() == 0 && t.has(upper) && oneOf(s.at(t.end), `:="'`) {
		if cue := s.keyCue(s.str(t), 0); cue != cuePerson { // customerPhone: …
			t.traits |= cue.traits()
		}
	}
	if t.start < s.done {
		s.overrun(t)
	} else {
		s.detect(t)
	}
	if t.has(upper) && t.start >= s.done {
		s.scramble(t)
	}
	s.follow(t)
}

func (s *scanner) detect(t token) {
	shapes := t.shape()
	if s.tied(t) {
		shapes |= tied
	}
	for i := range detectors {
		d := &detectors[i]
		if (shapes&d.shapes != 0 || t.is(d.roles) || d.cues.has(t.cue())) && d.read(s, t) {
			return
		}
	}
}

// overrun is called at a token that a detector has dealt with. It may have
// taken the start of a street, a key, a card or a phone number, whose rest must not stay.
func (s *scanner) overrun(t token) {
	var last Kind
	if n := len(s.spans); n > 0 && s.spans[n-1].End > t.start {
		last = s.spans[n-1].Kind
	}
	if last == Secret || last == IBAN || last == Name && t.is(street) && s.streetAfterName(t) {
		return
	}
	if s.shapedSecret(t) || s.iban(t) || !t.numeric() || !oneOf(s.at(t.start-1), " +") {
		return
	}
	whole := s.run(t.start)
	for r := whole; r.size >= shortestBrand && !r.plus; r.shorten() {
		if majorBrand(r.digits()) && luhn(r.digits()) {
			s.add(Card, t.start, r.end())
			return
		}
	}
	wordy := last == Address || last == BirthDate || last == Password
	if wordy && whole.groups > 0 && whole.end() > s.done && s.run(s.from(s.done).start).size < 10 {
		s.digitGroups(t)
	}
}
