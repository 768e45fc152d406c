package review

import (
	"crypto/sha256"
	"encoding/hex"

	"goldset/casefile"
	"goldset/internal/reviewing"
	"goldset/internal/workspace"
)

// State is where a card stands in the review.
type State string

// The states. A skip lasts for one session; the others are kept until they are signed.
const (
	Undecided State = "open"
	Accepted  State = "accepted"
	Rejected  State = "rejected"
	Skipped   State = "skipped"
)

// decided reports whether a card in this state is part of the batch.
func (s State) decided() bool { return s == Accepted || s == Rejected }

// Ref names a card as a person saw it.
type Ref struct {
	ID      string `json:"id"`
	Version string `json:"version"` // changes with any byte of the file
}

// An entry is a place in the queue.
type entry struct {
	item     *workspace.Item
	version  string
	shown    string               // the last version that a front end was given whole
	golden   bool                 // as the file was when the queue was loaded
	loaded   string               // the version that it had then
	failures []casefile.Result    // of the run under review
	offered  []casefile.Assertion // by number, since the card was opened or an answer was graded
	decision reviewing.Decision
	state    State
}

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// inherit keeps what only memory holds of a card, from before the queue was loaded again.
func (e *entry) inherit(old *entry) {
	if old == nil {
		return
	}
	e.shown = old.shown
	if old.state == Skipped {
		e.decision = old.decision
	}
}

func (e *entry) hold(item *workspace.Item) {
	e.item = item
	e.version = shortHash(item.Data)
	e.decide(e.decision)
}

func (e *entry) decide(d reviewing.Decision) {
	e.decision = d
	e.state = Undecided
	if d.Version == e.version {
		e.state = State(d.State)
	}
}

// lapsed reports whether the card was in the batch until its file changed.
func (e *entry) lapsed() bool {
	return State(e.decision.State).decided() && e.decision.Version != e.version && e.decision.Tier == e.item.Tier
}

func (e *entry) source() casefile.Source {
	if !e.item.IsCase() {
		return casefile.Source{}
	}
	return e.item.Case.Source
}

// reasons names why the card is dealt.
func (e *entry) reasons() []string {
	if len(e.failures) > 0 {
		return []string{failedRun}
	}
	return e.source().Reasons
}
