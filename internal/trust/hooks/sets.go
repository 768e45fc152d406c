package hooks

import (
	"path"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/parallel"
	"goldset/internal/workspace"
)

// setsOf returns the sets that the paths lie in.
func setsOf(repo *gitstore.Repo, paths []string) (places []workspace.Place) {
	for _, path := range paths {
		if at := strings.Index("/"+path, "/"+workspace.Folder+"/"); at >= 0 {
			places = union(places, workspace.Place{Repo: repo, Dir: path[:at] + workspace.Folder})
		}
	}
	return places
}

func union(places []workspace.Place, more ...workspace.Place) []workspace.Place {
	for _, place := range more {
		if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

func setsAt(repo *gitstore.Repo, commit string) ([]workspace.Place, error) {
	entries, err := repo.Tree(commit)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = entry.Path
	}
	return setsOf(repo, paths), err
}

func pathsOf(changes []gitstore.Change) []string {
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	return paths
}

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

func readEdits(place workspace.Place, changes []gitstore.Change) ([]edit, error) {
	written := slices.DeleteFunc(slices.Clone(changes), func(c gitstore.Change) bool {
		section := place.Section(c.Path)
		return c.New == "" || section != workspace.Cases && section != workspace.Scenarios && !isDescription(place, c.Path)
	})
	sides, err := place.Repo.Sides(written)
	if err != nil {
		return nil, err
	}
	edits := make([]edit, len(written))
	parallel.For(len(written), func(i int) {
		edits[i] = edit{Change: written[i], before: sides[i][0], after: sides[i][1]}
		if place.IsItem(written[i].Path) {
			edits[i].item, edits[i].slip = place.ParseItem(written[i].Path, sides[i][1])
		}
	})
	return edits, nil
}

// withoutMoves leaves out the files that were only moved within or between sets, which adds nothing to history.
func withoutMoves(repo *gitstore.Repo, changes []gitstore.Change) []gitstore.Change {
	type version struct{ commit, blob string }
	gone := map[version]bool{}
	for _, c := range changes {
		if c.New == "" && len(setsOf(repo, []string{c.Path})) > 0 {
			gone[version{c.Commit, c.Old}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(c gitstore.Change) bool { return gone[version{c.Commit, c.New}] })
}
