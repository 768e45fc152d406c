// Package status holds the working tree against the gate's finding on HEAD, and says what to do next.
package status

import (
	"cmp"

	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/hooks"
	"goldset/internal/trust/version"
	"goldset/internal/workspace"
	"goldset/report"
)

// Tree is items of the working tree, with what is needed to say whether each is golden and may be shown.
type Tree struct {
	Items []*workspace.Item
	Head  *gate.Report
	View  *holdout.View
}

// Read reads the items with some ids or, given none, all of them.
func Read(w *workspace.Workspace, ids ...string) (t Tree, err error) {
	if len(ids) == 0 {
		t.Head, t.View, err = holdout.Check(w.Place, gate.Options{})
		if err == nil {
			t.Items, err = w.Items(t.Head.Items...)
		}
		return t, err
	}
	t.Items, err = w.Lookup(ids...)
	if err != nil {
		return t, err
	}
	t.Head, err = gate.CheckFor(w.Place, t.Items)
	if err != nil {
		return t, err
	}
	t.View, err = holdout.Of(t.Head)
	return t, err
}

// Of returns where a set stands, given how many records and intents it has.
func Of(w *workspace.Workspace, records, intents int) (*report.Status, error) {
	tree, errTree := Read(w)
	versions, errVersions := version.List(w.Place)
	idle, errHooks := hooks.NotRunning(w.Repo)
	if err := cmp.Or(errTree, errVersions, errHooks); err != nil {
		return nil, err
	}
	inspections := len(tree.View.Inspections())
	s := &report.Status{
		Name: w.Config.Name, Commit: tree.Head.Commit, Records: records, Intents: intents,
		Roles: map[casefile.Role]int{casefile.Dev: 0, casefile.Regression: 0, casefile.Holdout: 0},
		Holdout: report.HoldoutStatus{
			Locked: tree.View.Locked(), Inspections: inspections, Compromised: inspections > w.Config.Holdout.MaxInspections,
		},
		IdleHooks: append([]string{}, idle...),
		Problems:  append([]report.Problem{}, tree.Head.Problems...),
	}
	if chain := tree.Head.Trust.Chain; len(chain) > 0 {
		s.Pin = chain.Head().Hash
	}
	if len(versions) > 0 {
		s.Version = versions[len(versions)-1].Tag
	}
	for _, item := range tree.Items {
		count(s, item, tree.Head.IsGolden(item))
	}
	s.Next = next(s, tree.pending())
	return s, nil
}

func count(s *report.Status, item *workspace.Item, golden bool) {
	switch {
	case golden:
		s.Golden++
		if item.Role != "" {
			s.Roles[item.Role]++
		}
		if item.Tested() {
			s.Tested++
		}
	case item.InInbox:
		s.Inbox++
	case item.Tier.Confirmed():
		s.Unbacked++
	default:
		s.Candidates++
	}
}

// pendingWork is what waits for a reviewer.
type pendingWork struct {
	edited, candidates bool
	unbacked, scenario string // the first id of each
}

func (t Tree) pending() (work pendingWork) {
	for _, item := range t.Items {
		switch {
		case t.Head.IsGolden(item):
		case t.Head.Trust.Edited(item):
			work.edited = true
		case item.Tier.Confirmed():
			work.unbacked = cmp.Or(work.unbacked, item.ID)
		case t.View.Hides(item):
		case item.IsCase():
			work.candidates = true
		default:
			work.scenario = cmp.Or(work.scenario, item.ID)
		}
	}
	return work
}

// next returns the command that moves the set on.
func next(s *report.Status, work pendingWork) string {
	switch {
	case len(s.Problems) > 0:
		return "goldset verify"
	case work.edited:
		return "goldset confirm --edited"
	case work.unbacked != "":
		return "goldset confirm " + work.unbacked
	case s.Holdout.Compromised:
		return "goldset roles --rotate"
	case work.candidates:
		return "goldset label"
	case work.scenario != "":
		return "goldset confirm " + work.scenario
	case s.Golden > 0 && !s.Holdout.Locked:
		return "goldset roles --lock"
	case s.Golden > 0:
		return "goldset run --exec COMMAND"
	case s.Records == 0:
		return "goldset start LOG"
	case s.Intents == 0:
		return "goldset cluster"
	}
	return "goldset select"
}
