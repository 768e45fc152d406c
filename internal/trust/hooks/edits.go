package hooks

import (
	"path"
	"slices"

	"goldset/gitstore"
	"goldset/internal/base/parallel"
	"goldset/internal/workspace"
)

// edit is a file that people write, before and after a change.
type edit struct {
	gitstore.Change
	before, after []byte
	item          *workspace.Item // nil for such as an editor's backup, or a case with a slip in it
	slip          error
}

// isDescription reports whether a file is one in which people describe an intent or a review.
func isDescription(place workspace.Place, file string) bool {
	dir := path.Dir(file)
	return dir == place.Path("intents") || dir == place.Path("reviews")
}

// readEdits reads the files that some changes wrote in a set's folders of cases, scenarios and descriptions.
func readEdits(place workspace.Place, changes []gitstore.Change) ([]edit, error) {
	written := slices.DeleteFunc(slices.Clone(changes), func(c gitstore.Change) bool {
		section := place.Section(c.Path)
		byPeople := section == workspace.Cases || section == workspace.Scenarios || isDescription(place, c.Path)
		return c.New == "" || !byPeople
	})
	sides, err := place.Repo.Sides(written)
	if err != nil {
		return nil, err
	}
	edits := make([]edit, len(written))
	for i, c := range written {
		edits[i] = edit{Change: c, before: sides[i][0], after: sides[i][1]}
	}
	return edits, nil
}

// parseEdits gives each edit of a case or a scenario its item, or its slip.
func parseEdits(place workspace.Place, edits []edit) {
	parallel.For(len(edits), func(i int) {
		if e := &edits[i]; place.IsItem(e.Path) {
			e.item, e.slip = place.ParseItem(e.Path, e.after)
		}
	})
}

// withNewText returns the edits that add text to history.
func withNewText(repo *gitstore.Repo, edits []edit, all []gitstore.Change) []edit {
	moved := movesIn(repo, all)
	return slices.DeleteFunc(slices.Clone(edits), func(e edit) bool {
		return moved(e.Change) || workspace.SameText(e.before, e.after)
	})
}

// movesIn returns a test for the changes that only moved a file within or between sets.
func movesIn(repo *gitstore.Repo, changes []gitstore.Change) func(gitstore.Change) bool {
	type version struct{ commit, blob string }
	gone := map[version]bool{}
	for _, c := range changes {
		if _, inside := setOf(repo, c.Path); inside && c.New == "" {
			gone[version{c.Commit, c.Old}] = true
		}
	}
	return func(c gitstore.Change) bool { return gone[version{c.Commit, c.New}] }
}
