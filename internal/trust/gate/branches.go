package gate

import (
	"maps"
	"slices"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// Branch is what an unmerged branch of the clone has signed. Its Trust holds the
// branch's policies and lock, and those other records that HEAD lacks.
type Branch struct {
	Tip   string
	Place workspace.Place // where the set lies on the branch
	*Trust
}

// OtherBranches returns the local and remote-tracking branches that hold signed
// records of the chain's set which the head commit does not.
func OtherBranches(place workspace.Place, head string, chain Chain) (branches []Branch, err error) {
	if len(chain) == 0 {
		return nil, nil
	}
	changes, err := place.Repo.OtherBranches(head, SignedPaths(place)...)
	if err != nil {
		return nil, err
	}
	var tips []string
	added, elsewhere, seen := map[string][]gitstore.Entry{}, map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		switch {
		case c.Path == place.Path(firstPolicy) && c.New == "":
			elsewhere[c.Commit] = true
		case c.New == "" || seen[c.New] || isPolicy(place, c.Path):
			continue
		default:
			seen[c.New] = true // stale branches share their files
			added[c.Commit] = append(added[c.Commit], gitstore.Entry{Path: c.Path, Blob: c.New})
		}
		tips = append(tips, c.Commit)
	}
	lacking, err := place.Repo.Commits(slices.Collect(maps.Keys(elsewhere)))
	if err != nil {
		return nil, err
	}
	for _, tip := range slices.Compact(tips) {
		if elsewhere[tip] && lacking[tip].Time.Before(chain[0].earliest()) {
			continue // it is older than the set, which spares a search of its whole tree
		}
		there, paths := place, []string{place.Path(workspace.Policies), place.Path(workspace.LockFile)}
		if elsewhere[tip] {
			there, _, err = locate(place, tip, head)
			if err != nil {
				return nil, err
			}
			paths = SignedPaths(there)
		}
		entries, err := place.Repo.Tree(tip, paths...)
		if err != nil {
			return nil, err
		}
		files, err := ReadSigned(there, slices.Concat(entries, added[tip]))
		if err != nil {
			return nil, err
		}
		if trust := NewTrust(there, files, Pin("")); trust.Chain.ID() == chain.ID() {
			branches = append(branches, Branch{tip, there, trust})
		}
	}
	return branches, nil
}

// FormerLock returns the lines that the lock has had behind a commit, as if a
// branch still held them. The gate fails a set that has lost one, and its
// holdout must stay hidden until that is repaired.
func FormerLock(place workspace.Place, commit string, chain Chain) (Branch, error) {
	line, merged, err := place.Repo.Ancestry(commit, "", place.Path(workspace.LockFile))
	if err != nil {
		return Branch{}, err
	}
	files, err := readReplaced(place, slices.Concat(line, merged))
	for _, p := range chain {
		files = append(files, File{Path: p.Path, Data: p.Data})
	}
	return Branch{commit, place, NewTrust(place, files, Pin(""))}, err
}
