package meaning

import (
	"strings"
	"sync"
)

// entry is what is known of a word, or of a phrase.
type entry struct {
	role role
	next lexicon // the longer phrases that start with this one, by their next word

	stop    bool
	foreign bool // a stop word of another language than English

	startsValue        bool
	isNumeral, ordinal bool
	numeral, scale     float64
	month              int
	unit               string
}

// lexicon finds an entry by its first word.
type lexicon map[string]*entry

var vocabulary = sync.OnceValue(func() lexicon {
	words := lexicon{}
	for _, cue := range cues {
		for phrase := range strings.SplitSeq(cue.phrases, ",") {
			words.add(phrase).role |= cue.role
		}
	}
	for word := range strings.FieldsSeq(foreignStopWords) {
		words.add(word).stop = true
		words.add(word).foreign = true
	}
	for word := range strings.FieldsSeq(stopWords) {
		words.add(word).stop = true
		words.add(word).foreign = false
	}
	words.addValueWords()
	return words
})

// add returns the entry of a phrase, which it makes if need be.
func (l lexicon) add(phrase string) *entry {
	e := &entry{next: l}
	for field := range strings.FieldsSeq(phrase) {
		tokens := []Token{{Text: field}}
		if field[0] != '\'' {
			tokens = scan(nil, nil, normalise(field).text)
		}
		for _, t := range tokens {
			if e.next == nil {
				e.next = lexicon{}
			}
			if e.next[t.Text] == nil {
				e.next[t.Text] = &entry{}
			}
			e = e.next[t.Text]
		}
	}
	return e
}

func (l lexicon) addValueWords() {
	starter := func(word string) *entry {
		e := l.add(word)
		e.startsValue = true
		return e
	}
	for _, list := range []string{cardinals, ordinals} {
		for i, word := range strings.Fields(list) {
			e := starter(word)
			e.isNumeral, e.ordinal, e.numeral = true, list == ordinals, float64(max(i, (i-18)*10))
		}
	}
	for word, scale := range scales {
		l.add(word).scale = scale
	}
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			starter(name).month = i + 1
		}
	}
	for unit, spellings := range unitSpellings {
		for spelling := range strings.SplitSeq(spellings, ", ") {
			l.add(spelling).unit = unit
			if len(spelling) > 1 && isASCII(spelling) && !strings.HasSuffix(spelling, "$") {
				l.add(spelling + "s").unit = unit
			}
			if isCurrency(unit) && !strings.Contains(spelling, " ") {
				starter(spelling)
			}
		}
	}
	for word := range strings.FieldsSeq("a an half quarter noon midday midnight") {
		starter(word)
	}
}

// longestCue returns the role of the longest phrase that starts at token i, and its length in tokens; or 0.
func longestCue(tokens []Token, i int) (found role, length int) {
	e := tokens[i].entry
	for n := 1; e != nil; n++ {
		if e.role != 0 {
			found, length = e.role, n
		}
		if e.next == nil {
			break
		}
		e = e.next[tokenAt(tokens, i+n).Text]
	}
	return found, length
}

const stopWords = `a an the this that these those there here it its itself i me my mine myself we us our ours you your
	yours yourself he him his she her they them their theirs who whom whose which what when where why how
	be is am are was were been being have has had having do does did will would shall should can could may might must
	's 'm 're 've 'd 'll of in on at to for from by with as into onto about per via and or but so if then than
	also just already now still very really please too any some such all everything`

const foreignStopWords = `el la los las un una de del al en es esta estan su sus tu por para con que ha han
	hemos sido fue se lo y le les une des du au aux est sont ete votre vos vous nous je et pour avec sur dans l d j
	der das dem den ein eine einen einem ist sind wurde wurden haben habe ihr ihre ihren sie wir ich und von zu mit fur im
	os uma da foi seu sua em il di stato stata sono het een uw je
	и в на с у к по за вы мы я ваш ваша ваше был была было это
	的 了 是 您 你 我 们 已 は が を に の で も 은 는 이 가 을 를`
