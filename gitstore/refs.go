package gitstore

import "strings"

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

// ReplaceTag is [Repo.Tag] for a name that is in use.
func (r *Repo) ReplaceTag(name, commit, message, keyFile string) error {
	return r.signTag(message, keyFile, "--force", name, commit)
}

// TagText returns an annotated tag as git stores it, or "" if id is not one.
func (r *Repo) TagText(id string) string {
	text, _ := r.git("cat-file", "tag", id) // it fails for any other object
	return text
}
