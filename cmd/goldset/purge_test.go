package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/internal/testkit/testrepo"
)

// recipe returns the commands with which the docs cut personal data from history.
func recipe(t *testing.T) string {
	page := pages(t)[filepath.Join(projectRoot, "docs", "hooks.md")]
	_, rest, _ := strings.Cut(page, "```bash\n")
	commands, _, found := strings.Cut(rest, "```")
	if !found {
		t.Fatal("docs/hooks.md has no recipe")
	}
	return commands
}

func TestTheRecipeCutsANameFromHistoryAndFromTheRemote(t *testing.T) {
	u := withRemote(t)
	testrepo.Program(t, "git-filter-repo")
	server := u.in("../server.git")
	server.goldset("hooks", "install")
	u.Write(".goldset/cases/3f9a1c0be2d4.yaml", "id: 3f9a1c0be2d4\ninput: is the zorvath account open?\n")
	u.Write(".goldset/cases/other.yaml", "id: other\ninput: where is my order?\n")
	u.goldset("confirm", "3f9a1c0be2d4", "other", "--must-mention", "account")
	u.goldset("export", "--out", "suite.yaml")
	u.CommitAll()
	u.goldset("version", "--bump", "minor", "--reason", "first")
	u.Git("push", "-q", "--tags", "origin", "main")
	u.Git("tag", "-d", "goldset/v0.1.0")
	u.goldset("version", "--bump", "minor", "--reason", "another with the same name")
	u.refuses("cannot be moved", "push", "--force", "--tags", "origin")

	u.run(testrepo.Program(t, "bash"), "-ec", recipe(t))

	clone := user{server.Clone()}
	clone.goldset("verify")
	if suite := clone.goldset("export", "--ref", "v0.1.0", "--format", "jsonl"); strings.Count(suite, "\n") != 1 {
		t.Errorf("the version holds:\n%s", suite)
	}
	if state := gjson.Get(clone.goldset("version", "--json"), "0.signature.state").Str; state != "good" {
		t.Errorf("the version's signature is %s", state)
	}
	for _, repo := range []user{u, clone} {
		if objects := repo.Git("cat-file", "--batch-all-objects", "--batch"); strings.Contains(objects, "zorvath") {
			t.Errorf("%s still holds the name", repo.Dir)
		}
	}
}
