// Package contract puts a case's contract to the test, offers assertions for it,
// and judges results by it with the help of models and people.
//
// It only ever advises. A person accepts each assertion, and signs.
package contract

import (
	"slices"
	"sync"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/corpus"
)

// Logged is an answer from the log.
type Logged struct {
	casefile.Result
	Note      string // the log's error message, or the user's comment
	Complaint bool   // it was escalated, voted down, flagged or an error
}

// Evidence is what is known about a case beyond its own file.
type Evidence struct {
	Logged    []Logged          // distinct answers to near-identical requests; the case's own comes first
	Strangers []casefile.Result // answers that belong to other intents
	Peers     []*casefile.Case  // other cases of its intent that have a contract
}

// These bounds keep the work for one case the same in a set of any size.
const (
	maxLogged    = 4 // with a complaint, and as many without
	maxStrangers = 8
	maxPeers     = 32
)

// Library finds the evidence for the cases of a set. It is safe for concurrent use.
type Library struct {
	records   *corpus.Corpus
	reading   sync.Mutex
	byWording map[wording]*recordNumbers
	byIntent  map[string][]*casefile.Case
	answered  []*casefile.Case // one case of each intent that has an answer to show
}

type recordNumbers struct{ complaints, others []int }

// wording is the same for near-identical requests.
type wording struct {
	words      uint64
	hasHistory bool
}

func wordingOf(input string, hasHistory bool) wording {
	return wording{vectors.NewDigest(input).Key, hasHistory}
}

// NewLibrary indexes cases, of which none may be hidden, and reads the records once if they are not nil.
func NewLibrary(cases []*casefile.Case, records *corpus.Corpus) (*Library, error) {
	l := &Library{records: records, byWording: map[wording]*recordNumbers{}, byIntent: map[string][]*casefile.Case{}}
	answered := map[string]bool{"": true}
	for _, c := range cases {
		if len(c.Assertions) > 0 && c.Intent != "" && len(l.byIntent[c.Intent]) <= maxPeers {
			l.byIntent[c.Intent] = append(l.byIntent[c.Intent], c)
		}
		if !answered[c.Intent] && answerOf(c).Output != "" {
			answered[c.Intent] = true
			l.answered = append(l.answered, c)
		}
	}
	if records == nil || records.Len() == 0 {
		return l, nil
	}
	for _, c := range cases {
		l.byWording[wordingOf(c.Input, len(c.History) > 0)] = &recordNumbers{}
	}
	return l, records.Heads(0, func(i int, head corpus.Head) error {
		if found := l.byWording[wordingOf(head.Input, head.History != 0)]; found != nil {
			found.add(i, cluster.FailuresOf(head.Signals) != 0)
		}
		return nil
	})
}

func (n *recordNumbers) add(i int, complaint bool) {
	list := &n.others
	if complaint {
		list = &n.complaints
	}
	if len(*list) < maxLogged {
		*list = append(*list, i)
	}
}

// answerOf returns a case's first good example, or else its logged answer.
func answerOf(c *casefile.Case) casefile.Result {
	if good, _ := graded(c); len(good) > 0 {
		return good[0]
	}
	return c.Logged()
}

func graded(c *casefile.Case) (good, bad []casefile.Result) {
	for _, example := range c.Examples {
		if example.Good {
			good = append(good, example.Result)
		} else {
			bad = append(bad, example.Result)
		}
	}
	return good, bad
}

// Evidence returns what the set and its log know about a case.
func (l *Library) Evidence(c *casefile.Case) Evidence {
	evidence := Evidence{Logged: l.logged(c)}
	for _, peer := range l.byIntent[c.Intent] {
		if peer.ID != c.ID {
			evidence.Peers = append(evidence.Peers, peer)
		}
	}
	for _, other := range l.answered {
		if len(evidence.Strangers) == maxStrangers {
			break
		}
		if other.Intent != c.Intent && other.ID != c.ID {
			evidence.Strangers = append(evidence.Strangers, answerOf(other))
		}
	}
	return evidence
}

func (l *Library) logged(c *casefile.Case) []Logged {
	var logged []Logged
	for _, answer := range l.recordsOf(c) {
		if !isEmpty(answer.Result) && !slices.ContainsFunc(logged, answer.same) {
			logged = append(logged, answer)
		}
	}
	own := Logged{Result: c.Logged(), Complaint: slices.ContainsFunc(c.Source.Reasons, isComplaint)}
	if isEmpty(own.Result) {
		return logged
	}
	// The record's own signals say more than the case's reasons, which are those of all its near duplicates.
	if i := slices.IndexFunc(logged, own.same); i >= 0 {
		own = logged[i]
		logged = slices.Delete(logged, i, i+1)
	}
	return slices.Insert(logged, 0, own)
}

// recordsOf returns the logged answers to the same request in the same setting.
func (l *Library) recordsOf(c *casefile.Case) (answers []Logged) {
	if len(l.byWording) == 0 {
		return nil
	}
	found := l.byWording[wordingOf(c.Input, len(c.History) > 0)]
	if found == nil {
		return nil
	}
	l.reading.Lock()
	defer l.reading.Unlock()
	for _, i := range slices.Concat(found.complaints, found.others) {
		record, err := l.records.At(i)
		if err != nil { // another program has rewritten the cache, and the case's own answer has to do
			break
		}
		asked := record.Case()
		asked.Input = c.Input
		if asked.DerivedID() == c.DerivedID() {
			answers = append(answers, Logged{asked.Logged(), record.Note, cluster.FailuresOf(record.Signals) != 0})
		}
	}
	return answers
}

func isComplaint(reason string) bool {
	return slices.Contains([]string{"safety", "escalated", "thumbs_down", "error"}, reason)
}

func isEmpty(r casefile.Result) bool { return r.Output == "" && len(r.ToolCalls) == 0 }

func (l Logged) same(other Logged) bool { return sameAnswer(l.Result, other.Result) }

func sameAnswer(a, b casefile.Result) bool {
	sameName := func(x, y casefile.ToolCall) bool { return x.Name == y.Name }
	return a.Output == b.Output && slices.EqualFunc(a.ToolCalls, b.ToolCalls, sameName)
}

// ungraded returns the logged answers that no example has overruled, by whether anyone complained.
func (e Evidence) ungraded(c *casefile.Case) (accepted, complained []casefile.Result) {
	for _, logged := range e.Logged {
		switch {
		case slices.ContainsFunc(c.Examples, func(x casefile.Example) bool { return sameAnswer(x.Result, logged.Result) }):
		case logged.Complaint:
			complained = append(complained, logged.Result)
		default:
			accepted = append(accepted, logged.Result)
		}
	}
	return accepted, complained
}
