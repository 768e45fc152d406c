package traffic

import (
	"os"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

// rewriteInbox stores the redacted candidates. One whose conversation changed
// moves to its new id, since the old one is a hash of the text that is now hidden.
func (p *pass) rewriteInbox(items, clean []*workspace.Item) error {
	inbox := map[string]*workspace.Item{}
	for i, item := range items {
		if item.InInbox {
			inbox[item.ID] = clean[i]
		}
	}
	for i, item := range items {
		if !item.InInbox || clean[i] == item {
			continue
		}
		p.Candidates++
		c, id := *inbox[item.ID].Case, currentID(clean[i].Case)
		twin, decided := inbox[id], p.cases[id] || p.rejected[id] || p.aliases[id] != ""
		var err error
		switch {
		case id == currentID(item.Case) || (decided || twin != nil) && len(c.Assertions) > 0: // a person's work is never merged away
			err = p.store(inbox, inbox[item.ID], &c)
		case decided:
			p.Renamed[item.ID] = id
		case twin != nil:
			merged := *twin.Case
			merged.Source = merged.Source.Merged(c.Source)
			p.Renamed[item.ID], err = id, p.store(inbox, twin, &merged)
		default:
			c.ID = id
			p.Renamed[item.ID], err = id, p.store(inbox, inbox[item.ID], &c)
		}
		if err == nil && p.Renamed[item.ID] != "" {
			delete(inbox, item.ID)
			err = os.Remove(p.Workspace.Repo.File(item.Path))
		}
		if err != nil {
			return err
		}
	}
	return p.removeLeftovers()
}

// store writes c in the layout of an item's file.
func (p *pass) store(inbox map[string]*workspace.Item, item *workspace.Item, c *casefile.Case) error {
	path := item.Path
	if c.ID != item.ID {
		path = p.Workspace.InboxPath(c.ID)
	}
	data, err := casefile.Rewrite(path, item.Data, c)
	if err != nil {
		return err
	}
	if inbox[c.ID], err = p.Workspace.ParseItem(path, data); err != nil {
		return err
	}
	return files.Write(p.Workspace.Repo.File(path), data)
}

// removeLeftovers deletes the inbox files of cases that have since arrived in
// cases/. No command shows them, so they would keep their old text unnoticed.
func (p *pass) removeLeftovers() error {
	for id := range p.cases {
		if err := files.Remove(p.Workspace.Repo.File(p.Workspace.InboxPath(id))); err != nil {
			return err
		}
	}
	return nil
}
