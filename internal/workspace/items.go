package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/base/yamlfile"
)

// ErrUnknownID means that no case or scenario has an id.
var ErrUnknownID = errors.New("no such case")

// minPrefix is the shortest start of an id that may stand for it.
const minPrefix = 4

// Items reads the working tree's cases, scenarios and inbox, in that order. An
// inbox file whose case has already moved to cases/ is left out. Where a file has
// the path and the bytes of a known item, such as a commit's, that item is returned unparsed.
func (w *Workspace) Items(known ...*Item) ([]*Item, error) {
	items, broken, err := w.ReadableItems(known...)
	if len(broken) > 0 {
		return nil, broken[0]
	}
	return items, err
}

// ReadableItems is [Workspace.Items], except that it passes over a broken file and returns its error.
func (w *Workspace) ReadableItems(known ...*Item) (items []*Item, broken []error, err error) {
	paths, err := w.List(Cases, Scenarios, Inbox)
	if err != nil {
		return nil, nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !w.IsItem(path) })
	read, errs := w.readEach(paths, known)
	byID := make(map[string]*Item, len(read))
	for i, item := range read {
		switch {
		case errs[i] != nil:
			broken = append(broken, errs[i])
		case byID[item.ID] == nil:
			byID[item.ID] = item
			items = append(items, item)
		case !item.InInbox:
			cause := "the id is also that of " + byID[item.ID].Path
			broken = append(broken, &yamlfile.Error{Path: item.Path, Line: item.Line("id"), Cause: cause})
		}
	}
	return items, broken, nil
}

func (p Place) readEach(paths []string, known []*Item) ([]*Item, []error) {
	byPath := make(map[string]*Item, len(known))
	for _, item := range known {
		byPath[item.Path] = item
	}
	items, errs := make([]*Item, len(paths)), make([]error, len(paths))
	parallel.For(len(paths), func(i int) {
		data, err := p.readYAML(paths[i])
		switch same := byPath[paths[i]]; {
		case err != nil:
			errs[i] = err
		case same != nil && bytes.Equal(same.Data, data):
			items[i] = same
		default:
			items[i], errs[i] = p.ParseItem(paths[i], data)
		}
	})
	return items, errs
}

// ReadItem reads one file of the working tree.
func (p Place) ReadItem(path string) (*Item, error) {
	data, err := p.readYAML(path)
	if err != nil {
		return nil, err
	}
	return p.ParseItem(path, data)
}

// readYAML returns a file's bytes as they are, and refuses a huge one unread.
func (p Place) readYAML(path string) ([]byte, error) {
	file := p.Repo.File(path)
	if info, err := os.Stat(file); err == nil && info.Size() > yamlfile.MaxSize {
		cause := fmt.Sprintf("%v of %d MiB", files.ErrTooLarge, yamlfile.MaxSize>>20)
		return nil, &yamlfile.Error{Path: path, Line: 1, Cause: cause}
	}
	return os.ReadFile(file)
}

// SameLines reports whether two files differ in their line ends at most, as git's autocrlf has them do.
func SameLines(a, b []byte) bool {
	unix := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(unix(a), unix(b))
}

// Lookup reads the working tree's items that have these ids, or the only ids
// that start so. It reads no other file if each lies where its id says.
func (w *Workspace) Lookup(ids ...string) ([]*Item, error) {
	return w.LookupOr(ids, func(string) bool { return false })
}

// LookupOr is [Workspace.Lookup], except that a full id which has no file, and
// which known accepts, gets an item with no data.
func (w *Workspace) LookupOr(ids []string, known func(id string) bool) ([]*Item, error) {
	var broken []error
	all := sync.OnceValues(func() (items []*Item, err error) {
		items, broken, err = w.ReadableItems()
		return items, err
	})
	search := func(id string) (*Item, error) {
		items, err := all()
		if err != nil {
			return nil, err
		}
		item, err := Pick(items, id)
		switch unknown := errors.Is(err, ErrUnknownID); {
		case unknown && len(broken) > 0: // it may be that one
			return nil, broken[0]
		case unknown && known(id):
			return CaseItem(w.CasePath(id), &casefile.Case{ID: id}), nil
		}
		return item, err
	}
	var found []*Item
	seen := map[string]bool{}
	for _, id := range ids {
		item, err := w.atUsualPath(id)
		if item == nil && err == nil {
			item, err = search(id)
		}
		if err != nil {
			return nil, err
		}
		if !seen[item.ID] {
			seen[item.ID] = true
			found = append(found, item)
		}
	}
	return found, nil
}

func (w *Workspace) atUsualPath(id string) (*Item, error) {
	if err := casefile.CheckID(id); err != nil {
		return nil, fmt.Errorf("%w: %q: %w", ErrUnknownID, id, err)
	}
	for _, path := range []string{w.CasePath(id), w.Path(Scenarios, id+".yaml"), w.InboxPath(id)} {
		item, err := w.ReadItem(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || item.ID == id:
			return item, err
		}
	}
	return nil, nil
}

// Pick returns the item with this id, or the only one whose id starts so.
func Pick(items []*Item, id string) (*Item, error) {
	var matches []*Item
	for _, item := range items {
		if item.ID == id {
			return item, nil
		}
		if len(id) >= minPrefix && strings.HasPrefix(item.ID, id) {
			matches = append(matches, item)
		}
	}
	switch len(matches) {
	case 0:
		return nil, hint.With(fmt.Errorf("%w: %s", ErrUnknownID, id), "`goldset list` shows the ids")
	case 1:
		return matches[0], nil
	}
	return nil, fmt.Errorf("%s could be %s or %s", id, matches[0].ID, matches[1].ID)
}

// InboxPath returns where a mined candidate waits.
func (w *Workspace) InboxPath(id string) string { return w.Path(Inbox, id+".yaml") }

// AddToInbox writes mined candidates, and replaces none that is there.
func (w *Workspace) AddToInbox(cases []casefile.Case) error {
	if _, err := w.Private(Inbox); err != nil {
		return err
	}
	errs := make([]error, len(cases))
	parallel.For(len(cases), func(i int) {
		file := w.Repo.File(w.InboxPath(cases[i].ID))
		if _, err := os.Stat(file); err != nil {
			errs[i] = files.Write(file, casefile.Marshal(&cases[i]))
		}
	})
	return errors.Join(errs...)
}

// Save edits an item's file so that it holds c, keeping its comments, and returns the new item.
func (w *Workspace) Save(item *Item, c *casefile.Case) (*Item, error) {
	data, err := casefile.Rewrite(item.Path, item.Data, c)
	if err != nil {
		return nil, err
	}
	if err := files.Write(w.Repo.File(item.Path), data); err != nil {
		return nil, err
	}
	return w.ParseItem(item.Path, data)
}

// RejectionPath returns the file that marks an id as rejected. It holds no
// text, and there is one for each id so that branches never conflict.
func (w *Workspace) RejectionPath(id string) string { return w.Path(Rejections, shard(id), id) }

// Rejected returns the ids that must not be mined again.
func (w *Workspace) Rejected() (map[string]bool, error) {
	paths, err := w.List(Rejections)
	rejected := make(map[string]bool, len(paths))
	for _, marker := range paths {
		rejected[path.Base(marker)] = true
	}
	return rejected, err
}

// Existing returns the path of the file that goldset wrote for a case id, or "".
func (w *Workspace) Existing(id string) string {
	for _, path := range []string{w.CasePath(id), w.InboxPath(id)} {
		if _, err := os.Stat(w.Repo.File(path)); err == nil {
			return path
		}
	}
	return ""
}
