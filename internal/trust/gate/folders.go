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

// readFirstPolicy returns the policy in entries, or nil if there is no sound one.
func readFirstPolicy(place workspace.Place, entries []gitstore.Entry) (*Policy, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	files, err := readEntries(place, entries)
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
		folder := place.MovedTo(strings.TrimSuffix(file.Path, "/"+firstPolicy))
		policy, _ := ParsePolicy(file.Path, file.Data)
		if policy != nil && policy.Hash == id && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// addFormerFolders adds what the set signed before it came to its place. Line is its first-parent history there.
func (p *Past) addFormerFolders(commit string, line []gitstore.Change) error {
	place := p.place
	var arrival string
	var first []gitstore.Entry
	for _, c := range line {
		if c.Path == place.Path(firstPolicy) && c.New != "" {
			arrival = c.Commit
			first = []gitstore.Entry{{Path: c.Path, Blob: c.New}}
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
		earlier, err := pastOfFolder(former, commit, arrival)
		if err != nil {
			return err
		}
		earlier.moveTo(place)
		p.policies = append(p.policies, earlier.policies...)
		p.replaced = append(p.replaced, earlier.replaced...)
		p.merged = append(p.merged, earlier.merged...)
	}
	return err
}

// pastOfFolder returns all that a former folder ever held. If the set was copied
// from there and not moved, the two have gone their own ways since its arrival.
func pastOfFolder(former workspace.Place, commit, arrival string) (*Past, error) {
	staying, err := former.Repo.Tree(commit, former.Path(firstPolicy))
	if err != nil {
		return nil, err
	}
	if len(staying) > 0 {
		commit = arrival
	}
	line, merged, errWalk := former.Repo.Ancestry(commit, "", SignedPaths(former)...)
	left, errLeft := former.Repo.Tree(commit, SignedPaths(former)...)
	for _, entry := range left { // as if a last commit had deleted them
		line = append(line, gitstore.Change{Path: entry.Path, Old: entry.Blob})
	}
	past := &Past{place: former}
	return past, cmp.Or(errWalk, errLeft, past.addHistory(line, merged))
}

func (p *Past) moveTo(place workspace.Place) {
	for _, files := range append([][]File{p.replaced, p.merged}, p.policies...) {
		Move(files, p.place, place)
	}
	p.place = place
}

// Move gives the files that lay in one folder the paths that they have in another.
func Move(files []File, from, to workspace.Place) {
	for i, file := range files {
		if name, inside := strings.CutPrefix(file.Path, from.Dir+"/"); inside {
			files[i].Path = to.Path(name)
		}
	}
}
