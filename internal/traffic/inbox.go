package traffic

import (
	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

// inbox is the candidates by id, as they are on disk or about to be.
type inbox map[string]*workspace.Item

// rewriteInbox stores the redacted candidates, and deletes the forgotten ones.
func (p *pass) rewriteInbox() error {
	items := p.sorted(true)
	clean, err := p.redactItems(items)
	if err != nil {
		return err
	}
	if err := p.state.write(p.Workspace); err != nil {
		return err
	}
	current := inbox{}
	for i, item := range items {
		if !p.state.Erased[item.ID] {
			current[item.ID] = clean[i]
		}
	}
	for i, item := range items {
		if p.state.Erased[item.ID] {
			p.erasedCandidates++
			err = p.removeCandidate(item.Path)
		} else if clean[i] != item {
			p.Candidates++
			err = p.replaceCandidate(current, item)
		}
		if err != nil {
			return err
		}
	}
	return p.removeLeftovers()
}

// replaceCandidate stores a candidate whose text has changed. If its question has,
// it moves to its new id, since the old one is a hash of the text that is now hidden.
func (p *pass) replaceCandidate(current inbox, old *workspace.Item) error {
	item := current[old.ID]
	c := *item.Case
	id := c.DerivedID()
	twin := current[id]
	decided := p.isCase(id) || p.rejected[id] || p.aliases[id] != ""
	workedOn := len(c.Assertions)+len(c.Examples) > 0 // a person's work is never merged away
	var err error
	switch {
	case id == old.Case.DerivedID() || id == old.ID || workedOn && (decided || twin != nil):
		return p.storeCandidate(current, item, &c)
	case decided:
	case twin != nil:
		merged := *twin.Case
		merged.Source = merged.Source.Merged(c.Source)
		err = p.storeCandidate(current, twin, &merged)
	default:
		c.ID = id
		err = p.storeCandidate(current, item, &c)
	}
	if err != nil {
		return err
	}
	p.Renamed[old.ID] = id
	delete(current, old.ID)
	return p.removeCandidate(old.Path)
}

// storeCandidate writes c in the layout of an item's file.
func (p *pass) storeCandidate(current inbox, item *workspace.Item, c *casefile.Case) error {
	path := item.Path
	if c.ID != item.ID {
		path = p.Workspace.InboxPath(c.ID)
	}
	data, err := casefile.Rewrite(path, item.Data, c)
	if err != nil {
		return err
	}
	current[c.ID], err = p.Workspace.ParseItem(path, data)
	if err != nil {
		return err
	}
	return files.Write(p.Workspace.Repo.File(path), data)
}

func (p *pass) removeCandidate(path string) error { return files.Remove(p.Workspace.Repo.File(path)) }

// removeLeftovers deletes the inbox files of cases that have since arrived in
// cases/. No command shows them, so they would keep their old text unnoticed.
func (p *pass) removeLeftovers() error {
	for _, item := range p.sorted(false) {
		if err := p.removeCandidate(p.Workspace.InboxPath(item.ID)); err != nil {
			return err
		}
	}
	return nil
}
