package redact

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"
)

// The word lists. A line "[a b]" gives the entries below it the roles or the
// cue named a and b. Entries are separated by white space, and "_" joins the
// words of a phrase. Case and accents do not count.
//
//go:embed words/*.txt
var wordFiles embed.FS

// role is what a word or phrase can do in a sentence.
type role uint64

const (
	common   role = 1 << iota // an ordinary word, brand or place: no name by itself
	function                  // an article, pronoun, preposition or auxiliary
	article                   // a name seldom follows one
	state                     // what a password or name is said to be, as in "is wrong"
	filler                    // may stand between a cue and its value
	link                      // introduces a value, as "is" does
	measure                   // makes the number beside it a quantity
	month
	given
	surname
	particle // joins the parts of a name, as "van" and "de" do
	title
	honorific    // follows a name
	nameLead     // a name follows for certain
	greeting     // a name may follow
	introduction // a name or a thing may follow
	person       // a word for someone, such as "customer"
	firm         // makes the name before it an organisation's or a place's
	saint        // makes the name after it a place's
	street       // follows a street's name
	weakStreet
	streetLead // precedes a street's name
	weakStreetLead
	notStreet
	unit // a part of a building
	postBox
	addressLead
	wideStreet // ends a street's name in Chinese, Japanese or Korean
	mailHost
	spelledAt  // stands for "@" where people want to get past a filter
	release    // makes four dotted numbers a version
	personLead // a rare word after it is a name
	place      // a country or a large city
	addressTopic
	software // a name that a program has too
	technical
	invention // makes the name before it an eponym
	opens     // more words may make a phrase of it
)

// cue is what a word or phrase says of the value near it.
type cue uint8

const (
	cueKeep cue = iota + 1 // an order number, a version: not personal
	cuePhone
	cueCard
	cueIBAN
	cueAccount
	cueNationalID
	cuePassport
	cueLicence
	cueTax
	cueIP
	cueEmail
	cuePassword
	cuePass // may be a password, a ticket or a verb
	cueLogin
	cuePIN
	cueSecret
	cueKey // may be a secret, or any other key
	cueBirth
	cueAddress
	cueStreet
	cuePostcode
	cueName // of a person or of a thing
	cuePersonName
	cueUser
	cueUserID // of a user: as a rule a number that says nothing, but it may hold a name
	cuePlate
	cueCoordinates
	cueMAC
	cuePerson // a JSON key such as "customer"
)

// cueKinds is the kind of value that each cue announces.
var cueKinds = [...]Kind{
	cuePhone: Phone, cueCard: Card, cueIBAN: IBAN, cueAccount: Account, cueNationalID: NationalID,
	cuePassport: Passport, cueLicence: Licence, cueTax: TaxID, cueIP: IP, cueEmail: Email,
	cuePassword: Password, cuePass: Password, cuePIN: Password, cueSecret: Secret, cueKey: Secret,
	cueBirth: BirthDate, cueAddress: Address, cueStreet: Address, cuePostcode: Address,
	cueName: Name, cuePersonName: Name, cuePerson: Name,
	cueUser: User, cueUserID: User, cuePlate: Plate, cueCoordinates: Coordinates, cueMAC: MAC,
}

// document reports whether the cue names a number that may take any form.
func (c cue) document() bool { return c >= cueIBAN && c <= cueTax }

// personal reports whether the cue names a personal number of any kind.
func (c cue) personal() bool { return c >= cuePhone && c <= cueTax }

type entry struct {
	roles role
	cue   cue
}

func sections() map[string]entry {
	return map[string]entry{
		"common": {roles: common}, "function": {roles: function | common}, "state": {roles: state | common},
		"article": {roles: article}, "filler": {roles: filler}, "link": {roles: link | filler}, "measure": {roles: measure},
		"month": {roles: month}, "given": {roles: given}, "surname": {roles: surname},
		"particle": {roles: particle}, "title": {roles: title}, "honorific": {roles: honorific},
		"name-lead": {roles: nameLead}, "greeting": {roles: greeting}, "person": {roles: person},
		"introduction": {roles: introduction},
		"firm":         {roles: firm}, "saint": {roles: saint}, "street": {roles: street},
		"weak-street": {roles: weakStreet}, "street-lead": {roles: streetLead},
		"weak-street-lead": {roles: weakStreetLead}, "not-street": {roles: notStreet}, "unit": {roles: unit},
		"post-box": {roles: postBox}, "address-lead": {roles: addressLead}, "wide-street": {roles: wideStreet},
		"mail-host": {roles: mailHost}, "at": {roles: spelledAt}, "release": {roles: release},
		"person-lead": {roles: personLead}, "place": {roles: place}, "address-topic": {roles: addressTopic},
		"software": {roles: software}, "technical": {roles: technical}, "invention": {roles: invention},

		"keep": {cue: cueKeep}, "phone": {cue: cuePhone}, "card": {cue: cueCard}, "iban": {cue: cueIBAN},
		"account": {cue: cueAccount}, "national-id": {cue: cueNationalID}, "passport": {cue: cuePassport},
		"licence": {cue: cueLicence}, "tax": {cue: cueTax}, "ip": {cue: cueIP}, "email": {cue: cueEmail},
		"password": {cue: cuePassword}, "pass": {cue: cuePass}, "login": {cue: cueLogin},
		"pin": {cue: cuePIN}, "secret": {cue: cueSecret}, "key": {cue: cueKey},
		"birth": {cue: cueBirth}, "address": {cue: cueAddress}, "street-label": {cue: cueStreet},
		"postcode": {cue: cuePostcode}, "name": {cue: cueName}, "person-name": {cue: cuePersonName},
		"user": {cue: cueUser}, "user-id": {cue: cueUserID}, "plate": {cue: cuePlate},
		"coordinates": {cue: cueCoordinates}, "mac": {cue: cueMAC},
	}
}

const filterBits = 17

// lexicon maps the hash of a word or a phrase to its entry.
type lexicon struct {
	entries map[uint64]entry
	shapes  [256]shape
	// filter is a Bloom filter of phrases and notable words. It spares most words of a log their lookup.
	filter [1 << filterBits / 64]uint64
}

func (l *lexicon) lookup(hash uint64) entry { return l.entries[hash] }

// mayBeNotable is false for a hash that is of no phrase and of no notable word.
func (l *lexicon) mayBeNotable(hash uint64) bool {
	bit := hash >> (64 - filterBits)
	return l.filter[bit/64]>>(bit%64)&1 != 0
}

func (l *lexicon) note(hash uint64) {
	bit := hash >> (64 - filterBits)
	l.filter[bit/64] |= 1 << (bit % 64)
}

func (l *lexicon) put(hash uint64, e entry) {
	e = l.entries[hash].with(e)
	l.entries[hash] = e
	if e.notable() {
		l.note(hash)
	}
}

// notable reports whether a detector may start at a word, even in lower case.
func (e entry) notable() bool {
	return e.cue != 0 || e.roles&(triggers&^given) != 0 || e.roles&(given|function) == given
}

func (e entry) with(other entry) entry {
	e.roles |= other.roles
	if other.cue != 0 {
		e.cue = other.cue
	}
	return e
}

// extend returns the hash of a phrase with one more word.
func extend(phrase, word uint64) uint64 { return mix(phrase>>7|phrase<<57, word) }

func (l *lexicon) add(phrase string, e entry) {
	r := reader{l, phrase}
	t := r.from(0)
	hash := t.hash
	for t = r.after(t); t.ok(); t = r.after(t) {
		l.put(hash, entry{roles: opens})
		hash = extend(hash, t.hash)
		l.note(hash)
	}
	l.put(hash, e)
	if e.cue == 0 || r.from(0).has(wide) {
		return
	}
	// Keys and compounds write a cue as one word: dateOfBirth, Telefonnummer.
	r.text = strings.ReplaceAll(phrase, "_", "")
	hash = r.lex(0).hash
	l.put(hash, e)
	if e.cue.personal() || e.cue == cueKeep {
		for _, suffix := range [...]string{"number", "nummer", "nr"} {
			compound := hash
			for _, c := range suffix {
				compound = mix(compound, uint64(c))
			}
			l.put(compound, e)
		}
	}
}

var loadLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{entries: make(map[uint64]entry, 1<<14)}
	for c := range l.shapes {
		switch {
		case c >= utf8.RuneSelf:
			l.shapes[c] = foreign
		case oneOf(byte(c), stops):
			l.shapes[c] = symbol
		default:
			l.shapes[c] = shapeOf(rune(c))
		}
	}
	known := sections()
	names, _ := fs.Glob(wordFiles, "words/*.txt") // the pattern is valid and the files are built in
	for _, name := range names {
		list, _ := wordFiles.ReadFile(name)
		l.addList(string(list), known)
	}
	return l
})

func (l *lexicon) addList(list string, sections map[string]entry) {
	var e entry
	for line := range strings.Lines(list) {
		switch line[0] {
		case '#':
		case '[':
			e = entry{}
			for section := range strings.FieldsSeq(strings.Trim(line, "[]\r\n")) {
				e = e.with(sections[section])
			}
		default:
			for phrase := range strings.FieldsSeq(line) {
				l.add(phrase, e)
			}
		}
	}
}

// phrases follows a stream of tokens and notices the phrases in it.
type phrases struct {
	long, short opening // the open phrase, and its last word if that opens one too
	start, end  int     // of the phrase or word that was read last
}

type opening struct {
	hash  uint64
	start int
}

// read gives t the entry of any phrase that it completes.
func (p *phrases) read(l *lexicon, t *token) {
	long, short, adjacent := p.long, p.short, t.start-p.end <= 2
	p.long.hash, p.short.hash, p.start, p.end = 0, 0, t.start, t.end
	if t.is(opens) {
		p.short = opening{t.hash, t.start}
	}
	if adjacent && short.hash != 0 {
		p.extend(l, short, t)
	}
	if adjacent && long.hash != 0 {
		p.extend(l, long, t)
	}
}

func (p *phrases) extend(l *lexicon, open opening, t *token) {
	hash := extend(open.hash, t.hash)
	if !l.mayBeNotable(hash) {
		return
	}
	if e := l.lookup(hash); e != (entry{}) {
		t.entry, p.start = t.with(e), open.start
		if e.roles&opens != 0 {
			p.long = opening{hash, open.start}
		}
	}
}
