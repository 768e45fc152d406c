package importer

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/suite/contract"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Stored says what became of the tests.
type Stored struct {
	Added     []string // the ids of the new candidates
	Extended  []string // those of candidates in the inbox that gained checks or examples
	Known     int      // tests that the set has already, or has rejected
	Differing []string // the ids of cases outside the inbox that lack a check which a test has
	Suggested int      // new candidates whose claim was drawn from a reference answer
	Forgotten int      // tests of forgotten customers, which are left out
	Redacted  bool     // the tests held personal data
}

// Store redacts tests, and writes them to the inbox as unconfirmed cases. Tests
// that ask the same become one case. The caller holds the workspace's lock.
func Store(w *workspace.Workspace, redactor *redact.Redactor, tests []*Test) (stored Stored, err error) {
	stored = Stored{Added: []string{}, Extended: []string{}, Differing: []string{}}
	settled, err := w.Settled()
	if err != nil {
		return stored, err
	}
	items, err := w.Items()
	if err != nil {
		return stored, err
	}
	existing := map[string]*workspace.Item{}
	for _, item := range items {
		if item.IsCase() {
			existing[item.ID] = item
			existing[item.Case.DerivedID()] = item
		}
	}
	var foreign []casefile.Case // those that were not exported from this set
	for _, t := range tests {
		if existing[t.ID] != nil || settled[t.ID] {
			stored.Known++
		} else {
			foreign = append(foreign, t.Case)
		}
	}
	cases, err := stored.redact(w, redactor, foreign)
	if err != nil {
		return stored, err
	}
	var added []casefile.Case
	for _, c := range distinct(cases) {
		item := existing[c.ID]
		switch {
		case settled[c.ID]:
			stored.Known++
		case item == nil:
			added = append(added, c)
			stored.Added = append(stored.Added, c.ID)
		default:
			if err := stored.extend(w, item, c); err != nil {
				return stored, err
			}
		}
	}
	var suggested atomic.Int64
	parallel.For(len(added), func(i int) {
		if suggestClaim(&added[i]) {
			suggested.Add(1)
		}
	})
	stored.Suggested = int(suggested.Load())
	return stored, w.AddToInbox(added)
}

// redact returns tests as cases, less those of forgotten customers. It notes what it hid, for a later Forget.
func (s *Stored) redact(
	w *workspace.Workspace, redactor *redact.Redactor, tests []casefile.Case,
) (cases []casefile.Case, err error) {
	clean := make([]casefile.Case, len(tests))
	parallel.Ranges(len(tests), func(from, to int) { copy(clean[from:to], redactor.Cases(tests[from:to])) })
	traces := map[string][]byte{}
	for n, c := range clean {
		changed := !reflect.DeepEqual(c, tests[n]) && !bytes.Equal(c.Marshal(), tests[n].Marshal())
		c.ID = c.DerivedID()
		c.Source.Reasons = []string{"imported"}
		if changed {
			s.Redacted = true
			hidden, forgotten := traffic.TraceCase(redactor, tests[n])
			if forgotten {
				s.Forgotten++
				continue
			}
			traces[c.ID] = append(traces[c.ID], hidden...)
		}
		cases = append(cases, c)
	}
	return cases, cmp.Or(redactor.Err(), traffic.AddImported(w, traces))
}

// distinct merges the cases that ask the same.
func distinct(all []casefile.Case) (cases []casefile.Case) {
	at := map[string]int{}
	for _, c := range all {
		if i, seen := at[c.ID]; seen {
			cases[i] = merged(cases[i], c)
			continue
		}
		at[c.ID] = len(cases)
		cases = append(cases, c)
	}
	return cases
}

// extend adds to a candidate in the inbox what a test has and it lacks. A case outside the inbox is left as it is.
func (s *Stored) extend(w *workspace.Workspace, item *workspace.Item, c casefile.Case) error {
	both := merged(*item.Case, c)
	if item.InInbox && !bytes.Equal(both.Marshal(), item.Marshal()) {
		s.Extended = append(s.Extended, item.ID)
		_, err := w.Save(item, &both)
		return err
	}
	s.Known++
	if len(both.Assertions) > len(item.Case.Assertions) {
		s.Differing = append(s.Differing, item.ID)
	}
	return nil
}

func merged(c, more casefile.Case) casefile.Case {
	c.Assertions = union(c.Assertions, more.Assertions, func(a, b casefile.Assertion) bool { return a == b })
	c.Examples = union(c.Examples, more.Examples, func(a, b casefile.Example) bool { return a.Output == b.Output })
	c.Tags = union(c.Tags, more.Tags, strings.EqualFold)
	lines := union(strings.Split(c.Note, "\n"), strings.Split(more.Note, "\n"), strings.EqualFold)
	c.Note = strings.TrimSpace(strings.Join(lines, "\n"))
	return c
}

func union[T any](have, more []T, same func(a, b T) bool) []T {
	for _, value := range more {
		if !slices.ContainsFunc(have, func(other T) bool { return same(value, other) }) {
			have = append(slices.Clip(have), value)
		}
	}
	return have
}

// suggestClaim adds the best assertion for a reference answer that nothing checks, for a person to read.
func suggestClaim(c *casefile.Case) bool {
	readsAnswer := func(a casefile.Assertion) bool { return a.Kind.Spec().Reads == casefile.Answer }
	isGood := func(e casefile.Example) bool { return e.Good }
	if slices.ContainsFunc(c.Assertions, readsAnswer) || !slices.ContainsFunc(c.Examples, isGood) {
		return false
	}
	best, found := contract.BestForAnswer(&casefile.Case{Input: c.Input, Examples: c.Examples})
	if found {
		c.Assertions = append(c.Assertions, best)
	}
	return found
}
