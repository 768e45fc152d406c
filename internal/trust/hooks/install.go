// Package hooks runs the gate before a commit, a push or a receive, and
// installs the scripts that have git do so.
//
// Hooks catch mistakes early, while they are cheap to undo. Anyone can skip
// them, so the guarantee rests on the gate, which export and verify always run.
package hooks

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/files"
)

// The hooks that goldset has.
const (
	PreCommit  = "pre-commit"
	PrePush    = "pre-push"
	PreReceive = "pre-receive"
)

const (
	blockStart = "# goldset begin\n"
	blockEnd   = "# goldset end\n"
	keptSuffix = ".before-goldset"
	// The program's path is a setting and not part of the script, because a hooks folder may be committed or shared.
	programSetting = "goldset.program"
)

// Installed is one hook's file, and whether installing changed it.
type Installed struct {
	Path    string `json:"path"`
	Changed bool   `json:"changed"`
}

// Install has git run program, or else the goldset on the PATH: before commits
// and pushes, or in a bare repository before it accepts a push. Hooks that are
// there already keep running.
func Install(repo *gitstore.Repo, program string) (installed []Installed, err error) {
	dir, err := repo.HooksDir()
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() { // as with /dev/null
		return nil, errors.New("core.hooksPath is not a folder, so git runs no hooks")
	}
	if repo.Config(programSetting) != filepath.ToSlash(program) {
		if err := repo.SetConfig(programSetting, filepath.ToSlash(program)); err != nil {
			return nil, err
		}
	}
	names := []string{PreCommit, PrePush}
	if repo.Bare {
		names = []string{PreReceive}
	}
	for _, name := range names {
		hook := Installed{Path: filepath.Join(dir, name)}
		if hook.Changed, err = install(hook.Path, name); err != nil {
			return nil, err
		}
		installed = append(installed, hook)
	}
	return installed, nil
}

// install puts goldset's block at the top of a shell script, which keeps the
// name and place that hook managers depend on. Any other kind of hook is
// renamed, and called from a new script.
func install(file, name string) (changed bool, err error) {
	script := "#!/bin/sh\n"
	info, err := os.Lstat(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	old, _ := os.ReadFile(file) // absent, or a broken link
	switch active := info != nil && info.Mode().IsRegular() && (info.Mode()&0o100 != 0 || os.PathSeparator == '\\'); {
	case info == nil:
	case strings.Contains(string(old), blockStart) || active && isShell(string(old)):
		script = string(old)
	default:
		if _, err := os.Lstat(file + keptSuffix); err == nil {
			return false, errors.New(file + keptSuffix + " is in the way; remove it if it is no longer needed")
		}
		if err := os.Rename(file, file+keptSuffix); err != nil {
			return false, err
		}
		script += `if [ -x "$0` + keptSuffix + `" ]; then exec "$0` + keptSuffix + `" "$@"; fi` + "\n"
	}
	if before, rest, found := strings.Cut(script, blockStart); found {
		_, after, _ := strings.Cut(rest, blockEnd)
		script = before + block(name) + after
	} else {
		first, rest, _ := strings.Cut(script, "\n")
		script = first + "\n" + block(name) + rest
	}
	if changed = script != string(old); changed {
		err = files.Write(file, []byte(script))
	} else {
		err = nil
	}
	return changed, errors.Join(err, os.Chmod(file, 0o755))
}

func isShell(script string) bool {
	first, _, _ := strings.Cut(script, "\n")
	return strings.HasPrefix(first, "#!") && slices.ContainsFunc(strings.Fields(first), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh"}, path.Base(word))
	})
}

func block(name string) string {
	run := `  "$goldset" hooks run ` + name + " || exit\n"
	if name != PreCommit { // these read their refs from stdin, and so may the rest of the script
		run = `  goldset_refs=$(cat)
  printf '%s\n' "$goldset_refs" | "$goldset" hooks run ` + name + ` "$@" || exit
  [ -z "$goldset_refs" ] || exec <<GOLDSET_REFS
$goldset_refs
GOLDSET_REFS
`
	}
	return blockStart + `goldset_set=$(git config ` + programSetting + `) || :
goldset=$goldset_set
[ -x "$goldset" ] || goldset=$(command -v goldset) || :
if [ -x "$goldset" ]; then
` + run + `elif [ -n "$goldset_set" ]; then
  echo "error: goldset is no longer at $goldset_set, nor on the PATH" >&2
  echo "hint: install it, then run: goldset hooks install" >&2
  exit 1
fi
` + blockEnd
}
