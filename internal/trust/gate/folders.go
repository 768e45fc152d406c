package gate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"goldset/gitstore"
	"goldset/internal/workspace"
)

// A set is known by its id, which is the hash of its first policy, and not by
// its folder. Otherwise a move would shed every revocation in its history.

const firstPolicy = workspace.Policies + "/0001"

// Locate returns where the set that HEAD has at place lay in another commit. It
// returns place itself if that commit has no such set.
func Locate(place workspace.Place, commit string) (workspace.Place, error) {
	then, _, err := locate(place, commit, "HEAD")
	return then, err
}

// locate finds in one commit the set that another has at place.
func locate(place workspace.Place, commit, other string) (then workspace.Place, found bool, err error) {
	here, err := place.Repo.Tree(commit, place.Path(workspace.Policies))
	if err != nil || len(here) > 0 {
		return place, err == nil, err
	}
	first, _ := place.Repo.Tree(other, place.Path(firstPolicy)) // fails when there is no commit yet
	policy, err := readFirstPolicy(place, first)
	if policy == nil {
		return place, false, err
	}
	everything, err := place.Repo.Tree(commit)
	if err != nil {
		return place, false, err
	}
	folders, err := foldersOf(place, policy.Hash, everything)
	if len(folders) == 0 {
		return place, false, err
	}
	return folders[0], true, nil
}

// readFirstPolicy returns the policy in the last of the entries, or nil if there is no sound one.
func readFirstPolicy(place workspace.Place, entries []gitstore.Entry) (*Policy, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	files, err := readEntries(place, entries[len(entries)-1:])
	policy, _ := ParsePolicy(files[0].Path, files[0].Data)
	return policy, err
}

// earliest returns a date before which the policy was not committed. The commit
// that made a set has an honest date, whatever later commits claim.
func (p *Policy) earliest() time.Time {
	const clockSkew = 48 * time.Hour
	signed, _ := time.Parse(time.RFC3339, p.Time)
	return signed.Add(-clockSkew)
}

// foldersOf returns the folders other than place in which entries hold the first policy of the set with this id.
func foldersOf(place workspace.Place, id string, entries []gitstore.Entry) (folders []workspace.Place, err error) {
	entries = slices.DeleteFunc(entries, func(e gitstore.Entry) bool {
		return !strings.HasSuffix(e.Path, "/"+firstPolicy) || e.Path == place.Path(firstPolicy)
	})
	files, err := readEntries(place, entries)
	for _, file := range files {
		folder := workspace.Place{Repo: place.Repo, Dir: strings.TrimSuffix(file.Path, "/"+firstPolicy)}
		policy, _ := ParsePolicy(file.Path, file.Data)
		if policy != nil && policy.Hash == id && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// addFormerFolders adds what the set signed before it came to place. Line is its first-parent history there.
func (p *Past) addFormerFolders(place workspace.Place, commit string, line []gitstore.Change) error {
	var arrival string
	var first []gitstore.Entry
	for _, c := range line {
		if c.Path == place.Path(firstPolicy) && c.New != "" {
			arrival = c.Commit
			first = append(first, gitstore.Entry{Path: c.Path, Blob: c.New})
		}
	}
	policy, err := readFirstPolicy(place, first)
	if policy == nil {
		return err
	}
	changes, err := place.Repo.ChangesAnywhere(arrival, policy.earliest(), firstPolicy)
	if err != nil {
		return err
	}
	var seen []gitstore.Entry
	for _, c := range slices.Backward(changes) {
		if blob := cmp.Or(c.New, c.Old); blob != "" {
			seen = append(seen, gitstore.Entry{Path: c.Path, Blob: blob})
		}
	}
	folders, err := foldersOf(place, policy.Hash, seen)
	for _, former := range folders {
		if err := p.addFolder(former, commit, arrival); err != nil {
			return err
		}
		p.move(former, place)
	}
	return err
}

// addFolder adds all that a former folder ever held. If the set was copied from
// there and not moved, the two have gone their own ways since its arrival.
func (p *Past) addFolder(former workspace.Place, commit, arrival string) error {
	staying, err := former.Repo.Tree(commit, former.Path(firstPolicy))
	if err != nil {
		return err
	}
	if len(staying) > 0 {
		commit = arrival
	}
	line, merged, err := former.Repo.Ancestry(commit, "", SignedPaths(former)...)
	if err != nil {
		return err
	}
	left, err := former.Repo.Tree(commit, SignedPaths(former)...)
	if err != nil {
		return err
	}
	for _, entry := range left { // as if a last commit had deleted them
		line = append(line, gitstore.Change{Path: entry.Path, Old: entry.Blob})
	}
	return p.addHistory(former, line, merged)
}

func (p *Past) move(from, to workspace.Place) {
	for _, files := range append([][]File{p.replaced, p.merged, p.mergedPolicies}, p.policies...) {
		Move(files, from, to)
	}
}

// Move gives the files that lay in one folder the paths that they have in another.
func Move(files []File, from, to workspace.Place) {
	for i, file := range files {
		if name, inside := strings.CutPrefix(file.Path, from.Dir+"/"); inside {
			files[i].Path = to.Path(name)
		}
	}
}
