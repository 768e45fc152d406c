package meaning

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// irregularVerbs has each verb's plain form, its past tense and its participle.
const irregularVerbs = `begin began begun, break broke broken, bring brought brought, build built built,
	buy bought bought, catch caught caught, choose chose chosen, come came come, deal dealt dealt, draw drew drawn,
	drive drove driven, eat ate eaten, fall fell fallen, feel felt felt, find found found, fly flew flown,
	forbid forbade forbidden, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
	go went gone, grow grew grown, hear heard heard, hide hid hidden, hold held held, keep kept kept, know knew known,
	lead led led, leave left left, lend lent lent, lose lost lost, make made made, mean meant meant, meet met met,
	pay paid paid, repay repaid repaid, rise rose risen, run ran run, say said said, see saw seen, sell sold sold,
	send sent sent, resend resent resent, show showed shown, sing sang sung, speak spoke spoken, spend spent spent,
	stand stood stood, steal stole stolen, take took taken, teach taught taught, tell told told,
	think thought thought, throw threw thrown, understand understood understood, wear wore worn, win won won,
	withdraw withdrew withdrawn, withhold withheld withheld, write wrote written, do did done,
	reset reset reset, set set set, put put put, cut cut cut, shut shut shut, split split split`

var irregularPlurals = map[string]string{
	"children": "child", "people": "person", "men": "man", "women": "woman", "teeth": "tooth", "mice": "mouse",
}

// plainVerbs maps an irregular past tense or participle to its verb.
var plainVerbs = sync.OnceValue(func() map[string]string {
	plain := map[string]string{}
	for verb := range strings.SplitSeq(irregularVerbs, ",") {
		forms := strings.Fields(verb)
		plain[forms[1]], plain[forms[2]] = forms[0], forms[0]
	}
	return plain
})

// americanEndings respells the ends of British words: colour, organised, centre, licence.
var americanEndings = [][2]string{
	{"our", "or"}, {"ours", "ors"}, {"ourite", "orite"}, {"ise", "ize"}, {"ised", "ized"}, {"ises", "izes"},
	{"ising", "izing"}, {"isation", "ization"}, {"tre", "ter"}, {"tres", "ters"}, {"cence", "cense"}, {"fence", "fense"},
}

// plainForm undoes what a stemmer cannot: an irregular form.
func plainForm(word string) string {
	if verb, ok := plainVerbs()[word]; ok {
		return verb
	}
	if singular, ok := irregularPlurals[word]; ok {
		return singular
	}
	return word
}

// longestStemmed is more than the length of any word that has forms.
const longestStemmed = 40

// recentStems holds a word and its stem in each slot, which its hash picks. The stemmer takes far longer than a look.
var (
	recentStems [1 << 13]atomic.Pointer[[2]string]
	stemSeed    = maphash.MakeSeed()
)

func stem(word string) string {
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	if recent := slot.Load(); recent != nil && recent[0] == word {
		return recent[1]
	}
	word = strings.Clone(word) // so that the slot does not hold on to a whole answer
	found := &[2]string{word, snowball(word)}
	slot.Store(found)
	return found[1]
}

func snowball(word string) string {
	word = plainForm(word)
	if len(word) < 3 || len(word) > longestStemmed || word[0] == '\'' {
		return word
	}
	for _, ending := range americanEndings {
		if start, ok := strings.CutSuffix(word, ending[0]); ok && len(start) >= 2 {
			word = start + ending[1]
			break
		}
	}
	env := snowballstem.NewEnv(word)
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Cyrillic, first) {
		russian.Stem(env)
	} else {
		english.Stem(env)
	}
	return env.Current()
}

// isPastForm reports whether a word looks like a past tense or a participle.
func isPastForm(word string) bool {
	return len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") || plainVerbs()[word] != ""
}
