package mining

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/catalog"
	"goldset/internal/traffic"
	"goldset/internal/workspace"
)

// Rename returns the files that give an intent another name. The caller holds the lock.
func (m Miner) Rename(old, name string) ([]catalog.File, error) {
	return m.decide(func(c *catalog.Catalog) error { return c.Rename(old, name) }, name, old)
}

// Merge returns the files that make one intent of several. The caller holds the lock.
func (m Miner) Merge(into string, names []string) ([]catalog.File, error) {
	return m.decide(func(c *catalog.Catalog) error { return c.Merge(into, names...) }, into, names...)
}

// decide edits the catalog so that one intent is called name, and returns the files that
// record it: the decision, and each case of that intent. old are the names that the person typed.
func (m Miner) decide(edit func(*catalog.Catalog) error, name string, old ...string) ([]catalog.File, error) {
	ws := m.Store.Workspace
	if err := traffic.CheckText(ws, "the name", name); err != nil {
		return nil, err
	}
	if err := catalog.Migrate(ws); err != nil {
		return nil, err
	}
	c, err := m.Catalog()
	if err != nil {
		return nil, err
	}
	if err := edit(c); err != nil {
		return nil, err
	}
	intent := c.Intents[c.Numbers()[name]]
	items, err := m.Store.Items()
	if err != nil {
		return nil, err
	}
	unaffected := func(item *workspace.Item) bool {
		return !item.IsCase() || !slices.Contains(intent.Formerly, item.Intent)
	}
	cases, err := renameCases(ws, slices.DeleteFunc(items, unaffected), name)
	if err != nil {
		return nil, err
	}
	if err := catalog.MarkShown(ws, append([]string{name}, old...)); err != nil {
		return nil, err
	}
	decision, err := catalog.Decide(ws, intent)
	return append(decision, cases...), err
}

// renameCases gives cases another intent. A file that differs from HEAD's holds
// someone's unfinished work, so it is changed but not committed.
func renameCases(ws *workspace.Workspace, items []*workspace.Item, name string) (changes []catalog.File, err error) {
	if len(items) == 0 {
		return nil, nil
	}
	found, err := catalog.Committed(ws.Place, "HEAD", workspace.Cases)
	if err != nil {
		return nil, err
	}
	committed := map[string][]byte{}
	for _, file := range found {
		committed[file.Path] = file.Data
	}
	for _, item := range items {
		data, err := casefile.Rewrite(item.Path, item.Data, withIntent(item.Case, name))
		if err != nil {
			return nil, err
		}
		local := !workspace.SameLines(committed[item.Path], item.Data)
		changes = append(changes, catalog.File{Path: item.Path, Data: data, Local: local})
	}
	return changes, nil
}

func withIntent(c *casefile.Case, name string) *casefile.Case {
	renamed := *c
	renamed.Intent = name
	return &renamed
}
