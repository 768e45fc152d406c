package goldset

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"

	"goldset/gitstore"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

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
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, Started{}, err
	}
	repo, err := gitstore.Open(dir, opts.Env...)
	if errors.Is(err, gitstore.ErrNoRepository) {
		repo, err = gitstore.Init(dir, opts.Env...)
	}
	if err != nil {
		return nil, Started{}, err
	}
	if repo.Bare {
		return nil, Started{}, errors.New("a set needs a working tree, and this repository has none here")
	}
	place := workspace.Place{Repo: repo, Dir: path.Join(repo.Prefix, workspace.Folder)}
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
