package ledger

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

const gitignore = "# Logged text that nobody has read must never reach a commit.\n/inbox/\n/cache/\n" +
	files.TempPattern + "\n"

// Init makes and commits a set whose one maintainer is the user, and returns
// its policy. It leaves alone a set that HEAD already holds, unless that has
// lost its settings, without which no other command finds it.
func (l *Ledger) Init(name string) (policy *gate.Policy, outcome Outcome, err error) {
	outcome, err = l.runUnchecked(func(t *transaction) error {
		if t.isNew {
			if err := t.signFirstPolicy(name); err != nil {
				return err
			}
		}
		if len(t.trust.Chain) == 0 {
			return gate.Fail(t.trust.Problems)
		}
		policy = t.trust.Chain.Head()
		if t.initialized() {
			return nil
		}
		t.include(policy.Path)
		t.writeSettings(".gitignore", []byte(gitignore))
		t.writeSettings(".gitattributes", []byte(gate.Attributes()))
		t.writeSettings(workspace.ConfigFile, workspace.NewConfig(t.trust.Chain[0].Name))
		return t.commit("Start a goldset regression set")
	})
	return policy, outcome, err
}

func (t *transaction) signFirstPolicy(name string) error {
	user, err := t.Workspace.Repo.UserName()
	if err != nil {
		return err
	}
	maintainer := gate.NewReviewer(user, report.Maintainer, t.key.Public)
	first := &gate.Policy{Number: 1, Name: name, Nonce: rand.Text(), Reviewers: []report.Reviewer{maintainer}}
	if err := t.signPolicy(first); err != nil {
		return err
	}
	// The gate cannot tell a new set from a takeover of one that was deleted, so say so before anyone confirms a case.
	past, _ := gate.SinceStart(t.Workspace.Place, "HEAD") // fails when there is no commit yet
	if past != nil && len(past.Chain(nil)) > 0 {
		t.Notice("Warning: this folder held another set before, so the new one fails the gate. " +
			"Run `goldset repair` to go on with the old reviewers and records, " +
			"or keep the new set by setting GOLDSET_PIN=" + first.Hash + " in every clone.")
		t.hookEnv = []string{"GOLDSET_PIN=" + first.Hash}
	}
	return nil
}

// initialized reports whether HEAD holds the set, with its settings.
func (t *transaction) initialized() bool {
	w := t.Workspace
	_, err := workspace.At(w.Place, "HEAD")
	if len(t.writes) > 0 || t.uncommitted[t.trust.Chain[0].Path] || errors.Is(err, workspace.ErrNotFound) {
		return false
	}
	if _, err := os.Stat(w.File(workspace.ConfigFile)); err != nil {
		t.Notice(fmt.Sprintf("HEAD holds this set, but the working tree does not. `git restore %s` brings its files back.",
			display.Shell(w.Dir)))
	}
	return true
}

// writeSettings commits the user's own file if there is one, and otherwise the default.
func (t *transaction) writeSettings(name string, data []byte) {
	if own, err := os.ReadFile(t.Workspace.File(name)); err == nil {
		data = own
	}
	t.write(t.Workspace.Path(name), data)
}
