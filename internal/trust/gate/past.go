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
	place    workspace.Place
	policies [][]File // the states that the policies went through
	replaced []File   // earlier contents of the signed files
	merged   []File   // the same, from merged branches

	ofBase   *Past  // what a base adds to the history
	base     string // in ofBase: the commit that a repair must be told of
	diverged bool   // in ofBase: the base has moved on since the change branched off
}

// The strongest thing that a commit was checked against.
const (
	byBase    = "base"
	byHistory = "history"
	byPin     = "pin"
)

// anchor returns the past that a commit is checked against: its history, and the base if there is one.
func anchor(place workspace.Place, commit, base string) (past *Past, by string, err error) {
	past, err = SinceStart(place, commit)
	if err != nil {
		return nil, "", err
	}
	switch hasBase := base != "" && !gitstore.IsZero(base); {
	case !hasBase && place.Repo.Shallow:
		return past, byPin, nil
	case !hasBase:
		return past, byHistory, nil
	}
	past.ofBase, err = pastOfBase(place, commit, base)
	if past.ofBase == nil {
		return past, byHistory, err
	}
	return past, byBase, nil
}

// pastOfBase returns nil if the base does not have the set, as when the change brings it.
func pastOfBase(place workspace.Place, commit, rev string) (*Past, error) {
	repo := place.Repo
	base, err := repo.Resolve(rev)
	if err != nil {
		return nil, hint.With(fmt.Errorf("the base: %w", err),
			"fetch it first, for example with `git fetch origin %s`", strings.TrimPrefix(rev, "origin/"))
	}
	then, found, err := locate(place, base, commit)
	if err != nil || !found {
		return nil, err
	}
	changes, err := repo.Diff(base, commit, SignedPaths(then)...)
	if err != nil {
		return nil, err
	}
	past, err := SinceBase(then, base, changes)
	if err != nil {
		return nil, err
	}
	past.moveTo(place)
	past.base = base
	past.diverged = len(recordTexts(place, past.replaced)) > 0 && !repo.Shallow && !repo.IsAncestor(base, commit)
	return past, nil
}

// SinceBase returns the past that a base commit holds, given how the signed files differ from it.
func SinceBase(place workspace.Place, base string, changes []gitstore.Change) (*Past, error) {
	replaced, err := ReadSigned(place, gitstore.OldFiles(changes))
	if err != nil {
		return nil, err
	}
	past := &Past{place: place, replaced: replaced}
	if len(Policies(place, replaced)) == 0 {
		return past, nil
	}
	// The base's own policies may be the forgery that this change repairs, which only its history can show.
	earlier, err := SinceStart(place, base)
	if err != nil {
		return nil, err
	}
	policies, err := signedIn(place, base, place.Path(workspace.Policies))
	past.policies = slices.Concat(earlier.policies, [][]File{policies})
	return past, err
}

// SinceStart returns the past that a commit's history holds, in every folder that the set has had.
func SinceStart(place workspace.Place, commit string) (*Past, error) {
	line, merged, err := place.Repo.Ancestry(commit, "", SignedPaths(place)...)
	if err != nil {
		return nil, err
	}
	past := &Past{place: place}
	if err := past.addFormerFolders(commit, line); err != nil {
		return nil, err
	}
	return past, past.addHistory(line, merged)
}

func (p *Past) addHistory(line, merged []gitstore.Change) error {
	replaced, errLine := ReadSigned(p.place, gitstore.OldFiles(line))
	fromMerged, errMerged := ReadSigned(p.place, gitstore.OldFiles(merged))
	p.Add(replaced)
	p.merged = append(p.merged, fromMerged...)
	if err := cmp.Or(errLine, errMerged); err != nil || len(Policies(p.place, replaced)) == 0 {
		return err // policies that only ever grew are all still there
	}
	return p.addPolicyStates(line)
}

// addPolicyStates adds the policies as they were after each commit that touched them.
func (p *Past) addPolicyStates(line []gitstore.Change) error {
	line = slices.DeleteFunc(slices.Clone(line), func(c gitstore.Change) bool { return !IsPolicy(p.place, c.Path) })
	tree := map[string]File{}
	for _, changes := range gitstore.ByCommit(line) {
		written, err := readEntries(p.place, gitstore.NewFiles(changes))
		if err != nil {
			return err
		}
		for _, c := range changes {
			delete(tree, c.Path)
		}
		for _, file := range written {
			tree[file.Path] = file
		}
		p.policies = append(p.policies, slices.Collect(maps.Values(tree)))
	}
	return nil
}

// Add makes the records in some signed files part of the past.
func (p *Past) Add(files []File) { p.replaced = append(p.replaced, files...) }
