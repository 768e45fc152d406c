package goldset

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"runtime/debug"

	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/statuspage"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/trust/status"
	"goldset/internal/trust/version"
	"goldset/internal/workspace"
	"goldset/report"
)

// Errors that mean a check was made, and failed.
var (
	ErrGateFailed    = report.ErrGateFailed    // a claim has no backing, or a signed record is damaged or gone
	ErrNothingGolden = gate.ErrNothingGolden   // an empty suite would pass every run
	ErrHoldoutLocked = ledger.ErrHoldoutLocked // seeing the holdout takes a recorded inspection
	ErrCheckFailed   = gate.ErrCheckFailed     // an answer failed its contract, or a contract its own tests
	ErrBadContract   = ledger.ErrBadContract   // it contradicts itself or an example; wraps ErrCheckFailed
)

// Errors that mean a call could not be carried out.
var (
	ErrNoWorkspace = workspace.ErrNotFound  // there is no set in the folder, or above it
	ErrUnknownID   = workspace.ErrUnknownID // no case or scenario has that id
	ErrExists      = ledger.ErrExists       // the set already has a case for that conversation
	ErrNoIdentity  = gitstore.ErrNoIdentity // git has no user.name or user.email
	ErrNoKey       = signing.ErrNoKey       // the SSH key that was named cannot be read
	ErrNotAllowed  = report.ErrNotAllowed   // the policy does not let the caller's key do that
	ErrNoContract  = ledger.ErrNoContract   // the case has no assertions
	ErrNoReason    = ledger.ErrNoReason     // the change must be explained
	ErrNotShown    = ledger.ErrNotShown     // nobody has been shown the candidate's logged text
	ErrChanged     = ledger.ErrChanged      // the file was saved again after it was reviewed
)

// Hint returns what a person can do about an error, or "".
func Hint(err error) string { return hint.Of(err) }

// Set is a regression set: a .goldset folder in a git repository.
type Set struct {
	ws      *workspace.Workspace
	ledger  *ledger.Ledger
	opts    Options
	traffic *traffic.Store
}

// Options say how a [Set] signs and reports. The zero value suits most programs.
type Options struct {
	// Key is the SSH key file that signs. The default is GOLDSET_KEY, else git's
	// SSH signing key, else the user's default SSH key, else a new key.
	Key string
	// Env is added to the environment of git and ssh-keygen, as "NAME=value".
	Env []string
	// Exact has Open look in the given folder alone, and not in those above it.
	Exact bool
	// Committed has Open take HEAD's settings if the working tree's cannot be
	// read, as in a merge conflict. It suits a program that only verifies or exports.
	Committed bool
	// Notice is told what a person should know, such as where a new key was saved.
	Notice func(message string)
	// Progress is told how far long work has come. Total is 0 if it is not known.
	Progress func(stage string, done, total int64)
}

// Outcome says what a change did: the ids that it concerned, and its commit.
type Outcome = report.Outcome

// Open opens the nearest set at or above dir.
func Open(dir string, opts Options) (*Set, error) {
	ws, err := workspace.Open(dir, !opts.Exact, opts.Env...)
	if err == nil {
		_, err = traffic.Fingerprint(ws) // checks the settings of redaction and of models
	}
	if err != nil && ws != nil && opts.Committed {
		if committed, headErr := workspace.At(ws.Place, "HEAD"); headErr == nil {
			ws, err = committed, nil
		}
	}
	if err != nil {
		return nil, err
	}
	set := newSet(ws, opts)
	if err := set.ledger.Settle(); err != nil {
		return nil, err
	}
	return set, nil
}

func newSet(ws *workspace.Workspace, opts Options) *Set {
	if opts.Notice == nil {
		opts.Notice = func(string) {}
	}
	if opts.Progress == nil {
		opts.Progress = func(string, int64, int64) {}
	}
	keys := signing.Finder{Repo: ws.Repo, File: opts.Key, Env: opts.Env}
	s := &Set{ws: ws, opts: opts, ledger: &ledger.Ledger{Workspace: ws, Keys: keys, Notice: opts.Notice}}
	s.traffic = s.newStore()
	return s
}

// Started says what [Init] did.
type Started struct {
	Pin     string `json:"pin"`     // the policy's hash, to keep outside the repository
	Created bool   `json:"created"` // false if the set was there already
	Outcome `json:"-"`
}

// Init makes a set in dir, and a repository if there is none. The caller's key
// becomes its maintainer, and the result is committed. A set that is there
// already is opened. The default name is the folder's.
func Init(dir, name string, opts Options) (*Set, Started, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, Started{}, err
	}
	if filepath.Base(dir) == workspace.Folder {
		dir = filepath.Dir(dir)
	}
	place, err := workspace.Create(dir, opts.Env...)
	if err != nil {
		return nil, Started{}, err
	}
	ws := &workspace.Workspace{Place: place}
	if err := traffic.CheckText(ws, "set's name", name); err != nil {
		return nil, Started{}, err
	}
	policy, outcome, err := newSet(ws, opts).ledger.Init(cmp.Or(name, filepath.Base(dir)))
	if err != nil {
		return nil, Started{}, err
	}
	set, err := Open(dir, opts)
	return set, Started{policy.Hash, outcome.Commit != "" || outcome.Staged, outcome}, err
}

// Dir returns where the set's folder lies on disk.
func (s *Set) Dir() string { return s.ws.File() }

// Root returns the top of the repository's working tree.
func (s *Set) Root() string { return s.ws.Repo.Root }

// Name returns the set's name.
func (s *Set) Name() string { return s.ws.Config.Name }

type (
	// Status is where a set stands, and what to do next.
	Status = report.Status
	// HoldoutStatus says how honest the holdout still is.
	HoldoutStatus = report.HoldoutStatus
)

// Status describes the working tree and HEAD. A failing gate is no error here; see Problems.
func (s *Set) Status() (*Status, error) {
	records, errRecords := s.traffic.Records()
	catalog, errCatalog := s.catalog()
	if err := cmp.Or(errRecords, errCatalog); err != nil {
		return nil, err
	}
	return status.Of(s.ws, records.Len(), len(catalog.Intents))
}

// WriteOverview writes one self-contained HTML page that charts coverage, gaps,
// roles and growth by version. It holds no case's text.
func (s *Set) WriteOverview(ctx context.Context, w io.Writer) error {
	now, err := s.Status()
	if err != nil {
		return err
	}
	page := statuspage.Page{
		Name: now.Name, Commit: now.Commit, Pin: now.Pin, Problems: len(now.Problems),
		Golden: now.Golden, Waiting: now.Inbox + now.Candidates, Roles: now.Roles,
		Locked: now.Holdout.Locked, Inspections: now.Holdout.Inspections, Compromised: now.Holdout.Compromised,
	}
	page.Coverage, err = s.Coverage(ctx, CoverageOptions{Cached: true})
	if err != nil && !errors.Is(err, ErrNoIntents) {
		return err
	}
	page.Versions, err = version.List(s.ws.Place)
	if err != nil {
		return err
	}
	return page.Write(w)
}

// release is set by the linker in a release build.
var release string

// BuildVersion returns the version of goldset itself: the release's, else what
// the Go toolchain recorded about the source, else "devel".
func BuildVersion() string {
	if release != "" {
		return release
	}
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Path == "goldset" && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return "devel"
}
