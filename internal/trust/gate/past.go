package gate

import (
	"errors"
	"maps"
	"slices"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// Past is what a set's signed files were, according to something that the
// change under test cannot rewrite. Signatures prove that a record was made;
// only the past proves that none was taken away.
type Past struct {
	Kind     string // "base", "history" or "pin"
	policies [][]File
	replaced []File // earlier contents of receipts, verdicts and the lock
	passing  []File // the same, from merged branches and from commits since the base
	base     string // the commit that a repair must be told of, if any
	diverged bool   // the base has moved on since the change branched off
}

// SinceBase returns the past that a base commit holds, given how the signed files differ from it.
func SinceBase(place workspace.Place, base string, changes []gitstore.Change) (past *Past, err error) {
	past = &Past{Kind: "base"}
	if past.replaced, err = readReplaced(place, changes); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(changes, func(c gitstore.Change) bool { return c.Old != "" && isPolicy(place, c.Path) }) {
		return past, nil
	}
	// The base's own policies may be the forgery that this change repairs, which only its history can show.
	earlier, err := SinceStart(place, base)
	if err != nil {
		return nil, err
	}
	policies, err := ReadFiles(place, base, place.Path(workspace.Policies))
	past.policies = slices.Concat(earlier.policies, [][]File{policies})
	return past, err
}

// SinceStart returns the past that a commit's history holds.
func SinceStart(place workspace.Place, commit string) (*Past, error) {
	line, merged, err := place.Repo.Ancestry(commit, "", SignedPaths(place)...)
	if err != nil {
		return nil, err
	}
	past := &Past{Kind: "history"}
	var errs [3]error
	past.replaced, errs[0] = readReplaced(place, line)
	past.passing, errs[1] = readReplaced(place, merged)
	past.policies, errs[2] = policyStates(place, line)
	return past, errors.Join(errs[:]...)
}

func isPolicy(place workspace.Place, file string) bool {
	return place.Section(file) == workspace.Policies && IsSigned(place, file)
}

// policyStates returns the policies after each commit that touched them, or none if they only ever grew.
func policyStates(place workspace.Place, changes []gitstore.Change) (states [][]File, err error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c gitstore.Change) bool { return !isPolicy(place, c.Path) })
	if !slices.ContainsFunc(changes, func(c gitstore.Change) bool { return c.Old != "" }) {
		return nil, nil
	}
	tree := map[string]File{}
	for i, c := range changes {
		if delete(tree, c.Path); c.New != "" {
			added, err := readEntries(place, []gitstore.Entry{{Path: c.Path, Blob: c.New}})
			if err != nil {
				return nil, err
			}
			tree[c.Path] = added[0]
		}
		if i == len(changes)-1 || changes[i+1].Commit != c.Commit {
			states = append(states, slices.Collect(maps.Values(tree)))
		}
	}
	return states, nil
}

func readReplaced(place workspace.Place, changes []gitstore.Change) ([]File, error) {
	var old []gitstore.Entry
	for _, c := range changes {
		if c.Old != "" && IsSigned(place, c.Path) && !isPolicy(place, c.Path) {
			old = append(old, gitstore.Entry{Path: c.Path, Blob: c.Old})
		}
	}
	return readEntries(place, old)
}

// Add makes a commit's receipts, verdicts and lock part of the past.
func (p *Past) Add(place workspace.Place, files []File) {
	for _, file := range files {
		if place.Section(file.Path) != workspace.Policies {
			p.replaced = append(p.replaced, file)
		}
	}
}
