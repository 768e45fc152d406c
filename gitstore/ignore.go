package gitstore

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset/internal/base/files"
)

// Ignore has this clone ignore files of its work tree, so that "git add -A"
// cannot commit them. It returns the paths that it had to add, and those that
// cannot be ignored because git tracks them already.
func (r *Repo) Ignore(names ...string) (added, tracked []string, err error) {
	var paths []string
	for _, name := range names {
		if path, inside := r.Relative(name); inside && path != "." && !strings.Contains(path, "\n") {
			paths = append(paths, path)
		}
	}
	for some := range slices.Chunk(literal(paths), 100) { // a command line has a limit
		args := []string{"ls-files", "-zt", "--cached", "--others", "--exclude-standard", "--"}
		listed, err := r.git(append(args, some...)...)
		if err != nil {
			return nil, nil, err
		}
		for _, line := range splitNull(listed) {
			if path := line[2:]; line[0] == '?' {
				added = append(added, path)
			} else {
				tracked = append(tracked, path)
			}
		}
	}
	if added == nil {
		return nil, tracked, nil
	}
	exclude, err := r.gitPath("info/exclude")
	if err != nil {
		return nil, nil, err
	}
	old, err := os.ReadFile(exclude)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	escape := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, ` `, `\ `)
	patterns := "\n/" + escape.Replace(strings.Join(added, "\n/")) + "\n"
	return added, tracked, files.Write(exclude, []byte(strings.TrimRight(string(old), "\n")+patterns))
}

// Relative returns a file's path from the top of the work tree, and whether it lies inside.
func (r *Repo) Relative(file string) (path string, inside bool) {
	file, err := filepath.Abs(file)
	if err != nil {
		return "", false
	}
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	path, err = filepath.Rel(r.Root, file)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}
