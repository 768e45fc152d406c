package meaning

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// Beside one of these a value is part of another name: New York, Pro Plus.
	namePrefixes = []string{"new", "north", "south", "east", "west", "super", "ultra"}
	nameSuffixes = []string{"plus", "max", "ultra", "lite", "mini"}
	// particles are the prepositions and conjunctions that Arabic and Hebrew join to the next word.
	particles = []string{"ب", "ل", "و", "ב", "ל", "מ", "ו"}
	// caseEndings are those of Russian and Ukrainian nouns.
	caseEndings = []string{"е", "у", "ы", "и", "і", "ю", "ой", "ей", "ом", "ем"}
	// umlauts gives German letters their other spelling: Müller is Mueller too.
	umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue")
	// decoys are set phrases that hold a common value and do not state it.
	decoys = strings.Split("feel free,toll free,of charge,for free,free to,free of,new one,old one,current one,"+
		"previous one,this one,that one,no one,which one,the one,one moment,one more,one of,pro tip,pro rata,pro rated", ",")
)

// spelling is a known value, ready to be looked for.
type spelling struct {
	parts  []string // its tokens' keys, without marks
	keys   []string // the parts joined, so that Wi-Fi is WiFi; then its other forms
	tail   []string // the marks that it ends in, such as a question mark, short of a full stop
	single *Token   // set if it is one number, amount, time or date
	loose  bool     // it has marks of its own, so marks within a mention are skipped
	proper bool     // it starts with a capital
	common bool     // it is also a common word, as May and US are, and counts only with its capital
}

func spell(text string) spelling {
	var s spelling
	tokens := Tokens(text)
	for _, t := range tokens {
		if t.Kind != Mark {
			s.parts, s.tail = append(s.parts, t.pieces()...), nil
			continue
		}
		s.loose = true
		if !t.endsSentence() || t.is("?") {
			s.tail = append(s.tail, t.Text)
		}
	}
	key := strings.Join(s.parts, "")
	s.keys = []string{key}
	if key == "" {
		return s
	}
	first := tokens[0]
	s.proper = first.Kind == Word && first.Capital
	isCommonWord := first.IsStop() || first.entry != nil && first.entry.role != 0 || key == "go" || key == "hope"
	s.common = s.proper && len(s.parts) == 1 && isCommonWord
	if len(tokens) == 1 && first.IsValue() {
		s.single = &first
	}
	if tokens[len(tokens)-1].Kind == Word {
		s.keys = append(s.keys, inflections(key, s.proper)...)
	}
	if !isASCII(text) {
		s.keys = append(s.keys, Key(umlauts.Replace(text)))
	}
	return s
}

// inflections returns the other forms of a noun.
func inflections(key string, proper bool) (forms []string) {
	switch letters := []rune(key); {
	case len(letters) < 4:
	case unicode.Is(unicode.Cyrillic, letters[0]):
		for _, ending := range caseEndings {
			forms = append(forms, strings.TrimRight(key, "аяь")+ending)
		}
	case unicode.In(letters[0], unicode.Arabic, unicode.Hebrew):
		for _, particle := range particles {
			forms = append(forms, particle+key)
		}
	case !proper:
		forms = []string{key + "s", strings.TrimSuffix(key, "s")}
	}
	return forms
}

// key is a token without its punctuation, and in figures if it is "one" or "first".
func (t *Token) key() string {
	switch {
	case t.Kind == Code:
		return strings.Join(t.pieces(), "")
	case t.Kind == Word && t.entry != nil && t.entry.isNumeral:
		return decimal(t.entry.numeral)
	}
	return t.Text + t.Unit
}

// pieces splits a code at its punctuation.
func (t *Token) pieces() []string {
	if t.Kind != Code {
		return []string{t.key()}
	}
	return strings.FieldsFunc(t.Text, func(r rune) bool { return !isAlphanumeric(r) })
}

// Key is the same for two spellings of one value, and empty for text that has nothing to match.
func Key(text string) string { return keyOf(Tokens(text)) }

func keyOf(tokens []Token) string {
	var key strings.Builder
	for _, t := range tokens {
		if t.Kind != Mark {
			key.WriteString(t.key())
		}
	}
	return key.String()
}

// at returns where a mention that starts at token i ends, or 0, and whether it is the value's own form.
func (s *spelling) at(tokens []Token, i int) (end int, exact bool) {
	first := &tokens[i]
	if first.Kind == Mark || first.glued || s.common && !first.Capital {
		return 0, false
	}
	if s.single != nil && sameValue(s.single, first) && !tokenAt(tokens, i+1).glued {
		return i + 1, true
	}
	if s.single != nil && len(s.keys[0]) < distinct { // 1 2 is not 12
		return 0, false
	}
	text := ""
	for j := i; j < min(len(tokens), i+longestCode) && (s.loose || tokens[j].Kind != Mark); j++ {
		if tokens[j].Kind == Mark {
			continue
		}
		text += tokens[j].key()
		if slices.Contains(s.keys, text) && !withinAnotherName(tokens, i, j+1) {
			return s.afterTail(tokens, j+1), text == s.keys[0]
		}
		if !slices.ContainsFunc(s.keys, func(key string) bool { return strings.HasPrefix(key, text) }) {
			break
		}
	}
	return 0, false
}

func (s *spelling) afterTail(tokens []Token, end int) int {
	for _, mark := range s.tail {
		if end < len(tokens) && tokens[end].is(mark) {
			end++
		}
	}
	return end
}

func withinAnotherName(tokens []Token, start, end int) bool {
	before, next := tokenAt(tokens, start-1), tokenAt(tokens, end)
	if next.glued || slices.Contains(nameSuffixes, next.Text) && (next.Capital || !tokens[start].Capital) {
		return true
	}
	return before.Capital && slices.Contains(namePrefixes, before.Text) && tokenAt(tokens, start-2).Kind != Mark
}

// isDecoy reports whether token i is in a set phrase such as "feel free".
func isDecoy(tokens []Token, i int) bool {
	t := tokens[i]
	return t.Kind == Word && (!t.Capital || t.Text == "one") &&
		(slices.Contains(decoys, tokenAt(tokens, i-1).Text+" "+t.Text) ||
			slices.Contains(decoys, t.Text+" "+tokenAt(tokens, i+1).Text))
}

// span is a run of tokens.
type span struct{ start, end int }

// sighting is a run of tokens that mentions the value with that index.
type sighting struct {
	span
	value int
}

// sightings returns the mentions in order. Where two values overlap the earlier
// wins, and then the longer, so Pro Plus is no mention of Pro.
func sightings(tokens []Token, values []spelling) (found []sighting) {
	for i := 0; i < len(tokens); {
		best, settled := sighting{span{i, 0}, -1}, false
		for n := range values {
			end, exact := values[n].at(tokens, i)
			if end > best.end || end == best.end && exact && !settled {
				best.end, best.value, settled = end, n, exact
			}
		}
		if best.value < 0 || best.end == i+1 && isDecoy(tokens, i) {
			i++
			continue
		}
		found, i = append(found, best), best.end
	}
	return found
}

// Mention is one place where an answer names one of the values.
type Mention struct {
	Value  int // an index into the values
	Stance Stance
}

// Mentions returns, in order, what an answer to a user says of each of the values that a field of theirs has had.
func Mentions(answer, field string, values []string) []Mention {
	spellings := make([]spelling, len(values))
	for i, text := range values {
		spellings[i] = spell(text)
	}
	tokens := Tokens(answer)
	found := sightings(tokens, spellings)
	if len(found) == 0 {
		return nil
	}
	roles := rolesAround(tokens, found, Tokens(field))
	// A writer who gives names their capitals means no plan by "free shipping".
	careful := slices.ContainsFunc(found, func(s sighting) bool { return tokens[s.start].Capital })
	var mentions []Mention
	for _, s := range found {
		m := mentionAt(roles, s.start, s.end)
		if careful && spellings[s.value].proper && !tokens[s.start].Capital && m.after.is(content) {
			continue
		}
		stance := m.standing()
		if stance == Stated && saidOfAnother(tokens, m) {
			stance = Theirs
		}
		mentions = append(mentions, Mention{s.value, stance})
	}
	return mentions
}

// rolesAround marks the sightings, and lets cursors look through the field's own name.
func rolesAround(tokens []Token, found []sighting, field []Token) []role {
	plain := slices.Clone(tokens)
	for _, s := range found {
		for i := s.start; i < s.end; i++ {
			plain[i] = Token{} // so that it joins no phrase
		}
	}
	roles := rolesOf(plain)
	for i, t := range tokens {
		if roles[i] == content && slices.ContainsFunc(field, func(f Token) bool { return f.Text == t.Text }) {
			roles[i] = filler
		}
	}
	for _, s := range found {
		for i := s.start; i < s.end; i++ {
			roles[i] = inner
		}
		roles[s.start] = known
	}
	return roles
}

// saidOfAnother: "Bob is on [Gold]." "She lives in [Oslo]." "Bob's plan is [Gold]." "Your friend has [Gold]."
func saidOfAnother(tokens []Token, m mention) bool {
	start := max(0, m.before.seek(edge|clauseEnd, 0).at+1)
	if m.before.at-start < 1 || m.before.at-start > reach {
		return false
	}
	clause, roles := tokens[start:m.before.at+1], m.before.roles[start:]
	relative := len(clause) > 2 && clause[0].is("your") && slices.Contains(relatives, clause[1].Text)
	if relative {
		clause, roles = clause[1:], roles[1:]
	}
	who, verb, third := clause[0], clause[1], tokenAt(clause, 2)
	switch {
	case slices.ContainsFunc(clause, func(t Token) bool { return t.is("you") || t.is("your") }):
		return false
	case who.is("he") || who.is("she") || who.is("his") || who.is("her"):
		return verb.is("lives") || third.is("on") || third.is("in")
	case roles[0] != content || !relative && (!who.Capital || who.entry != nil || slices.Contains(notPeople, who.Text)):
		return false
	case verb.is("'s"):
		return !relative && len(clause) > 2 && roles[2] == filler
	}
	return verb.is("has") || verb.is("lives") || verb.is("is") && (third.is("on") || third.is("in"))
}

var (
	relatives = strings.Fields("friend colleague neighbour neighbor partner wife husband brother sister mother father")
	// notPeople are common words that open such a sentence.
	notPeople = strings.Fields("home work delivery billing appointment meeting birthday tomorrow tonight everything")
)
