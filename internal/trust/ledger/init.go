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
)

const (
	gitignore = "# Logged text that nobody has read must never reach a commit.\n/inbox/\n/cache/\n" + files.TempPattern + "\n"
	// Signatures cover exact bytes, and two branches' inspections must both survive a merge.
	gitattributes = "/policy/** -text\n/receipts/** -text\n/verdicts/** -text\n/holdout.lock text eol=lf merge=union\n"
)

// Init makes and commits a set whose one maintainer is the user, and returns
// its policy. It leaves alone a set that HEAD already holds, unless that has
// lost its settings, without which no other command finds it.
func (l *Ledger) Init(name string) (policy *gate.Policy, outcome Outcome, err error) {
	w := l.Workspace
	outcome, err = l.runUnchecked(func(s *session) (Outcome, error) {
		if len(s.files) == 0 {
			user, err := w.Repo.UserName()
			if err != nil {
				return Outcome{}, err
			}
			first := &gate.Policy{Number: 1, Name: name, Nonce: rand.Text(), Reviewers: []gate.Reviewer{gate.NewReviewer(user, gate.Maintainer, s.key.Public)}}
			if err := s.signPolicy(first); err != nil {
				return Outcome{}, err
			}
			l.warnOfEarlierSet(first.Hash)
		} else if len(s.trust.Chain) == 0 {
			return Outcome{}, gate.Fail(s.trust.Problems)
		}
		policy, name = s.trust.Chain.Head(), s.trust.Chain[0].Name
		if _, err := workspace.At(w.Place, "HEAD"); len(s.writes) == 0 && !s.uncommitted[s.trust.Chain[0].Path] && !errors.Is(err, workspace.ErrNotFound) {
			if _, err := os.Stat(w.File(workspace.ConfigFile)); err != nil {
				l.Notice(fmt.Sprintf("HEAD holds this set, but the working tree does not. `git restore %s` brings its files back.", display.Shell(w.Dir)))
			}
			return Outcome{}, nil
		}
		s.finish(policy.Path)
		for _, file := range []gate.File{
			{Path: ".gitignore", Data: []byte(gitignore)},
			{Path: ".gitattributes", Data: []byte(gitattributes)},
			{Path: workspace.ConfigFile, Data: workspace.NewConfig(name)},
		} {
			if own, err := os.ReadFile(w.File(file.Path)); err == nil {
				file.Data = own
			}
			s.write(w.Path(file.Path), file.Data)
		}
		return s.commit("Start a goldset regression set", nil)
	})
	return policy, outcome, err
}

// warnOfEarlierSet speaks up before anyone confirms cases in a set that the gate
// cannot tell from a takeover of one that was deleted.
func (l *Ledger) warnOfEarlierSet(pin string) {
	place := l.Workspace.Place
	if past, err := gate.SinceStart(place, "HEAD"); err == nil && len(past.Chain(place, nil, "")) > 0 { // it fails when there is no commit yet
		l.Notice(fmt.Sprintf("Warning: this folder held another set before, so the new one fails the gate. "+
			"Run `goldset repair` to go on with the old reviewers and records, or keep the new set by setting GOLDSET_PIN=%s in every clone.", pin))
	}
}
