package goldset

import (
	"cmp"
	"errors"
	"slices"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Masked says what [Set.Mask] changed.
type Masked struct {
	IDs         []string `json:"ids"`                   // of the given cases and scenarios, those that changed
	Unconfirmed []string `json:"unconfirmed,omitempty"` // of those, the ones that must be confirmed again
	Elsewhere   []string `json:"elsewhere,omitempty"`   // other cases outside the inbox that hold the value
	traffic.Result
}

// Mask redacts the files of cases and scenarios in place, comments and assertions
// too. One that was staged is staged again, and nothing is committed.
//
// If value is not empty, it is hidden as well: in those files, and throughout the
// cache, the inbox and the drafts. It is written nowhere, so logs that are
// ingested later are not searched for it.
func (s *Set) Mask(value string, ids ...string) (Masked, error) {
	if value == "" && len(ids) == 0 {
		return Masked{}, errors.New("nothing to mask: give a case or a value")
	}
	redactor, err := traffic.Redactor(s.ws)
	if err == nil && value != "" {
		redactor, err = redactor.Masking(value)
	}
	if err != nil {
		return Masked{}, err
	}
	unlock, err := s.lock()
	if err != nil {
		return Masked{}, err
	}
	defer unlock()
	items, err := s.ws.Lookup(ids...)
	if err != nil {
		return Masked{}, err
	}
	// The cases' old ids are followed through the cache before their text changes.
	masked := Masked{IDs: []string{}}
	if masked.Result, err = s.scrub(redactor, value != ""); err != nil {
		return Masked{}, err
	}
	for _, item := range masked.Exposed {
		if !slices.ContainsFunc(items, func(given *workspace.Item) bool { return given.ID == item.ID }) && value != "" {
			masked.Elsewhere = append(masked.Elsewhere, item.ID)
		}
	}
	for _, item := range items {
		if err := s.maskItem(item, redactor, &masked); err != nil {
			return Masked{}, err
		}
	}
	return masked, s.restage(items)
}

func (s *Set) maskItem(item *workspace.Item, redactor *redact.Redactor, masked *Masked) error {
	clean, err := traffic.Redacted(s.ws.Place, item, redactor)
	if err != nil || clean == item {
		return err
	}
	if masked.IDs = append(masked.IDs, cmp.Or(masked.Renamed[item.ID], item.ID)); item.InInbox {
		return nil // the scrub has stored it
	}
	data := clean.Data
	if item.Tier.Confirmed() && clean.Digest != item.Digest {
		masked.Unconfirmed = append(masked.Unconfirmed, item.ID)
		if data, err = casefile.SetTier(item.Path, data, casefile.Unconfirmed); err != nil {
			return err
		}
	}
	return files.Write(s.ws.Repo.File(item.Path), data)
}

// restage keeps the next commit from taking the text that the files had before.
func (s *Set) restage(items []*workspace.Item) error {
	if len(items) == 0 {
		return nil
	}
	staged, err := s.ws.Repo.Staged()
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
	return s.ws.Repo.StageFromHook(paths)
}
