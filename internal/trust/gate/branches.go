package gate

import (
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
	moved, err := place.Repo.Commits(tipsWithoutSet(place, changes))
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{} // stale branches share their files
	for _, differences := range gitstore.ByCommit(changes) {
		tip := differences[0].Commit
		added := unseenRecords(place, differences, seen)
		var branch Branch
		switch commit, isMoved := moved[tip]; {
		case isMoved && !commit.Time.Before(chain[0].earliest()): // one that is older than the set is spared the search
			branch, err = movedBranch(place, tip, head)
		case !isMoved && len(added) > 0:
			branch, err = readBranch(place, tip, added)
		default:
			continue
		}
		if err != nil {
			return nil, err
		}
		if branch.Chain.ID() == chain.ID() {
			branches = append(branches, branch)
		}
	}
	return branches, nil
}

// tipsWithoutSet returns the branches that have no set at this place, though they may have it at another.
func tipsWithoutSet(place workspace.Place, changes []gitstore.Change) (tips []string) {
	for _, c := range changes {
		if c.Path == place.Path(firstPolicy) && c.New == "" {
			tips = append(tips, c.Commit)
		}
	}
	return tips
}

// unseenRecords returns the files of records that a branch adds, and that are not yet among the blobs seen.
func unseenRecords(place workspace.Place, changes []gitstore.Change, seen map[string]bool) (added []gitstore.Entry) {
	for _, e := range gitstore.NewFiles(changes) {
		if !seen[e.Blob] && !IsPolicy(place, e.Path) {
			seen[e.Blob] = true
			added = append(added, e)
		}
	}
	return added
}

func readBranch(place workspace.Place, tip string, added []gitstore.Entry) (Branch, error) {
	entries, err := place.Repo.Tree(tip, place.Path(workspace.Policies), place.Path(workspace.LockFile))
	if err != nil {
		return Branch{}, err
	}
	files, err := ReadSigned(place, slices.Concat(entries, added))
	return Branch{tip, place, NewTrust(place, files)}, err
}

// movedBranch reads a branch that may have the set in another folder than the head commit does.
func movedBranch(place workspace.Place, tip, head string) (Branch, error) {
	there, _, err := locate(place, tip, head)
	if err != nil {
		return Branch{}, err
	}
	trust, err := TrustAt(there, tip)
	return Branch{tip, there, trust}, err
}

// FormerLock returns the lines that the lock has had behind a commit, as if a
// branch still held them. The gate fails a set that has lost one, and its
// holdout must stay hidden until that is repaired.
func FormerLock(place workspace.Place, commit string, chain Chain) (Branch, error) {
	line, merged, err := place.Repo.Ancestry(commit, "", place.Path(workspace.LockFile))
	if err != nil {
		return Branch{}, err
	}
	files, err := ReadSigned(place, gitstore.OldFiles(slices.Concat(line, merged)))
	for _, p := range chain {
		files = append(files, File{Path: p.Path, Data: p.Data})
	}
	return Branch{commit, place, NewTrust(place, files)}, err
}
