package hooks

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"goldset/gitstore"
)

// The pre-commit framework keeps git's list of references to itself. It tells
// its hooks of the first one alone, and runs none for a push with no new commit.
// It does give the whole list to a hook that was there before it, so goldset leaves one there.

// underFramework reports whether the pre-commit framework is running this process.
func underFramework() bool { return os.Getenv("PRE_COMMIT") != "" }

// installBeforeFramework has the framework run program's push hook with git's
// own input from now on. It reports whether that was so already.
func installBeforeFramework(repo *gitstore.Repo, program string) (already bool, err error) {
	dir, err := repo.HooksDir()
	if err != nil {
		return false, err
	}
	hook := readHook(repo, dir, PrePush)
	if !hook.isFrameworks() {
		return false, nil
	}
	if !exists(repo.Config(programSetting)) {
		if err := setProgram(repo, program); err != nil {
			return false, err
		}
	}
	changed, err := install(hook.script(), PrePush)
	return !changed, err
}

// prePushUnderFramework checks a push whose references git has not told of, unless goldset's own hook just has.
func (h Hook) prePushUnderFramework() error {
	checked, err := installBeforeFramework(h.Repo, h.Program)
	if err != nil || checked {
		return err
	}
	updates, err := possibleUpdates(h.Repo)
	if err != nil {
		return err
	}
	if err := checkUpdates(h.Repo, updates, "--remotes"); err != nil {
		const advice = "If this push does not hold that reference, push again: goldset now sees which it does."
		return fmt.Errorf("%w\n(%s)", err, advice)
	}
	return nil
}

// possibleUpdates returns what a push under the framework may hold: the
// reference that it names, and then every branch and tag with commits that no remote has.
func possibleUpdates(repo *gitstore.Repo) ([]Update, error) {
	var updates []Update
	if ref := os.Getenv("PRE_COMMIT_LOCAL_BRANCH"); ref != "" {
		named := Update{Ref: ref, New: cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), ref)}
		if !strings.HasPrefix(ref, "refs/tags/") { // for a new tag, this would be only where its new commits start
			named.Old = os.Getenv("PRE_COMMIT_FROM_REF")
		}
		updates = append(updates, named)
	}
	refs, err := repo.UnpushedRefs()
	for _, ref := range refs {
		updates = append(updates, Update{Ref: ref, New: ref})
	}
	return updates, err
}
