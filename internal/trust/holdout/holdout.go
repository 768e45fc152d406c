// Package holdout decides what must not be shown while a holdout is locked.
//
// Every command, deck and route asks the one [View] before it shows a text or a
// result. What the view hides may be shown only once an inspection is committed.
package holdout

import (
	"slices"
	"sync"

	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// View knows the holdout of HEAD and of every other branch of the clone, so that
// switching to a branch from before the lock reveals nothing. It is safe for concurrent use.
type View struct {
	trusts   []*gate.Trust // HEAD's, and then that of an earlier commit that is being read
	branches []gate.Branch
	ids      map[string]bool
	locked   bool
	joined   bool                   // some of the ids joined the holdout outside HEAD's signed split
	texts    func() (*texts, error) // read when first needed
}

// Open reads the locks of a clone.
func Open(place workspace.Place) (*View, error) {
	head, err := place.Repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	trust, err := gate.TrustAt(place, head)
	if err != nil {
		return nil, err
	}
	return newView(place, head, nil, trust)
}

// Of is [Open] for a caller that has run the gate, on HEAD or on another commit.
// That commit's own holdout is hidden too.
func Of(report *gate.Report) (*View, error) {
	if report.Head == report.Commit {
		return newView(report.Place, report.Commit, report, report.Trust)
	}
	now, err := gate.TrustAt(report.Home, report.Head)
	if err != nil {
		return nil, err
	}
	return newView(report.Home, report.Head, nil, now, report.Trust)
}

// Check runs the gate, and returns its finding with the view that says what of it may be shown.
func Check(place workspace.Place, opts gate.Options) (*gate.Report, *View, error) {
	found, err := gate.Check(place, opts)
	if err != nil {
		return nil, nil, err
	}
	view, err := Of(found)
	return found, view, err
}

// newView takes the gate's finding on HEAD if it is at hand.
func newView(place workspace.Place, head string, found *gate.Report, trusts ...*gate.Trust) (*View, error) {
	branches, err := gate.OtherBranches(place, head, trusts[len(trusts)-1].Chain)
	if err != nil {
		return nil, err
	}
	if nothingLost := found != nil && found.Sound(); !nothingLost && !trusts[0].Locked() {
		reverted, err := gate.FormerLock(place, head, trusts[0].Chain)
		if err != nil {
			return nil, err
		}
		branches = append(branches, reverted)
	}
	v := &View{trusts: trusts, branches: branches, ids: map[string]bool{}}
	for _, trust := range trusts {
		v.locked = v.locked || trust.Locked()
		for id := range trust.Holdout() {
			v.ids[id] = true
		}
	}
	var items []*workspace.Item
	unread := []gate.Branch{{Tip: head, Place: place}}
	if found != nil && !found.Partial {
		items, unread = found.Items, nil
	}
	for _, branch := range branches {
		if v.addBranch(branch) {
			unread = append(unread, branch)
		}
	}
	for id := range v.ids {
		v.joined = v.joined || !v.inSplit(id)
	}
	v.texts = sync.OnceValues(func() (*texts, error) { return v.readTexts(items, unread) })
	return v, nil
}

// addBranch hides a branch's holdout, except for what HEAD has rotated out of it
// since, and reports whether that hid anything more.
func (v *View) addBranch(branch gate.Branch) (more bool) {
	v.locked = v.locked || branch.Locked()
	for id := range branch.Holdout() {
		if !v.ids[id] && branch.RoundOf(id) >= v.Head().RoundOf(id) {
			v.ids[id] = true
			more = true
		}
	}
	return more
}

// Head returns what HEAD's signed files establish.
func (v *View) Head() *gate.Trust { return v.trusts[0] }

// Locked reports whether any branch has locked the split.
func (v *View) Locked() bool { return v.locked }

// Inspections returns the inspections of today's holdout, on every branch.
func (v *View) Inspections() []*gate.Event {
	var others []*gate.Event
	for _, branch := range v.branches {
		others = append(others, branch.Events...)
	}
	return v.Head().Inspections(others...)
}

// HidesID reports whether an id is in the holdout.
func (v *View) HidesID(id string) bool { return v.ids[id] }

// Hides reports whether an item is in the holdout, or gives away one that is.
func (v *View) Hides(item *workspace.Item) bool {
	if v.ids[item.ID] || slices.ContainsFunc(v.trusts, func(t *gate.Trust) bool { return t.Hides(item) }) {
		return true
	}
	// A signed split weighed its own cases against each other, and that stands.
	if !item.IsCase() || v.inSplit(item.ID) && !v.joined {
		return false
	}
	unweighed := func(id string) bool { return !v.inSplit(item.ID) || !v.inSplit(id) }
	return v.givesAway(item.Case.Input, item.Case.History, false, unweighed)
}

// inSplit reports whether a line of HEAD's lock names an id.
func (v *View) inSplit(id string) bool { return v.Head().RoundOf(id) > 0 }

// HidesInput reports whether a logged request, or the input of a pipeline's
// output, gives away a holdout case: it is a near duplicate of one, or a later
// turn of the same conversation. With no history, the input alone is compared.
func (v *View) HidesInput(input string, history []casefile.Turn) bool {
	return v.givesAway(input, history, len(history) == 0, func(string) bool { return true })
}
