package gitstore

import (
	"os"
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
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(r.GitDir, name))
		return err == nil
	}
	signs := []string{"MERGE_HEAD", "rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD"}
	if found := slices.ContainsFunc(signs, exists); found || !exists("reftable") {
		return found
	}
	// The last two are references, which a reftable repository does not keep as files.
	out, _ := r.gitWith("CHERRY_PICK_HEAD\nREVERT_HEAD\n", "cat-file", "--batch-check")
	return strings.Contains(out, " commit ")
}
