package goldset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/trust/hooks"
)

// InstalledHook is one hook's file, and whether installing changed it.
type InstalledHook = hooks.Installed

// InstallHooks has git run the goldset command at program before each commit
// and push in the repository at dir or, if that is bare, before it accepts a
// push. It honours core.hooksPath, and hooks that are there keep running.
func InstallHooks(dir, program string, opts Options) ([]InstalledHook, error) {
	repo, err := gitstore.Open(dir, opts.Env...)
	if err != nil {
		return nil, err
	}
	return hooks.Install(repo, program)
}

// WriteWorkflow writes a GitHub Actions workflow that runs the gate, and returns
// its path. Source is the git URL that it builds goldset from, optionally
// followed by # and a tag or commit. It replaces no file, and does not commit.
func (s *Set) WriteWorkflow(source string) (string, error) {
	path, text, err := hooks.Workflow(s.ws.Place, source)
	if err != nil {
		return "", err
	}
	if old, err := os.ReadFile(s.ws.Repo.File(path)); !errors.Is(err, fs.ErrNotExist) && string(old) != text {
		return "", hint.With(fmt.Errorf("%s: %w", path, fs.ErrExist), "delete it to have a new one written")
	}
	return path, files.Write(s.ws.Repo.File(path), []byte(text))
}
