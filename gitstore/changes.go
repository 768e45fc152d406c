package gitstore

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// Change is one file's difference between two states. Old or New is the blob,
// or "" where the file is absent.
type Change struct {
	Commit   string // set by the methods that walk history
	Path     string
	Old, New string
	Merge    bool // the file differs from every parent of a merge; Old is the first one's
}

// OldFiles returns the files as they were before the changes, without those that did not exist.
func OldFiles(changes []Change) (entries []Entry) {
	for _, c := range changes {
		if c.Old != "" {
			entries = append(entries, Entry{c.Path, c.Old})
		}
	}
	return entries
}

// NewFiles returns the files as the changes left them, without those that were deleted.
func NewFiles(changes []Change) (entries []Entry) {
	for _, c := range changes {
		if c.New != "" {
			entries = append(entries, Entry{c.Path, c.New})
		}
	}
	return entries
}

// ByCommit cuts a walk's changes into those of each commit.
func ByCommit(changes []Change) (commits [][]Change) {
	start := 0
	for i, c := range changes {
		if i == len(changes)-1 || changes[i+1].Commit != c.Commit {
			commits = append(commits, changes[start:i+1])
			start = i + 1
		}
	}
	return commits
}

// Ancestry lists what the commits behind tip did to the paths; if not is given,
// those behind it are left out. Line is the first-parent history, oldest first,
// where a merge counts as all that it brought in. Merged is the rest: the
// commits of merged branches, and how each merge differs from those branches.
func (r *Repo) Ancestry(tip, not string, paths ...string) (line, merged []Change, err error) {
	args := []string{"rev-list", "--parents", tip}
	if not != "" {
		args = append(args, "^"+not)
	}
	out, err := r.git(append(args, "--")...)
	if err != nil || out == "" {
		return nil, nil, err
	}
	firsts, others := comparisons(out)
	var walks errgroup.Group
	walks.Go(func() (err error) {
		merged, err = r.diffEach(others, literal(paths))
		return err
	})
	line, err = r.diffEach(firsts, literal(paths))
	err = errors.Join(err, walks.Wait())
	return line, merged, err
}

// comparisons reads "rev-list --parents", and pairs each commit with each of its
// parents: first along the first-parent line, oldest first, and then the rest.
func comparisons(listing string) (firsts, others []string) {
	var commits []string
	parents := map[string][]string{}
	for text := range strings.Lines(listing) {
		ids := strings.Fields(text)
		commits = append(commits, ids[0])
		parents[ids[0]] = ids[1:]
	}
	for at := commits[0]; parents[at] != nil; {
		if len(parents[at]) == 0 {
			firsts = append(firsts, at)
			break
		}
		parent := parents[at][0]
		parents[at] = parents[at][1:]
		firsts = append(firsts, at+" "+parent)
		at = parent
	}
	slices.Reverse(firsts)
	for _, commit := range commits {
		for _, parent := range parents[commit] {
			others = append(others, commit+" "+parent)
		}
	}
	return firsts, others
}

// Changes lists what the commits that revs select (as for git rev-list) did to
// the paths, oldest first. A merge counts as what it changed from every parent.
func (r *Repo) Changes(revs []string, paths ...string) ([]Change, error) {
	commits, err := r.git(slices.Concat([]string{"rev-list", "--reverse", "--topo-order"}, revs, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	return r.diffEach(strings.Fields(commits), literal(paths))
}

// ChangesAnywhere lists what tip, and the commits behind it that are dated since
// or later, did to files whose path ends in suffix, in whatever folder. It has to
// open every tree that changed, which is why it takes a date.
func (r *Repo) ChangesAnywhere(tip string, since time.Time, suffix string) ([]Change, error) {
	// --since would stop at the first commit that has an early date.
	out, err := r.git("rev-list", "--timestamp", tip+"^@", "--")
	if err != nil || out == "" {
		return nil, err
	}
	commits := []string{tip}
	for line := range strings.Lines(out) {
		date, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seconds, _ := strconv.ParseInt(date, 10, 64); seconds >= since.Unix() {
			commits = append(commits, commit)
		}
	}
	return r.diffEach(commits, []string{":(glob)**/" + suffix})
}

// OtherBranches lists how the paths differ from base on each local or
// remote-tracking branch that base has not merged. A change's Commit is that branch's tip.
func (r *Repo) OtherBranches(base string, paths ...string) ([]Change, error) {
	out, err := r.git("for-each-ref", "--no-merged", base, "--format=%(objectname) "+base, "refs/heads", "refs/remotes")
	if err != nil || out == "" {
		return nil, err
	}
	pairs := slices.Compact(slices.Sorted(strings.SplitSeq(out, "\n")))
	return r.diffEach(pairs, literal(paths))
}

// diffEach takes commits, each alone or followed by the one to compare it with. It
// uses diff-tree and not "git log", whose output the user's settings would alter.
func (r *Repo) diffEach(commits, specs []string) ([]Change, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	args := []string{"diff-tree", "--stdin", "-r", "--root", "--diff-merges=combined"}
	return r.diff(strings.Join(commits, "\n")+"\n", args, specs)
}

// Diff lists how the paths differ between two commits.
func (r *Repo) Diff(from, to string, paths ...string) ([]Change, error) {
	return r.diff("", []string{"diff-tree", "-r", from, to}, literal(paths))
}

// Staged lists how the index differs from HEAD, which need not exist yet.
func (r *Repo) Staged() ([]Change, error) {
	return r.diff("", []string{"diff", "--cached", "--no-relative", "--no-ext-diff"}, nil)
}

func (r *Repo) diff(input string, args, specs []string) ([]Change, error) {
	rawFormat := []string{"--raw", "-z", "--no-abbrev", "--no-renames", "--"}
	out, err := r.gitWith(input, slices.Concat(args, rawFormat, specs)...)
	var changes []Change
	var commit, sides string
	for _, field := range splitNull(out) {
		switch {
		case sides != "":
			changes = append(changes, parseChange(commit, sides, field))
			sides = ""
		case strings.HasPrefix(field, ":"):
			sides = field
		default:
			commit = field
		}
	}
	return changes, err
}

// parseChange reads ":mode mode blob blob status", which has one more mode and blob for each further parent.
func parseChange(commit, sides, path string) Change {
	fields := strings.Fields(strings.TrimLeft(sides, ":"))
	count := len(fields) / 2
	modes, blobs := fields[:count], fields[count:]
	blob := func(side int) string {
		if IsZero(blobs[side]) || modes[side] == submoduleMode {
			return ""
		}
		return blobs[side]
	}
	return Change{Commit: commit, Path: path, Old: blob(0), New: blob(count - 1), Merge: count > 2}
}
