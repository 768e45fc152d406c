// Package check judges a runner's results against a suite.
//
// It reads only what the system answered, and reaches every verdict itself,
// so a contract means the same whichever runner produced the answers.
package check

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/redact"
	"goldset/internal/traffic/standin"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// DigestPrefix starts every digest in an export or a results file. Without it
// promptfoo takes the hex digits for a secret and blanks them in its results.
const DigestPrefix = "sha256:"

// Suite is what a run plays and is judged against. It can be made only from what the gate built.
type Suite struct {
	open    []*workspace.Item
	holdout []*workspace.Item // all of the locked holdout, or none of it
	known   func(id string) bool

	golden   bool
	commit   string
	standIns *standin.Values
	redactor *redact.Redactor
}

// NewSuite takes a gate's items. Unless it was inspected, the holdout
// is judged only in total, and only if all of it is among them.
func NewSuite(from *gate.Suite, only Only, inspected bool, redactor *redact.Redactor) (*Suite, error) {
	items, err := only.Of(from)
	if err != nil {
		return nil, err
	}
	found := from.Report()
	standIns, err := StandIns(found)
	if err != nil {
		return nil, err
	}
	s := &Suite{golden: from.Golden(), commit: found.Commit, standIns: standIns, redactor: redactor}
	s.known = func(id string) bool { return found.Item(id) != nil }
	taken := make(map[string]bool, len(items))
	for _, item := range items {
		taken[item.ID] = true
		if inspected || !from.Hides(item) {
			s.open = append(s.open, item)
		} else {
			s.holdout = append(s.holdout, item)
		}
	}
	leftOut := func(item *workspace.Item) bool { return !taken[item.ID] && from.Hides(item) }
	if slices.ContainsFunc(found.Golden(), leftOut) {
		s.holdout = nil
	}
	if len(s.open)+len(s.holdout) == 0 {
		return nil, errOnlyPartOfHoldout()
	}
	return s, nil
}

func errOnlyPartOfHoldout() error {
	return hint.With(fmt.Errorf("%w outside the locked holdout, which has a total only as a whole", gate.ErrNothingGolden),
		"run all of it with `goldset run --role holdout`, or pass --reason TEXT, which records an inspection")
}

// StandIns returns the stand-in values as a commit's settings have them, so that they are the same in every clone.
func StandIns(found *gate.Report) (*standin.Values, error) {
	committed, err := workspace.At(found.Place, found.Commit)
	if err != nil {
		return nil, err
	}
	return standin.Load(committed)
}

// Open returns the items whose text and results may be shown.
func (s *Suite) Open() []*workspace.Item { return s.open }

// Holdout returns the items of which only a total may be shown.
func (s *Suite) Holdout() []*workspace.Item { return s.holdout }

// StandIns returns the values that a system gets in place of placeholders.
func (s *Suite) StandIns() *standin.Values { return s.standIns }

// holdoutDigest identifies the holdout, so that a stored total counts only for the cases that it was made from.
func (s *Suite) holdoutDigest() string {
	sum := sha256.New()
	for _, item := range s.holdout {
		fmt.Fprintln(sum, item.ID, item.Digest)
	}
	return fmt.Sprintf("%s%x", DigestPrefix, sum.Sum(nil))
}

// OpenItem returns the one of [Suite.Open] with that id, or nil.
func (s *Suite) OpenItem(id string) *workspace.Item {
	at, found := slices.BinarySearchFunc(s.open, id, func(item *workspace.Item, id string) int {
		return strings.Compare(item.ID, id) // the gate gives them in that order
	})
	if !found {
		return nil
	}
	return s.open[at]
}
