package workspace

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/parallel"
	"goldset/internal/base/yamlfile"
)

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
	read, errs, err := w.ReadEach(known, Cases, Scenarios, Inbox)
	if err != nil {
		return nil, nil, err
	}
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

// ReadEach returns, for each item's file in some folders of the working tree, either the item or an error.
func (p Place) ReadEach(known []*Item, folders ...string) ([]*Item, []error, error) {
	paths, err := p.List(folders...)
	paths = slices.DeleteFunc(paths, func(path string) bool { return !p.IsItem(path) })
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
	return items, errs, err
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
