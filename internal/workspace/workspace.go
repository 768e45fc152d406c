// Package workspace is the .goldset folder in a working tree: where it is, its
// settings, and the case and scenario files in it. It trusts nothing that it
// reads; the gate decides what is golden.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

// The names of a set's folder and of what it holds.
const (
	Folder     = ".goldset"
	ConfigFile = "config.yaml"
	Cases      = "cases"
	Scenarios  = "scenarios"
	Policies   = "policy"
	Receipts   = "receipts"
	Verdicts   = "verdicts"
	LockFile   = "holdout.lock"
	Rejections = "rejected"
	Inbox      = "inbox"
	Cache      = "cache"
)

// ErrNotFound means that there is no set here or above.
var ErrNotFound = errors.New("no goldset workspace")

// Place locates a set in a repository, which may be bare.
type Place struct {
	Repo *gitstore.Repo
	Dir  string // the set's folder, from the top of the repository
	Pin  string // the hash of a policy that the user vouches for; "" leaves it to GOLDSET_PIN
}

// MovedTo returns the place of the same set in another folder.
func (p Place) MovedTo(dir string) Place {
	p.Dir = dir
	return p
}

// Path returns the path of something in the set, from the top of the repository.
func (p Place) Path(names ...string) string { return path.Join(append([]string{p.Dir}, names...)...) }

// File returns where something in the set lies on disk.
func (p Place) File(names ...string) string { return p.Repo.File(p.Path(names...)) }

// Section returns the file or folder directly in the set that holds a path, or "".
func (p Place) Section(path string) string {
	rest, inside := strings.CutPrefix(path, p.Dir+"/")
	if !inside {
		return ""
	}
	section, _, _ := strings.Cut(rest, "/")
	return section
}

// IsPrivate reports whether a path lies in the inbox or the cache, whose logged text must not be committed.
func (p Place) IsPrivate(path string) bool {
	section := p.Section(path)
	return section == Inbox || section == Cache
}

// Workspace is a set in a working tree.
type Workspace struct {
	Place
	Config Config

	shown sync.Map // see [Workspace.MarkShown]
}

// Open opens the set that dir holds or is; with upward, the nearest one from
// there to the top of the repository. git runs with env added to the environment.
// If only the settings are at fault, it returns the set along with the error.
func Open(dir string, upward bool, env ...string) (*Workspace, error) {
	missing := hint.With(fmt.Errorf("%w in %s", ErrNotFound, absolute(dir)),
		"run `goldset init`, or `goldset start LOG` for the whole first run")
	there, absent := nearestFolder(dir)
	repo, err := gitstore.Open(there, env...)
	if errors.Is(err, gitstore.ErrNoRepository) {
		return nil, missing
	} else if err != nil {
		return nil, err
	}
	for _, folder := range foldersToTry(path.Join(".", repo.Prefix, absent), upward && absent == "") {
		place := Place{Repo: repo, Dir: folder}
		data, err := place.readYAML(place.Path(ConfigFile))
		if err == nil {
			return With(place, data)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		// A sparse checkout may leave the set out of the working tree, and dir with it.
		if w, err := At(place, "HEAD"); !errors.Is(err, ErrNotFound) {
			return w, err
		}
	}
	return nil, missing
}

// foldersToTry returns where the set of a folder may lie, nearest first.
func foldersToTry(dir string, upward bool) (folders []string) {
	for ; ; dir = path.Dir(dir) {
		if strings.HasPrefix(path.Base(dir), Folder) {
			folders = append(folders, dir)
		}
		folders = append(folders, path.Join(dir, Folder))
		if dir == "." || !upward {
			return folders
		}
	}
}

// Create returns the place for a new set in dir, and makes the folder and a repository if need be.
func Create(dir string, env ...string) (Place, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Place{}, err
	}
	repo, err := gitstore.Open(dir, env...)
	if errors.Is(err, gitstore.ErrNoRepository) {
		repo, err = gitstore.Init(dir, env...)
	}
	if err != nil {
		return Place{}, err
	}
	if repo.Bare {
		return Place{}, errors.New("a set needs a working tree, and this repository has none here")
	}
	return Place{Repo: repo, Dir: path.Join(repo.Prefix, Folder)}, nil
}

// nearestFolder splits dir into the part that exists and the rest, with slashes.
func nearestFolder(dir string) (there, absent string) {
	for there = dir; there != filepath.Dir(there); there = filepath.Dir(there) {
		if _, err := os.Stat(there); err == nil {
			break
		}
		there = filepath.Clean(there)
		absent = path.Join(filepath.Base(there), absent)
	}
	return there, absent
}

func absolute(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		return abs
	}
	return dir
}

// At opens a set with the settings that it has in a commit.
func At(place Place, commit string) (*Workspace, error) {
	entries, _ := place.Repo.Tree(commit, place.Path(ConfigFile)) // fails when there is no commit yet
	if len(entries) == 0 {
		return nil, ErrNotFound
	}
	contents, err := place.Repo.Read(entries)
	if err != nil {
		return nil, err
	}
	return With(place, contents[0])
}

// With opens a set with the settings in data.
func With(place Place, data []byte) (*Workspace, error) {
	config, err := ParseConfig(place.Path(ConfigFile), data)
	return &Workspace{Place: place, Config: config}, err
}

// Private makes the Inbox or the Cache folder and returns where it lies. The
// folder ignores itself, so that nothing in it can be committed by accident,
// whatever becomes of the set's own .gitignore.
func (w *Workspace) Private(folder string) (string, error) {
	ignore := w.File(folder, ".gitignore")
	if _, err := os.Stat(ignore); err == nil {
		return w.File(folder), nil
	}
	return w.File(folder), files.Write(ignore, []byte("*\n"))
}

// Lock waits until no other process is changing the cache or filling the inbox.
// It must not be taken twice.
func (w *Workspace) Lock() (unlock func(), err error) {
	dir, err := w.Private(Cache)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "workspace.flock"))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// List returns the paths of the files at or below the named parts of the set, in order.
func (p Place) List(sections ...string) ([]string, error) {
	var paths []string
	for _, section := range sections {
		root := p.File(section)
		err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				paths = append(paths, p.Path(section)+filepath.ToSlash(file[len(root):]))
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}
