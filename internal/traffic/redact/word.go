package redact

import "strings"

// What a word is, as far as the lists and its spelling tell.

// Endings that mark a word as a surname, and endings that mark a word which the lists lack as an everyday one.
var (
	sureSurnameEndings = strings.Fields("sson dóttir ová")
	surnameEndings     = strings.Fields(`
		sson dóttir ová ov ova ev eva enko chuk ski ska sky cki cka wicz czyk ovic evic ić vich escu eanu poulos akis
		idis oğlu oglu shvili dze yan nen sen mann ström qvist gren lund stein meier meyer elli etti ucci moto mura
		ов ова ев ева ин ина ский ская енко ович овна евич евна`)
	everydayEndings = strings.Fields(`
		tion tions sion ment ments ing ings ed ly ity ities ness able ible ive ous ful less ance ence ency ship ism ist
		ists ical ional ology ics ware ure ures ize ory ers ors ung ungen heit keit schaft nummer daten lich ción ciones
		idad zione zioni ité ção atie heid`)
)

// endsIn reports whether a word is a stem of at least three bytes and one of the endings.
func endsIn(word string, endings []string) bool {
	last := word[len(word)-1]
	for _, ending := range endings {
		if ending[len(ending)-1] == last && len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// everyday reports whether t is known as an ordinary word, or looks like one.
func (r *reader) everyday(t token) bool {
	if t.is(common) || t.cue() != 0 || !t.ok() {
		return true
	}
	if t.is(given|surname) || t.has(digit) {
		return false
	}
	singular, plural := strings.CutSuffix(r.str(t), "s")
	return endsIn(r.str(t), everydayEndings) || plural && len(singular) > 3 && r.word(singular).is(common)
}

// ordinary reports whether text[start:end] is made of everyday words alone.
func (r *reader) ordinary(start, end int) bool {
	for t := r.from(start); t.ok() && t.start < end; t = r.after(t) {
		if !r.everyday(t) {
			return false
		}
	}
	return true
}

// noName reports whether t is an everyday word, or an English one that nobody is named.
func (r *reader) noName(t token) bool {
	if t.is(common|given|surname) || !t.ok() {
		return t.is(common) || !t.ok()
	}
	return t.cue() != 0 || !t.publicName() && (r.english(t) || r.everyday(t))
}

// unfamiliar reports whether t is written as a name is, and is no everyday word.
func (r *reader) unfamiliar(t token) bool { return t.titleCase() && !r.noName(t) }

// rare reports whether t is a word of prose that is neither English nor known to the lexicon as ordinary.
func (r *reader) rare(t token) bool {
	const ordinary = common | month | measure | release | title | nameLead | greeting | person | introduction | mailHost
	if t.is(ordinary) || t.cue() != 0 || !t.word() || t.size() < 3 || r.english(t) {
		return false
	}
	return !t.has(upper) || t.titleCase() && !r.humped(t)
}

// humped reports whether a word has a capital inside, as TypeName has and McAdam has not by custom.
func (r *reader) humped(t token) bool {
	word := r.str(t)
	inner := strings.IndexFunc(word[1:], func(c rune) bool { return c >= 'A' && c <= 'Z' })
	return inner >= 0 && !t.is(given|surname) && !anyOf(word[:inner+1], "Mc", "Mac", "De", "Di", "La", "Le", "Van", "O")
}

// misspelt reports whether a lower-case word is a common one with a letter added or dropped.
func (r *reader) misspelt(t token) bool {
	if t.shape() != lower || t.is(given|surname) {
		return false
	}
	isCommon := func(word string) bool {
		known := r.lookup(wordHash(word))
		return len(word) > 3 && (known.is(common) && !known.is(given|surname) || known.cue() != 0)
	}
	word := r.str(t)
	for i := range len(word) + 1 {
		head, tail := word[:i], word[i:]
		if tail != "" && isCommon(head+tail[1:]) {
			return true
		}
		for c := 'a'; c <= 'z'; c++ {
			if isCommon(head + string(c) + tail) {
				return true
			}
		}
	}
	return false
}

var shortEnglishWords = strings.Fields(`
	am an as at be by do go he hi if in is it me my no of ok on or so to up us we ll re ve im ive dont cant
	doesn didn isn aren wasn`)

// inEnglish reports whether most of the text's words are English. In another language every word is rare.
func (s *scanner) inEnglish() bool {
	return s.language.of(func() bool {
		const sample = 200
		english, other, otherGrammar := 0, 0, 0
	words:
		for t := range s.tokens() {
			switch {
			case english+other == sample:
				break words
			case !t.word() || t.size() < 2:
			case !t.is(function) && (t.is(given|surname) || t.publicName() || t.publicPlace()):
			case s.english(t) || among(s.str(t), shortEnglishWords):
				english++
			case t.is(function):
				otherGrammar++
				other++
			default:
				other++
			}
		}
		return english >= other && english >= 4*otherGrammar
	})
}

// caseless reports whether the text has no capitals to tell names by. It may have "I", and may open with one.
func (s *scanner) caseless() bool {
	return s.noCapitals.of(func() bool {
		for i := 1; i < len(s.text); i++ {
			if isUpper(s.text[i]) && (s.text[i] != 'I' || isLetter(s.at(i+1))) {
				return false
			}
		}
		return true
	})
}

// verdict is something that is judged at most once for a text.
type verdict struct{ judged, holds bool }

func (v *verdict) of(judge func() bool) bool {
	if !v.judged {
		*v = verdict{true, judge()}
	}
	return v.holds
}
