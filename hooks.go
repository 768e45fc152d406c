package goldset

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/trust/hooks"
)

// InstalledHook is one hook's file, and whether installing changed it.
type InstalledHook struct {
	Path    string `json:"path"`
	Changed bool   `json:"changed"`
}

// InstallHooks has git run the goldset command at program before each commit
// and push in the repository at dir or, if that is bare, before it accepts a
// push. It honours core.hooksPath and hook managers, and hooks that are there keep running.
func InstallHooks(dir, program string, opts Options) ([]InstalledHook, error) {
	repo, err := gitstore.Open(dir, opts.Env...)
	if err != nil {
		return nil, err
	}
	files, err := hooks.Install(repo, program)
	installed := make([]InstalledHook, len(files))
	for i, file := range files {
		installed[i] = InstalledHook(file)
	}
	return installed, err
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
	switch hook.Name {
	case hooks.PreCommit:
		sign := func(c hooks.Claims) error {
			set, err := Open(c.Dir, opts)
			if err == nil {
				_, err = set.Confirm(Confirmation{IDs: c.IDs, Oracle: c.Oracle, Seen: c.Seen, InHook: true})
			}
			return err
		}
		return hooks.RunPreCommit(repo, hook.Program, hook.Ask, sign)
	case hooks.PrePush:
		return hooks.RunPrePush(repo, hook.Program, hook.Input)
	case hooks.PreReceive:
		return hooks.RunPreReceive(repo, hook.Input)
	}
	return fmt.Errorf("goldset has no %s hook", hook.Name)
}

// WriteWorkflow writes a GitHub Actions workflow that runs the gate, and returns
// its path. Source is the git URL that it builds goldset from, optionally
// followed by # and a tag or commit. It replaces no file, and does not commit.
func (s *Set) WriteWorkflow(source string) (string, error) { return s.WriteRunWorkflow(source, "") }

// WriteRunWorkflow is [Set.WriteWorkflow] with a second job, which runs the
// suite against a command, as `goldset run --exec` does, and compares with the base.
func (s *Set) WriteRunWorkflow(source, command string) (string, error) {
	path, text, err := hooks.Workflow(s.ws.Place, source, command)
	if err != nil {
		return "", err
	}
	old, err := os.ReadFile(s.ws.Repo.File(path))
	if !errors.Is(err, fs.ErrNotExist) && string(old) != text {
		return "", hint.With(fmt.Errorf("%s: %w", path, fs.ErrExist), "delete it to have a new one written")
	}
	return path, files.Write(s.ws.Repo.File(path), []byte(text))
}
