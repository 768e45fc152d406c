package goldset

import (
	"cmp"
	"context"
	"errors"
	"io"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/statuspage"
	"goldset/internal/trust/edits"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/hooks"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

// Errors that mean a check was made, and failed.
var (
	ErrGateFailed    = gate.ErrFailed          // a claim has no backing, or a signed record is damaged or gone
	ErrNothingGolden = gate.ErrNothingGolden   // an empty suite would pass every run
	ErrHoldoutLocked = ledger.ErrHoldoutLocked // seeing the holdout takes a recorded inspection
	ErrCheckFailed   = gate.ErrCheckFailed     // an answer failed its contract, or a contract its own tests
	ErrBadContract   = ledger.ErrBadContract   // it contradicts itself or an example; wraps ErrCheckFailed
)

// Errors that mean a call could not be carried out.
var (
	ErrNoWorkspace = workspace.ErrNotFound  // there is no set in the folder, or above it
	ErrUnknownID   = workspace.ErrUnknownID // no case or scenario has that id
	ErrNoIdentity  = gitstore.ErrNoIdentity // git has no user.name or user.email
	ErrNoKey       = signing.ErrNoKey       // the SSH key that was named cannot be read
	ErrNotAllowed  = ledger.ErrNotAllowed   // the policy does not let the caller's key do that
	ErrNoContract  = ledger.ErrNoContract   // the case has no assertions
	ErrNoReason    = ledger.ErrNoReason     // the change must be explained
	ErrNotShown    = ledger.ErrNotShown     // nobody has been shown the candidate's logged text
	ErrChanged     = ledger.ErrChanged      // the file was saved again after it was reviewed
)

// Hint returns what a person can do about an error, or "".
func Hint(err error) string { return hint.Of(err) }

type (
	// VerifyOptions says what the gate checks.
	VerifyOptions = report.VerifyOptions
	// GateFailure is the error behind [ErrGateFailed].
	GateFailure = report.GateFailure
	// Problem is one reason why the gate fails.
	Problem = report.Problem
	// Repairs is what a repair did.
	Repairs = report.Repairs
	// Reviewer is a key that the policy trusts.
	Reviewer = report.Reviewer
	// Split is the cases' roles.
	Split = report.Split
)

// Verification is the gate's finding.
type Verification struct {
	OK         bool      `json:"ok"`
	Commit     string    `json:"commit"`
	Anchor     string    `json:"anchor"` // "base", "history" or "pin"
	Golden     int       `json:"golden"`
	Candidates int       `json:"candidates"`
	Digest     string    `json:"digest,omitempty"` // of the golden set, if it passed
	Problems   []Problem `json:"problems"`
	Caveat     string    `json:"caveat,omitempty"` // what the check could not see
}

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
	v := &Verification{
		OK: len(found.Problems) == 0, Commit: found.Commit, Anchor: found.Past.Kind, Golden: len(found.Golden()),
		Problems: append([]Problem{}, found.Problems...), Caveat: found.Caveat(),
	}
	for _, item := range found.Items {
		if !item.Tier.Confirmed() {
			v.Candidates++
		}
	}
	if v.OK {
		v.Digest = found.Digest()
	}
	return v, found.Err()
}

// Repair restores signed records that were deleted, drops damaged ones, joins
// two branches' policies, resets locked roles and revoked cases, and commits.
// Base, if not "", is one more revision whose records must be kept.
func (s *Set) Repair(base string) (Repairs, error) { return s.ledger.Repair(base) }

// Reviewers lists the policy's keys.
func (s *Set) Reviewers() ([]Reviewer, error) {
	trust, err := s.ledger.Trust()
	if err != nil {
		return nil, err
	}
	if len(trust.Chain) == 0 {
		return nil, gate.Fail(trust.Problems)
	}
	return trust.Chain.Head().Reviewers, nil
}

// Identity is the caller's key, and what the policy lets it do.
type Identity struct {
	Reviewer        // its Role is "" if the key is not listed
	KeyFile  string `json:"key_file"`
}

// AddCommand returns the line with which a maintainer lists this key as a person's.
func (i Identity) AddCommand() string { return ledger.Identity(i).AddCommand() }

// May returns nil if the key may sign at a tier, and otherwise why not and what to do.
func (i Identity) May(tier casefile.Tier) error { return ledger.Identity(i).May(tier) }

// Identity finds the caller's key, or makes one, and looks it up in the policy.
func (s *Set) Identity() (Identity, error) {
	me, err := s.ledger.Identity()
	return Identity(me), err
}

// AddReviewer lets a key sign as "human", "oracle" or "maintainer", and commits.
// The key is a public key's file or its text. Only a maintainer may call it.
func (s *Set) AddReviewer(name, key, role string) (Outcome, error) {
	parsedRole, err := gate.ParseReviewerRole(role)
	if err != nil {
		return Outcome{}, err
	}
	public, err := ledger.ReadPublicKey(key)
	if err != nil {
		return Outcome{}, err
	}
	return s.ledger.AddReviewer(gate.NewReviewer(name, parsedRole, public))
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

// Status is where a set stands, and what to do next.
type Status struct {
	Name       string                `json:"name"`
	Commit     string                `json:"commit"`
	Version    string                `json:"version,omitempty"` // the newest
	Pin        string                `json:"pin"`               // the newest policy's hash
	Records    int                   `json:"records"`
	Intents    int                   `json:"intents"`
	Inbox      int                   `json:"inbox"`
	Candidates int                   `json:"candidates"` // unconfirmed, and out of the inbox
	Unbacked   int                   `json:"unbacked"`   // claim a tier, but are not golden at HEAD as they stand
	Golden     int                   `json:"golden"`
	Tested     int                   `json:"tested"` // golden cases whose contracts have examples
	Roles      map[casefile.Role]int `json:"roles"`  // of the golden ones
	Holdout    HoldoutStatus         `json:"holdout"`
	IdleHooks  []string              `json:"idle_hooks"` // the git hooks that do not run goldset in this clone
	Problems   []Problem             `json:"problems"`
	Next       string                `json:"next"` // a command
}

// HoldoutStatus says how honest the holdout still is, going by every branch of the clone.
type HoldoutStatus struct {
	Locked      bool `json:"locked"`
	Inspections int  `json:"inspections"`
	Compromised bool `json:"compromised"` // inspected more often than the config allows
}

// Status describes the working tree and HEAD. A failing gate is no error here; see Problems.
func (s *Set) Status() (*Status, error) {
	items, err := s.workingItems()
	if err != nil {
		return nil, err
	}
	head, view, err := s.head()
	if err != nil {
		return nil, err
	}
	records, errRecords := s.traffic.Records()
	catalog, errCatalog := s.catalog()
	versions, errVersions := s.ledger.Versions()
	idle, errHooks := hooks.NotRunning(s.ws.Repo)
	if err := errors.Join(errRecords, errCatalog, errVersions, errHooks); err != nil {
		return nil, err
	}
	inspections := len(view.Inspections())
	status := &Status{
		Name: s.Name(), Commit: head.Commit, Records: records.Len(), Intents: len(catalog.Intents),
		Roles:     map[casefile.Role]int{casefile.Dev: 0, casefile.Regression: 0, casefile.Holdout: 0},
		Holdout:   HoldoutStatus{view.Locked(), inspections, inspections > s.ws.Config.Holdout.MaxInspections},
		IdleHooks: append([]string{}, idle...),
		Problems:  append([]Problem{}, head.Problems...),
	}
	if chain := head.Trust.Chain; len(chain) > 0 {
		status.Pin = chain.Head().Hash
	}
	if len(versions) > 0 {
		status.Version = versions[len(versions)-1].Tag
	}
	var work pendingWork
	for _, item := range items {
		status.count(item, head.IsGolden(item))
		switch {
		case head.IsGolden(item):
		case edits.Edited(head.Trust, item):
			work.edited = true
		case item.Tier.Confirmed():
			work.unbacked = cmp.Or(work.unbacked, item.ID)
		case view.Hides(item):
		case item.Case != nil:
			work.candidates = true
		default:
			work.scenario = cmp.Or(work.scenario, item.ID)
		}
	}
	status.Next = status.next(work)
	return status, nil
}

func (s *Status) count(item *workspace.Item, golden bool) {
	switch {
	case golden:
		s.Golden++
		if item.Role != "" {
			s.Roles[item.Role]++
		}
		if item.Case != nil && len(item.Case.Examples) > 0 {
			s.Tested++
		}
	case item.InInbox:
		s.Inbox++
	case item.Tier.Confirmed():
		s.Unbacked++
	default:
		s.Candidates++
	}
}

// pendingWork is what waits for a reviewer.
type pendingWork struct {
	edited, candidates bool
	unbacked, scenario string // the first id of each
}

func (s *Status) next(work pendingWork) string {
	switch {
	case len(s.Problems) > 0:
		return "goldset verify"
	case work.edited:
		return "goldset confirm --edited"
	case work.unbacked != "":
		return "goldset confirm " + work.unbacked
	case s.Holdout.Compromised:
		return "goldset roles --rotate"
	case work.candidates:
		return "goldset label"
	case work.scenario != "":
		return "goldset confirm " + work.scenario
	case s.Golden > 0 && !s.Holdout.Locked:
		return "goldset roles --lock"
	case s.Golden > 0:
		return "goldset run --exec COMMAND"
	case s.Records == 0:
		return "goldset start LOG"
	case s.Intents == 0:
		return "goldset cluster"
	}
	return "goldset select"
}

// WriteOverview writes one self-contained HTML page that charts coverage, gaps,
// roles and growth by version. It holds no case's text.
func (s *Set) WriteOverview(ctx context.Context, w io.Writer) error {
	status, err := s.Status()
	if err != nil {
		return err
	}
	page := statuspage.Page{
		Name: status.Name, Commit: status.Commit, Pin: status.Pin, Problems: len(status.Problems),
		Golden: status.Golden, Waiting: status.Inbox + status.Candidates, Roles: status.Roles,
		Locked: status.Holdout.Locked, Inspections: status.Holdout.Inspections, Compromised: status.Holdout.Compromised,
	}
	page.Coverage, err = s.Coverage(ctx, CoverageOptions{Cached: true})
	if err != nil && !errors.Is(err, ErrNoIntents) {
		return err
	}
	page.Versions, err = s.ledger.Versions()
	if err != nil {
		return err
	}
	return page.Write(w)
}
