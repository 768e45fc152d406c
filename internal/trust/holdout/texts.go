package holdout

import (
	"maps"
	"slices"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/mining/vectors"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/split"
	"goldset/internal/workspace"
)

// givesAway reports whether a request is a near duplicate, or a later turn, of a holdout case that counts.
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
		more, err := v.itemsOn(branch)
		if err != nil {
			return nil, err
		}
		items = slices.Concat(items, more)
	}
	held, seen := &texts{byTurn: map[split.TurnKey]string{}}, map[string]bool{}
	for _, item := range items {
		c := item.Case
		if !item.IsCase() || !v.ids[item.ID] || seen[item.Digest] {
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

// itemsOn reads the files that are named after the holdout's ids and, unless those hold all of it, the others too.
func (v *View) itemsOn(branch gate.Branch) ([]*workspace.Item, error) {
	entries, err := branch.Place.Repo.Tree(branch.Tip, branch.Place.ItemFolders()...)
	if err != nil {
		return nil, err
	}
	named := slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool {
		return !v.ids[workspace.IDInName(e.Path)]
	})
	items, _, err := gate.ReadItems(branch.Place, named)
	missing := maps.Clone(v.ids)
	for _, item := range items {
		delete(missing, item.ID)
	}
	if err == nil && len(missing) > 0 {
		items, _, err = gate.ReadItems(branch.Place, entries)
	}
	return items, err
}
