package hooks

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/report"
)

const (
	blockStart = "# goldset begin\n"
	blockEnd   = "# goldset end\n"
	keptSuffix = ".before-goldset"
	// The program's path is a setting and not part of the script, because a hooks folder may be committed or shared.
	programSetting = "goldset.program"
)

func hooksOf(repo *gitstore.Repo) []string {
	if repo.Bare {
		return []string{PreReceive}
	}
	return []string{PreCommit, PrePush}
}

// Install has git run program, or else the goldset on the PATH: before commits
// and pushes, or in a bare repository before it accepts a push. Hooks that are
// there already keep running, and so do hook managers.
func Install(repo *gitstore.Repo, program string) (installed []report.InstalledHook, err error) {
	dir, err := repo.HooksDir()
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() { // as with /dev/null
		return nil, errors.New("core.hooksPath is not a folder, so git runs no hooks")
	}
	if err := setProgram(repo, program); err != nil {
		return nil, err
	}
	for _, name := range hooksOf(repo) {
		hook := readHook(repo, dir, name)
		for _, script := range hook.scripts() {
			changed, err := install(script, name)
			if err == nil && script == hook.lefthookScript() {
				err = hook.registerWithLefthook()
			}
			if err != nil {
				return nil, err
			}
			installed = append(installed, report.InstalledHook{Path: script, Changed: changed})
		}
	}
	return installed, nil
}

func setProgram(repo *gitstore.Repo, program string) error {
	if repo.Config(programSetting) == filepath.ToSlash(program) {
		return nil
	}
	return repo.SetConfig(programSetting, filepath.ToSlash(program))
}

// NotRunning returns the hooks for which git would not run goldset in this clone.
func NotRunning(repo *gitstore.Repo) (names []string, err error) {
	dir, err := repo.HooksDir()
	if err != nil {
		return nil, err
	}
	for _, name := range hooksOf(repo) {
		if !readHook(repo, dir, name).runsGoldset() {
			names = append(names, name)
		}
	}
	return names, nil
}

// install puts goldset's block at the top of a shell script, or in place of the one that is there.
func install(file, name string) (changed bool, err error) {
	script, err := shellScriptAt(file)
	if err != nil {
		return false, err
	}
	before, after := "", script
	if start, rest, found := strings.Cut(script, blockStart); found {
		before = start
		_, after, _ = strings.Cut(rest, blockEnd)
	} else if first, rest, _ := strings.Cut(script, "\n"); strings.HasPrefix(first, "#!") {
		before, after = first+"\n", rest
	}
	script = before + block(name) + after
	changed = script != textOf(file)
	if changed {
		err = files.Write(file, []byte(script))
	}
	return changed, errors.Join(err, os.Chmod(file, 0o755))
}

// shellScriptAt returns the shell script that is in file, or else a new one.
// Any other kind of hook is renamed, and the new script calls it.
func shellScriptAt(file string) (string, error) {
	const empty = "#!/bin/sh\n"
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return empty, nil
	} else if err != nil {
		return "", err
	}
	text := textOf(file)
	runByHusky := filepath.Base(filepath.Dir(file)) == ".husky" && !strings.HasPrefix(text, "#!")
	runByGit := info.Mode().IsRegular() && isExecutable(info) && isShell(text)
	if strings.Contains(text, blockStart) || runByHusky || runByGit {
		return text, nil
	}
	if _, err := os.Lstat(file + keptSuffix); err == nil {
		return "", errors.New(file + keptSuffix + " is in the way; remove it if it is no longer needed")
	}
	callKept := `if [ -x "$0` + keptSuffix + `" ]; then exec "$0` + keptSuffix + `" "$@"; fi` + "\n"
	return empty + callKept, os.Rename(file, file+keptSuffix)
}

func isExecutable(info fs.FileInfo) bool { return info.Mode()&0o100 != 0 || runtime.GOOS == "windows" }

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
