package gate

import (
	"slices"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// Branch is what an unmerged branch of the clone has signed. Its Trust holds the
// branch's policies and lock, and those other records that HEAD lacks.
type Branch struct {
	Tip string
	*Trust
}

// OtherBranches returns the local and remote-tracking branches that hold signed
// records of the set with this id which the head commit does not.
func OtherBranches(place workspace.Place, head, id string) (branches []Branch, err error) {
	changes, err := place.Repo.OtherBranches(head, SignedPaths(place)...)
	if err != nil {
		return nil, err
	}
	var tips []string
	added, seen := map[string][]gitstore.Entry{}, map[string]bool{}
	for _, c := range changes {
		if c.New == "" || seen[c.New] || isPolicy(place, c.Path) {
			continue
		}
		seen[c.New] = true // stale branches share their files
		if added[c.Commit] == nil {
			tips = append(tips, c.Commit)
		}
		added[c.Commit] = append(added[c.Commit], gitstore.Entry{Path: c.Path, Blob: c.New})
	}
	for _, tip := range tips {
		entries, err := place.Repo.Tree(tip, place.Path(workspace.Policies), place.Path(workspace.LockFile))
		if err != nil {
			return nil, err
		}
		files, err := ReadSigned(place, slices.Concat(entries, added[tip]))
		if err != nil {
			return nil, err
		}
		if trust := NewTrust(place, files, Pin("")); trust.Chain.ID() == id {
			branches = append(branches, Branch{tip, trust})
		}
	}
	return branches, nil
}
