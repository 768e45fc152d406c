// Package hooks runs the gate before a commit, a push or a receive, and
// installs the scripts that have git do so.
//
// Hooks catch mistakes early, while they are cheap to undo. Anyone can skip
// them, so the guarantee rests on the gate, which export and verify always run.
package hooks

import (
	"fmt"
	"io"

	"goldset/gitstore"
)

// The hooks that goldset has.
const (
	PreCommit  = "pre-commit"
	PrePush    = "pre-push"
	PreReceive = "pre-receive"
)

// Hook is what one run of a hook has to work with.
type Hook struct {
	Repo    *gitstore.Repo
	Input   io.Reader // what git sends
	Program string    // the goldset command
	// Ask, if not nil, shows files whose trust_tier was set by hand. If it returns true, Sign is called for them.
	Ask  func(files, question string) bool
	Sign func(Claims) error
}

// Run makes the checks of the hook with this name.
func (h Hook) Run(name string) error {
	switch name {
	case PreCommit:
		return h.preCommit()
	case PrePush:
		return h.prePush()
	case PreReceive:
		return h.preReceive()
	}
	return fmt.Errorf("goldset has no %s hook", name)
}
