package gitstore

import (
	"fmt"
	"slices"
	"strings"
)

// Resolve returns the commit that rev names.
func (r *Repo) Resolve(rev string) (string, error) {
	id, err := r.git("rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%w: %s", ErrNoRevision, rev)
	}
	return id, nil
}

// IsAncestor reports whether commit b descends from commit a, or is a.
func (r *Repo) IsAncestor(a, b string) bool {
	_, err := r.git("merge-base", "--is-ancestor", a, b)
	return err == nil
}

// MergeBase returns the newest commit that a and b share.
func (r *Repo) MergeBase(a, b string) (string, error) { return r.git("merge-base", a, b) }

// Boundary returns a commit from which those that revs select branch off, or "".
func (r *Repo) Boundary(revs []string) string {
	out, _ := r.git(slices.Concat([]string{"rev-list", "--boundary"}, revs, []string{"--"})...)
	_, after, _ := strings.Cut(out, "-")
	commit, _, _ := strings.Cut(after, "\n")
	return commit
}

// Branch returns the name of the branch that is checked out, or "".
func (r *Repo) Branch() string {
	name, _ := r.git("symbolic-ref", "--quiet", "--short", "HEAD")
	return name
}

// IsZero reports whether id is git's way of saying "no commit".
func IsZero(id string) bool { return len(id) >= 40 && strings.Trim(id, "0") == "" }

// HasRemoteBranches reports whether this clone knows any branch of a remote.
func (r *Repo) HasRemoteBranches() bool {
	out, _ := r.git("for-each-ref", "--count=1", "refs/remotes") // a failure finds none
	return out != ""
}

// UnpushedRefs returns the branches and tags that have commits which no remote is known to have.
func (r *Repo) UnpushedRefs() (refs []string, err error) {
	unpushed, err := r.git("rev-list", "--branches", "--tags", "--not", "--remotes")
	if err != nil {
		return nil, err
	}
	out, err := r.git("for-each-ref", "--format=%(refname) %(objectname) %(*objectname)", "refs/heads", "refs/tags")
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		if commit := fields[len(fields)-1]; strings.Contains(unpushed, commit) {
			refs = append(refs, fields[0])
		}
	}
	return refs, err
}
