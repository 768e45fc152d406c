// Package reviewing joins the public package review to the private parts of a set,
// so that no exported function has to take them. It also defines a review's drafts.
package reviewing

import (
	"cmp"
	"errors"
	"slices"

	"goldset/casefile"
	"goldset/internal/reviewing/drafts"
	"goldset/internal/suite/curation"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Sources are the parts of a set that a review works on, and which of its cards it deals.
type Sources struct {
	Ledger  *ledger.Ledger
	Traffic *traffic.Store
	Decks   curation.Store
	Shares  map[string]float64 // of the traffic, by intent

	IDs          []string // if set, review these alone, golden or not
	FailuresOnly bool
	Run          string // the version whose failures are dealt; "" is the latest run
}

// Open returns a new *review.Session. Package review sets it.
var Open func(Sources) (any, error)

// Decision is a person's decision on a card. It counts only while the file has the version that it was made on.
type Decision struct {
	State   string `json:"state"`
	Version string `json:"version"`
	// Tier is the one that the file claimed. Once it claims another, the decision has been carried out.
	Tier casefile.Tier `json:"trust_tier,omitempty"`
}

// Decisions returns the decisions that are not signed yet.
func Decisions(ws *workspace.Workspace) drafts.Store[Decision] {
	return drafts.Of[Decision](ws, "decision")
}

// Typing is an assertion that is half typed, and the one that it is to replace, if any.
type Typing struct {
	Kind     casefile.Kind `json:"kind"`
	Value    string        `json:"value"`
	Replaces int           `json:"replaces"`
	Was      string        `json:"was,omitempty"` // the replaced assertion, as "kind: value"
}

// Typings returns the assertions that are half typed.
func Typings(ws *workspace.Workspace) drafts.Store[Typing] { return drafts.Of[Typing](ws, "typing") }

// Follow carries a change of redaction, a mask or an erasure over to the drafts.
func Follow(ws *workspace.Workspace, change traffic.Change) error {
	newID := func(id string) string {
		if slices.Contains(change.Erased, id) {
			return ""
		}
		return cmp.Or(change.Renamed[id], id)
	}
	followDecision := func(id string, _ *Decision) string { return newID(id) }
	followTyping := func(id string, typing *Typing) string {
		if change.Forgets != nil && (change.Forgets(typing.Value) || change.Forgets(typing.Was)) {
			return ""
		}
		typing.Value, typing.Was = change.Redactor.Text(typing.Value), change.Redactor.Text(typing.Was)
		return newID(id)
	}
	return errors.Join(Decisions(ws).Rewrite(followDecision), Typings(ws).Rewrite(followTyping), change.Redactor.Err())
}
