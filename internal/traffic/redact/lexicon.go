package redact

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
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
	addressee // "you" and "your"
	invention // makes the name before it an eponym

	// The lists do not name the rest, which follow from them.
	notable   // a detector may start at it, even in lower case
	opens     // more words may make a phrase of it
	continues // it is a later word of some phrase
)

// roleNames are the names of the word lists' sections.
func roleNames() map[string]role {
	return map[string]role{
		"common": common, "function": function | common, "article": article, "state": state | common,
		"filler": filler, "link": link | filler, "measure": measure, "month": month,
		"given": given, "surname": surname, "particle": particle, "title": title, "honorific": honorific,
		"name-lead": nameLead, "greeting": greeting, "introduction": introduction, "person": person,
		"person-lead": personLead, "firm": firm, "saint": saint, "place": place,
		"street": street, "weak-street": weakStreet, "street-lead": streetLead, "weak-street-lead": weakStreetLead,
		"not-street": notStreet, "wide-street": wideStreet, "unit": unit, "post-box": postBox,
		"address-lead": addressLead, "address-topic": addressTopic, "mail-host": mailHost, "at": spelledAt,
		"release": release, "software": software, "technical": technical, "invention": invention, "addressee": addressee,
	}
}

// lexicon knows words and phrases by their hashes. It is for one goroutine at a time.
type lexicon struct {
	entries map[uint64]traits // shared, and never changed
	// recent has the last answers, by the top bits of their hashes. A few hundred words make up most of any text.
	recent [1 << recentBits]answer
}

const recentBits = 12

type answer struct {
	hash   uint64
	traits traits
}

var lexicons = sync.Pool{New: func() any { return &lexicon{entries: loadEntries()} }}

func (l *lexicon) lookup(hash uint64) traits {
	recent := &l.recent[hash>>(64-recentBits)]
	if recent.hash != hash {
		*recent = answer{hash, l.entries[hash]}
	}
	return recent.traits
}

// extend returns the hash of a phrase with one more word.
func extend(phrase, word uint64) uint64 { return mix(phrase>>7|phrase<<57, word) }

// entries is the lexicon in the making.
type entries map[uint64]traits

var loadEntries = sync.OnceValue(func() entries {
	l := make(entries, 14_000)
	names, _ := fs.Glob(wordFiles, "words/*.txt") // the pattern is valid and the files are built in
	for _, name := range names {
		list, _ := wordFiles.ReadFile(name)
		l.addList(string(list))
	}
	for hash, t := range l {
		if t.cue() != 0 || t.is(leads) || t.is(given) && !t.is(function) {
			l[hash] |= traits(notable)
		}
	}
	return l
})

func (l entries) addList(list string) {
	roles, cues := roleNames(), cueNames()
	var section traits
	for line := range strings.Lines(list) {
		switch line[0] {
		case '#':
		case '[':
			section = 0
			for name := range strings.FieldsSeq(strings.Trim(line, "[]\r\n")) {
				section = section.with(traits(roles[name]) | cues[name].traits())
			}
		default:
			for phrase := range strings.FieldsSeq(line) {
				l.addPhrase(phrase, section)
			}
		}
	}
}

func (l entries) addPhrase(phrase string, section traits) {
	first := cutToken(phrase, 0)
	hash := first.hash
	for t := range tokensOf(phrase[first.end:]) {
		l.add(hash, traits(opens))
		l.add(t.hash, traits(continues))
		hash = extend(hash, t.hash)
	}
	l.add(hash, section)
	if section.cue() == 0 || first.has(wide) {
		return
	}
	// Keys and compounds write a cue as one word: dateOfBirth, Telefonnummer.
	compound := strings.ReplaceAll(phrase, "_", "")
	l.add(wordHash(compound), section)
	if section.cue().personal() || section.cue() == cueKeep {
		for _, suffix := range [...]string{"number", "nummer", "nr"} {
			l.add(wordHash(compound+suffix), section)
		}
	}
}

func (l entries) add(hash uint64, more traits) { l[hash] = l[hash].with(more) }
