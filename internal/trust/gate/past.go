package gate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/workspace"
)

// Past is what a set's signed files were, according to something that the
// change under test cannot rewrite. Signatures prove that a record was made;
// only the past proves that none was taken away.
type Past struct {
	Kind           string   // "base", "history" or "pin"
	policies       [][]File // the states that the policies went through
	replaced       []File   // earlier contents of the other signed files
	merged         []File   // the same, from merged branches
	mergedPolicies []File   // the policies that a merged branch had, and that were then changed

	ofBase   *Past  // what a base adds to the history
	base     string // in ofBase: the commit that a repair must be told of
	diverged bool   // in ofBase: the base has moved on since the change branched off
}

// anchor returns the past that a commit is checked against: its history, and the base if there is one.
func anchor(place workspace.Place, commit, baseRev string) (*Past, error) {
	repo := place.Repo
	past, err := SinceStart(place, commit)
	if err != nil {
		return nil, err
	}
	if baseRev == "" || gitstore.IsZero(baseRev) {
		if repo.Shallow {
			past.Kind = "pin"
		}
		return past, nil
	}
	base, err := repo.Resolve(baseRev)
	if err != nil {
		return nil, hint.With(fmt.Errorf("the base: %w", err),
			"fetch it first, for example with `git fetch origin %s`", strings.TrimPrefix(baseRev, "origin/"))
	}
	then, found, err := locate(place, base, commit)
	if err != nil || !found { // the change brings the set
		return past, err
	}
	changes, err := repo.Diff(base, commit, SignedPaths(then)...)
	if err != nil {
		return nil, err
	}
	ofBase, err := SinceBase(then, base, changes)
	if err != nil {
		return nil, err
	}
	ofBase.move(then, place)
	ofBase.base = base
	ofBase.diverged = len(ofBase.replaced) > 0 && !repo.Shallow && !repo.IsAncestor(base, commit)
	past.Kind, past.ofBase = "base", ofBase
	return past, nil
}

// SinceBase returns the past that a base commit holds, given how the signed files differ from it.
func SinceBase(place workspace.Place, base string, changes []gitstore.Change) (*Past, error) {
	replaced, err := readReplaced(place, changes)
	if err != nil {
		return nil, err
	}
	past := &Past{Kind: "base"}
	past.Add(place, replaced)
	if len(Policies(place, replaced)) == 0 {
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

// SinceStart returns the past that a commit's history holds, in every folder that the set has had.
func SinceStart(place workspace.Place, commit string) (*Past, error) {
	line, merged, err := place.Repo.Ancestry(commit, "", SignedPaths(place)...)
	if err != nil {
		return nil, err
	}
	past := &Past{Kind: "history"}
	if err := past.addFormerFolders(place, commit, line); err != nil {
		return nil, err
	}
	return past, past.addHistory(place, line, merged)
}

func (p *Past) addHistory(place workspace.Place, line, merged []gitstore.Change) error {
	replaced, errLine := readReplaced(place, line)
	fromMerged, errMerged := readReplaced(place, merged)
	p.Add(place, replaced)
	p.merged = append(p.merged, fromMerged...)
	p.mergedPolicies = append(p.mergedPolicies, Policies(place, fromMerged)...)
	if err := cmp.Or(errLine, errMerged); err != nil || len(Policies(place, replaced)) == 0 {
		return err // policies that only ever grew are all still there
	}
	states, err := policyStates(place, line)
	p.policies = append(p.policies, states...)
	return err
}

// policyStates returns the policies after each commit that touched them.
func policyStates(place workspace.Place, changes []gitstore.Change) (states [][]File, err error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c gitstore.Change) bool { return !isPolicy(place, c.Path) })
	tree := map[string]File{}
	for i, c := range changes {
		delete(tree, c.Path)
		if c.New != "" {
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

// readReplaced returns the signed files as they were before the changes.
func readReplaced(place workspace.Place, changes []gitstore.Change) ([]File, error) {
	var old []gitstore.Entry
	for _, c := range changes {
		if c.Old != "" {
			old = append(old, gitstore.Entry{Path: c.Path, Blob: c.Old})
		}
	}
	return ReadSigned(place, old)
}

// Add makes the records in some signed files part of the past.
func (p *Past) Add(place workspace.Place, files []File) {
	for _, file := range files {
		if !isPolicy(place, file.Path) {
			p.replaced = append(p.replaced, file)
		}
	}
}
