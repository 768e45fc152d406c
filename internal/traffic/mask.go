package traffic

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/report"
)

// Mask redacts the files of the given cases and scenarios in place. If value is not
// empty, it is hidden in every file and from now on. Nothing is committed.
func (s *Store) Mask(value string, ids ...string) (report.Masked, error) {
	if value == "" && len(ids) == 0 {
		return report.Masked{}, errors.New("nothing to mask: give a case or a value")
	}
	unlock, err := s.Lock()
	if err != nil {
		return report.Masked{}, err
	}
	defer unlock()
	items, err := s.Workspace.Lookup(ids...)
	if err != nil {
		return report.Masked{}, err
	}
	mask := func(p *redact.Private) error {
		if value == "" {
			return nil
		}
		return p.Mask(value)
	}
	// The cases' old ids are followed through the cache before their text changes.
	p, err := s.hide(mask, value)
	if err != nil {
		return report.Masked{}, err
	}
	for _, id := range slices.Sorted(maps.Keys(p.state.Exposed)) {
		given := slices.ContainsFunc(items, func(item *workspace.Item) bool { return item.ID == id })
		if value != "" && !given && holds(p.items[id], p.redactor.Masks) {
			items = append(items, p.items[id])
		}
	}
	masked := report.Masked{IDs: []string{}, Redacted: p.Redacted}
	for _, item := range items {
		if err := p.maskItem(item, &masked); err != nil {
			return report.Masked{}, err
		}
	}
	return masked, s.restage(items)
}

func (p *pass) maskItem(item *workspace.Item, masked *report.Masked) error {
	var err error
	if !item.InInbox { // the pass may have renamed its intent
		item, err = p.Workspace.ReadItem(item.Path)
	}
	if err != nil {
		return err
	}
	clean, err := Redacted(p.Workspace.Place, item, p.redactor)
	if err != nil || clean == item {
		return err
	}
	masked.IDs = append(masked.IDs, cmp.Or(p.Renamed[item.ID], item.ID))
	if item.InInbox {
		return nil // the pass has stored it
	}
	data := clean.Data
	if item.Tier.Confirmed() && clean.Digest != item.Digest {
		masked.Unconfirmed = append(masked.Unconfirmed, item.ID)
		data, err = casefile.SetTier(item.Path, data, casefile.Unconfirmed)
		if err != nil {
			return err
		}
	}
	return files.Write(p.Workspace.Repo.File(item.Path), data)
}

// restage keeps the next commit from taking the text that the files had before.
func (s *Store) restage(items []*workspace.Item) error {
	if len(items) == 0 {
		return nil
	}
	staged, err := s.Workspace.Repo.Staged()
	if err != nil {
		return err
	}
	var paths []string
	for _, item := range items {
		if !item.InInbox && slices.ContainsFunc(staged, func(c gitstore.Change) bool { return c.Path == item.Path }) {
			paths = append(paths, item.Path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	return s.Workspace.Repo.StageFromHook(paths)
}

// Preview is what masking a value would change.
type Preview struct {
	Cases   []string // the ids of cases, scenarios and candidates
	Records int
	Masks   func(text string) bool // whether a text holds the value
}

// PreviewMask changes nothing.
func (s *Store) PreviewMask(value string) (Preview, error) {
	private := redact.Private{Key: []byte("used once")}
	if err := private.Mask(value); err != nil {
		return Preview{}, err
	}
	masks := new(redact.Redactor).WithPrivate(private).Masks
	items, err := s.Items()
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Masks: masks}
	for _, item := range items {
		if holds(item, masks) {
			preview.Cases = append(preview.Cases, item.ID)
		}
	}
	records, err := s.Records()
	if err != nil {
		return Preview{}, err
	}
	err = records.Records(func(_ int, r logs.Record) error {
		if r.Continues { // its history has been counted
			r.History, r.Continues = nil, false
		}
		logs.EditTexts([]logs.Record{r}, func(conversations [][]logs.Text) {
			if slices.ContainsFunc(conversations[0], func(text logs.Text) bool { return masks(*text.Value) }) {
				preview.Records++
			}
		})
		return nil
	})
	return preview, err
}
