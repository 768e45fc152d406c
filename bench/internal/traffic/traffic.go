// Package traffic invents a shop's support traffic. Most requests are distinct,
// a few intents are busy and many are rare, and a seed always gives the same text.
package traffic

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"goldset/casefile"
)

// Record is one logged exchange.
type Record struct {
	ID         string          `json:"id" parquet:"id"`
	Timestamp  string          `json:"timestamp" parquet:"timestamp"`
	Input      string          `json:"input" parquet:"input"`
	Output     string          `json:"output" parquet:"output"`
	History    []casefile.Turn `json:"history,omitempty" parquet:"-"`
	ThumbsDown bool            `json:"thumbs_down,omitempty" parquet:"thumbs_down"`
	Escalated  bool            `json:"escalated,omitempty" parquet:"escalated"`
	Cost       float64         `json:"cost" parquet:"cost"`
	Intent     string          `json:"-" parquet:"-"`
	Subject    string          `json:"-" parquet:"-"` // a word that the output holds
}

// Source makes records.
type Source struct {
	Personal float64 // the share of requests that hold personal data
	Turns    int     // the length of each record's history

	seed          uint64
	made          int
	rand          *rand.Rand
	intent, brand *rand.Zipf
	rules         map[string][]string
	verb, thing   string
}

// New returns a source of single-turn records, a tenth of them with personal data.
func New(seed uint64) *Source {
	r := rand.New(rand.NewPCG(seed, 0))
	s := &Source{Personal: 0.1, seed: seed, rand: r, rules: map[string][]string{
		"verbs": choices(verbs), "things": choices(things), "syllable": choices(syllables),
	}}
	for symbol, text := range grammar {
		s.rules[symbol] = choices(text)
	}
	s.intent = rand.NewZipf(r, 1.1, 8, uint64(len(s.rules["verbs"])*len(s.rules["things"])-1))
	s.brand = rand.NewZipf(r, 1.1, 20, 100_000)
	return s
}

// Next returns the next record.
func (s *Source) Next() Record {
	s.made++
	intent, n := int(s.intent.Uint64()), len(s.rules["verbs"])
	verbs := strings.Split(s.rules["verbs"][intent%n], "/")
	things := strings.Split(s.rules["things"][(intent/n+intent%n)%len(s.rules["things"])], "/")
	s.verb, s.thing = s.pick(verbs), s.pick(things)
	r := Record{
		ID:        fmt.Sprintf("r%d-%d", s.seed, s.made),
		Timestamp: time.Unix(1_760_000_000+int64(s.made), 0).UTC().Format(time.RFC3339),
		Input:     s.request(), Output: s.reply(),
		ThumbsDown: s.chance(0.03), Escalated: s.chance(0.01), Cost: float64(1+s.rand.IntN(400)) / 1e5,
		Intent: strings.ReplaceAll(verbs[0]+" "+things[0], " ", "-"), Subject: s.thing,
	}
	for range s.Turns / 2 {
		r.History = append(r.History, casefile.Turn{Role: "user", Content: s.request()},
			casefile.Turn{Role: "assistant", Content: s.reply() + " " + s.reply()})
	}
	return r
}

func (s *Source) request() string {
	text := s.Expand(s.maybe(0.3, "{opener} ") + "{request}" + s.maybe(0.9, " {detail}") + s.maybe(0.3, " {detail}"))
	if s.chance(0.1) {
		text = s.Typo(text)
	}
	return text + s.Expand(s.maybe(s.Personal, " {personal}"))
}

func (s *Source) reply() string { return s.Expand("{reply} {advice}" + s.maybe(0.5, " {advice}")) }

// Typo drops one character of ASCII text.
func (s *Source) Typo(text string) string {
	i := s.rand.IntN(len(text))
	return text[:i] + text[i+1:]
}

// Expand replaces each {symbol} of the grammar.
func (s *Source) Expand(template string) string {
	before, rest, found := strings.Cut(template, "{")
	if !found {
		return template
	}
	symbol, after, _ := strings.Cut(rest, "}")
	return before + s.word(symbol) + s.Expand(after)
}

func (s *Source) word(symbol string) string {
	switch symbol {
	case "verb":
		return s.verb
	case "thing":
		return s.thing
	case "days":
		return strconv.Itoa(2 + s.rand.IntN(12))
	case "digits":
		return strconv.Itoa(100 + s.rand.IntN(100))
	case "number":
		return strconv.Itoa(s.rand.IntN(10_000))
	case "amount":
		return fmt.Sprintf("$%d.%02d", s.rand.IntN(300), s.rand.IntN(100))
	case "Given", "Family":
		name := s.pick(s.rules[strings.ToLower(symbol)])
		return strings.ToUpper(name[:1]) + name[1:]
	case "brand": // a long tail of rare words, as real text has
		name, parts := "", s.rules["syllable"]
		for n := int(s.brand.Uint64()) + len(parts); n > 0; n /= len(parts) {
			name += parts[n%len(parts)]
		}
		return name
	}
	return s.Expand(s.pick(s.rules[symbol]))
}

func (s *Source) pick(from []string) string { return from[s.rand.IntN(len(from))] }

func (s *Source) chance(p float64) bool { return s.rand.Float64() < p }

func (s *Source) maybe(p float64, text string) string {
	if s.chance(p) {
		return text
	}
	return ""
}
