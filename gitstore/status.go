package gitstore

import (
	"path"
	"slices"
	"strings"
)

// State is how a file differs from HEAD: the two letters of "git status --short".
type State string

// Unstaged reports whether the working tree holds edits that git has no copy of. A conflict is not one.
func (s State) Unstaged() bool { return s == "??" || strings.HasSuffix(string(s), "M") }

// fewPaths is as many as git is given one by one. It matches every file against
// every pathspec, which is quadratic.
const fewPaths = 200

// Status returns the state of those paths that differ from HEAD, in the index or
// on disk. If there are many, it also returns other files near them.
func (r *Repo) Status(paths []string) (map[string]State, error) {
	states := map[string]State{}
	if len(paths) == 0 {
		return states, nil
	}
	if len(paths) > fewPaths {
		paths = []string{commonFolder(paths)}
	}
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored", "--"}
	out, err := r.git(append(args, literal(paths)...)...)
	for _, line := range splitNull(out) {
		states[line[3:]] = State(line[:2])
	}
	return states, err
}

// changedSpecs names those of paths that differ from HEAD. If there are many, a
// folder in which nothing else changed is named whole.
func (r *Repo) changedSpecs(paths []string) (string, error) {
	others, err := r.Status(paths)
	var changed []string
	for _, file := range paths {
		if others[file] != "" {
			changed = append(changed, file)
			delete(others, file)
		}
	}
	mixed := map[string]bool{}
	for file := range others {
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			mixed[dir] = true
		}
	}
	for i, file := range changed {
		if dir := path.Dir(file); len(paths) > fewPaths && !mixed[dir] && dir != "." {
			changed[i] = dir
		}
	}
	slices.Sort(changed)
	return strings.Join(literal(slices.Compact(changed)), "\x00"), err
}

func commonFolder(paths []string) string {
	dir := path.Dir(paths[0])
	for _, file := range paths {
		for dir != "." && !strings.HasPrefix(file, dir+"/") {
			dir = path.Dir(dir)
		}
	}
	return dir
}
