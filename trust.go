package goldset

import (
	"io"

	"goldset/gitstore"
	"goldset/internal/trust/audit"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/hooks"
	"goldset/internal/trust/version"
	"goldset/internal/workspace"
	"goldset/report"
)

type (
	// VerifyOptions says what the gate checks.
	VerifyOptions = report.VerifyOptions
	// Verification is the gate's finding.
	Verification = report.Verification
	// GateFailure is the error behind [ErrGateFailed].
	GateFailure = report.GateFailure
	// Problem is one reason why the gate fails.
	Problem = report.Problem
	// Repairs is what a repair did.
	Repairs = report.Repairs
	// Reviewer is a key that the policy trusts.
	Reviewer = report.Reviewer
	// Identity is the caller's key, and what the policy lets it do.
	Identity = report.Identity
	// Split is the cases' roles.
	Split = report.Split
	// Diff is how a set differs between two revisions, case by case.
	Diff = report.Diff
	// Event is one thing that someone did to the set.
	Event = report.Event
	// Version is a signed tag on a commit that passed the gate.
	Version = report.Version
	// InstalledHook is one hook's file, and whether installing changed it.
	InstalledHook = report.InstalledHook
)

// Verify runs the gate on a commit, and looks for personal data in the new ones;
// the working tree plays no part. If the set fails, it returns both the finding
// and an error that wraps [ErrGateFailed].
func (s *Set) Verify(opts VerifyOptions) (*Verification, error) {
	found, _, err := s.ledger.CheckVersion(opts)
	if err != nil {
		return nil, err
	}
	if opts.Ref == "" || opts.Base != "" { // an earlier version brings nothing new
		leaks, err := hooks.NewLeaks(found.Place, found.Commit, opts.Base)
		if err != nil {
			return nil, err
		}
		found.Problems = append(found.Problems, leaks...)
	}
	return found.Verification(), found.Err()
}

// Repair restores signed records that were deleted, drops damaged ones, joins
// two branches' policies, resets locked roles and revoked cases, and commits.
// Base, if not "", is one more revision whose records must be kept.
func (s *Set) Repair(base string) (Repairs, error) { return s.ledger.Repair(base) }

// Reviewers lists the policy's keys.
func (s *Set) Reviewers() ([]Reviewer, error) {
	chain, err := s.ledger.Policies()
	if err != nil {
		return nil, err
	}
	return chain.Head().Reviewers, nil
}

// Identity finds the caller's key, or makes one, and looks it up in the policy.
func (s *Set) Identity() (Identity, error) { return s.ledger.Identity() }

// AddReviewer lets a key sign as "human", "oracle" or "maintainer", and commits.
// The key is a public key's file or its text. Only a maintainer may call it.
func (s *Set) AddReviewer(name, key, role string) (Outcome, error) {
	return s.ledger.AddReviewer(name, key, role)
}

// RemoveReviewer takes away the keys listed under a name, or the one with that
// fingerprint, and commits. What they confirmed, on any branch that this clone
// has, stays golden unless distrust is set.
func (s *Set) RemoveReviewer(name string, distrust bool) (Outcome, error) {
	return s.ledger.RemoveReviewer(name, distrust)
}

// RecoverySetting is the git setting in which a clone's owner accepts the pin of a [Set.Recover].
const RecoverySetting = gate.RecoverySetting

// Recover makes the caller a maintainer when every maintainer's key is lost.
// Each other clone fails the gate until its owner accepts the returned pin.
func (s *Set) Recover(reason string) (pin string, outcome Outcome, err error) {
	return s.ledger.Recover(reason)
}

// AssignRoles splits the committed cases into dev, regression and holdout, by
// intent, and commits. After a call with lock, no role can change, and seeing
// the holdout takes a reason.
func (s *Set) AssignRoles(lock bool) (Split, error) { return s.ledger.AssignRoles(lock) }

// RotateHoldout moves the inspected cases to regression, and starts a new
// holdout from cases that nobody has run.
func (s *Set) RotateHoldout() (Split, error) { return s.ledger.RotateHoldout() }

// Diff compares two revisions or versions; to is HEAD if it is "". From may
// also be git's A..B, or A...B for what B did since it branched off A.
func (s *Set) Diff(from, to string) (*Diff, error) { return audit.Compare(s.ws, from, to) }

// Audit lists who did what, oldest first, up to HEAD: to one case if id is
// given, and otherwise to the whole set, with its versions at the end.
func (s *Set) Audit(id string) ([]Event, error) {
	if s.ws.Repo.Shallow {
		s.opts.Notice("This clone is shallow, so what came before its first commit is shown as part of that one.")
	}
	return audit.History(s.ws, id)
}

// Versions lists the set's versions, oldest first.
func (s *Set) Versions() ([]Version, error) { return version.Verified(s.ws.Place) }

// Release tags HEAD as the next "major", "minor" or "patch" version. It refuses
// a set that fails the gate.
func (s *Set) Release(bump, reason string) (Version, error) { return s.ledger.Release(bump, reason) }

// SignVersionsAgain is for a maintainer who has cut personal data from history. It signs
// each version whose signature that broke, so that it may replace the published one, and returns their tags.
func (s *Set) SignVersionsAgain() (signed []string, err error) { return s.ledger.SignVersionsAgain() }

// InstallHooks has git run the goldset command at program before each commit
// and push in the repository at dir or, if that is bare, before it accepts a
// push. It honours core.hooksPath and hook managers, and hooks that are there keep running.
func InstallHooks(dir, program string, opts Options) ([]InstalledHook, error) {
	repo, err := gitstore.Open(dir, opts.Env...)
	if err != nil {
		return nil, err
	}
	return hooks.Install(repo, program)
}

// Hook is one run of a git hook.
type Hook struct {
	Name    string    // pre-commit, pre-push or pre-receive
	Input   io.Reader // what git sends to the hook
	Program string    // the goldset command, for a hook manager that needs a hook of goldset's own
	// Ask shows files whose trust_tier was set by hand, and asks whether to sign for them. It may be nil.
	Ask func(files, question string) bool
}

// RunHook runs a hook's checks on the repository at dir. A refusal wraps [ErrGateFailed].
func RunHook(dir string, hook Hook, opts Options) error {
	repo, err := gitstore.Open(dir, opts.Env...)
	if err != nil {
		return err
	}
	sign := func(claims hooks.Claims) error {
		set, err := Open(claims.Place.File(), opts)
		if err != nil {
			return err
		}
		ids, seen := workspace.IDs(claims.Items), workspace.Digests(claims.Items)
		_, err = set.Confirm(Confirmation{IDs: ids, Seen: seen, Oracle: claims.Oracle, InHook: true})
		return err
	}
	return hooks.Hook{Repo: repo, Input: hook.Input, Program: hook.Program, Ask: hook.Ask, Sign: sign}.Run(hook.Name)
}

// WriteWorkflow writes a GitHub Actions workflow that runs the gate, and returns
// its path. Source is the git URL that it builds goldset from, optionally
// followed by # and a tag or commit. It replaces no file, and does not commit.
func (s *Set) WriteWorkflow(source string) (string, error) { return s.WriteRunWorkflow(source, "") }

// WriteRunWorkflow is [Set.WriteWorkflow] with a second job, which runs the
// suite against a command, as `goldset run --exec` does, and compares with the base.
func (s *Set) WriteRunWorkflow(source, command string) (string, error) {
	return hooks.WriteWorkflow(s.ws.Place, source, command)
}
