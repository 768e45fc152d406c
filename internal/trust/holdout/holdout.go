// Package holdout decides what must not be shown while a holdout is locked.
//
// Every command, deck and route asks the one [View] before it shows a text or a
// result. What the view hides may be shown only once an inspection is committed.
package holdout

import (
	"slices"
	"sync"

	"goldset/casefile"
	"goldset/internal/mining/vectors"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/split"
	"goldset/internal/workspace"
)

// View knows the holdout of HEAD and of every other branch of the clone, so that
// switching to a branch from before the lock reveals nothing. It is safe for concurrent use.
type View struct {
	trusts   []*gate.Trust // HEAD's, and then that of an earlier commit that is being read
	branches []gate.Branch
	ids      map[string]bool
	locked   bool
	texts    func() (*texts, error) // read when first needed
}

// Open reads the locks of a clone.
func Open(place workspace.Place) (*View, error) {
	head, err := place.Repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	trust, err := gate.TrustAt(place, head, gate.Pin(""))
	if err != nil {
		return nil, err
	}
	return newView(place, head, nil, trust)
}

// Of is [Open] for a caller that has run the gate, on HEAD or on another commit.
// That commit's own holdout is hidden too.
func Of(report *gate.Report) (*View, error) {
	head, _ := report.Place.Repo.Resolve("HEAD")
	if head == "" || head == report.Commit {
		return newView(report.Place, report.Commit, report, report.Trust)
	}
	now, err := gate.TrustAt(report.Home, head, gate.Pin(""))
	if err != nil {
		return nil, err
	}
	return newView(report.Home, head, nil, now, report.Trust)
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
	if passed := found != nil && len(found.Problems) == 0; !passed && !trusts[0].Locked() {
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
	if found != nil {
		items, unread = found.Items, nil
	}
	for _, branch := range branches {
		if v.addBranch(branch) {
			unread = append(unread, branch)
		}
	}
	v.texts = sync.OnceValues(func() (*texts, error) { return v.readTexts(items, unread) })
	return v, nil
}

// addBranch hides a branch's holdout, except for what HEAD has rotated out of it
// since, and reports whether that hid anything more.
func (v *View) addBranch(branch gate.Branch) (more bool) {
	v.locked = v.locked || branch.Locked()
	for id := range branch.Holdout() {
		if !v.ids[id] && branch.RoundOf(id) >= v.trusts[0].RoundOf(id) {
			v.ids[id] = true
			more = true
		}
	}
	return more
}

// Locked reports whether any branch has locked the split.
func (v *View) Locked() bool { return v.locked }

// Inspections returns the inspections of today's holdout, on every branch.
func (v *View) Inspections() []*gate.Event {
	var others []*gate.Event
	for _, branch := range v.branches {
		others = append(others, branch.Events...)
	}
	return v.trusts[0].Inspections(others...)
}

// HidesID reports whether an id is in the holdout.
func (v *View) HidesID(id string) bool { return v.ids[id] }

// Hides reports whether an item is in the holdout, or gives away one that is.
func (v *View) Hides(item *workspace.Item) bool {
	if v.ids[item.ID] || slices.ContainsFunc(v.trusts, func(t *gate.Trust) bool { return t.Hides(item) }) {
		return true
	}
	if item.Case == nil {
		return false
	}
	// A signed split weighed its own cases against each other, and that stands.
	splitBy := v.trusts[0]
	return v.givesAway(item.Case.Input, item.Case.History, false, func(id string) bool {
		return splitBy.RoundOf(item.ID) == 0 || splitBy.RoundOf(id) == 0
	})
}

// HidesInput reports whether a logged request, or the input of a pipeline's
// output, gives away a holdout case: it is a near duplicate of one, or a later
// turn of the same conversation. With no history, the input alone is compared.
func (v *View) HidesInput(input string, history []casefile.Turn) bool {
	return v.givesAway(input, history, len(history) == 0, func(string) bool { return true })
}

func (v *View) givesAway(input string, history []casefile.Turn, anyHistory bool, counts func(id string) bool) bool {
	if len(v.ids) == 0 {
		return false
	}
	held, err := v.texts()
	if err != nil {
		return true // what cannot be told apart from the holdout stays hidden
	}
	for _, key := range split.EarlierTurns(history) {
		if id := held.byTurn[key]; id != "" && counts(id) {
			return true
		}
	}
	wording := vectors.NewWording(input)
	for i, sketch := range held.sketches {
		if !sketch.Near(wording.Sketch) {
			continue
		}
		c := &held.cases[i]
		if counts(c.id) && c.input.Alike(wording) && (anyHistory || c.history.Alike(transcript(history))) {
			return true
		}
	}
	return false
}

// texts is the holdout's conversations, ready for comparison.
type texts struct {
	sketches []vectors.Sketch // of the inputs, packed for a quick scan
	cases    []heldCase
	byTurn   map[split.TurnKey]string
}

type heldCase struct {
	id             string
	input, history vectors.Wording
}

func transcript(history []casefile.Turn) vectors.Wording {
	return vectors.NewWording(vectors.Transcript(history))
}

// readTexts finds the holdout's cases among some items, and those of some branches.
func (v *View) readTexts(items []*workspace.Item, branches []gate.Branch) (*texts, error) {
	for _, branch := range branches {
		more, _, err := gate.ItemsAt(branch.Place, branch.Tip)
		if err != nil {
			return nil, err
		}
		items = slices.Concat(items, more)
	}
	held, seen := &texts{byTurn: map[split.TurnKey]string{}}, map[string]bool{}
	for _, item := range items {
		c := item.Case
		if c == nil || !v.ids[item.ID] || seen[item.Digest] {
			continue
		}
		seen[item.Digest] = true
		input := vectors.NewWording(c.Input)
		held.sketches = append(held.sketches, input.Sketch)
		held.cases = append(held.cases, heldCase{item.ID, input, transcript(c.History)})
		held.byTurn[split.KeyOf(c.History, c.Input)] = item.ID
	}
	return held, nil
}
