package gitstore

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Commit makes a signed commit of the given paths alone; whatever else is
// staged stays staged. It signs as the user's git is set up to, and otherwise
// with the SSH key in keyFile. It returns "" and no error when there is nothing
// to commit, or when it only staged the paths because [Repo.Interrupted].
func (r *Repo) Commit(message, keyFile string, paths []string) (commit string, err error) {
	specs, err := r.changedSpecs(paths)
	if err != nil || specs == "" {
		return "", err
	}
	if err := r.stage(specs); err != nil || r.Interrupted() {
		return "", err
	}
	args := append(r.signingSettings(keyFile), "commit", "--quiet", "-S", "--only", "--allow-empty",
		"--cleanup=whitespace", "--message", message)
	if err := r.writePaths(specs, args...); err != nil {
		_ = r.writePaths(specs, "reset", "--quiet") // the commit's error is the one that matters
		return "", err
	}
	return r.Resolve("HEAD")
}

func (r *Repo) writePaths(specs string, args ...string) error {
	return r.write(specs, append(args, "--pathspec-from-file=-", "--pathspec-file-nul")...)
}

func (r *Repo) stage(specs string) error { return r.writePaths(specs, "add", "--sparse", "--force") }

// Unstage makes the index hold what HEAD does for the paths, and leaves the working tree alone.
func (r *Repo) Unstage(paths []string) error {
	specs, err := r.changedSpecs(paths)
	if err != nil || specs == "" {
		return err
	}
	return r.writePaths(specs, "reset", "--quiet")
}

// StageFromHook adds paths to the commit whose pre-commit hook is running.
func (r *Repo) StageFromHook(paths []string) error {
	specs := strings.Join(literal(paths), "\x00")
	if err := r.stage(specs); err != nil {
		return err
	}
	// "git commit PATH" shows the hook a temporary index, and keeps the one that
	// will outlast the commit in index.lock. A file missing there would be
	// deleted by the next commit.
	if !strings.HasPrefix(filepath.Base(os.Getenv("GIT_INDEX_FILE")), temporaryIndex) {
		return nil
	}
	return r.WithEnv("GIT_INDEX_FILE=" + r.indexLock()).stage(specs)
}

// StagedCommit returns a commit of the index on top of HEAD that no branch
// points to, so that a hook can examine what is about to be committed.
func (r *Repo) StagedCommit() (string, error) {
	tree, err := r.git("write-tree")
	if err != nil {
		return "", err
	}
	args := []string{"commit-tree", "--no-gpg-sign", "-m", "staged", tree}
	if head, err := r.Resolve("HEAD"); err == nil {
		args = append(args, "-p", head)
	}
	return r.git(args...)
}

// Interrupted reports whether a merge, rebase, cherry-pick or revert is waiting
// for the user, in which case git allows no commit of chosen paths.
func (r *Repo) Interrupted() bool {
	for _, name := range []string{"MERGE_HEAD", "rebase-merge", "rebase-apply"} {
		if _, err := os.Stat(filepath.Join(r.GitDir, name)); err == nil {
			return true
		}
	}
	// These two are references, which a reftable repository does not keep as files.
	out, _ := r.gitWith("CHERRY_PICK_HEAD\nREVERT_HEAD\n", "cat-file", "--batch-check")
	return strings.Contains(out, " commit ")
}

func (r *Repo) signingSettings(keyFile string) []string {
	const keys = `^(user\.signingkey|gpg\.format|gpg\.ssh\.defaultkeycommand|commit\.gpgsign)$`
	out, _ := r.git("config", "--type=bool-or-str", "--get-regexp", keys)
	settings := map[string]string{}
	for line := range strings.Lines(out) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		settings[key] = value
	}
	if settings["user.signingkey"] != "" || settings["gpg.ssh.defaultkeycommand"] != "" ||
		settings["commit.gpgsign"] == "true" && settings["gpg.format"] != "ssh" {
		return nil
	}
	return []string{"-c", "gpg.format=ssh", "-c", "user.signingkey=" + keyFile}
}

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
