// Package edits finds the cases that have been edited since they were signed,
// and sums up the edits word by word, so that a change of policy across many
// contracts can be read once and confirmed once.
package edits

import (
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/trust/audit"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
	"goldset/report"
)

// Sum returns the edits among the working tree's items, given the gate's finding on HEAD.
func Sum(head *gate.Report, items []*workspace.Item) (*report.Edits, error) {
	items = slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return !Edited(head.Trust, item) })
	signed, err := signedVersions(head, items)
	if err != nil {
		return nil, err
	}
	view, err := holdout.Of(head)
	if err != nil {
		return nil, err
	}
	sum := &report.Edits{IDs: []string{}, Digests: map[string]string{}, Changes: []report.WordChange{}}
	places := map[[2]string]int{}
	for _, item := range items {
		sum.IDs = append(sum.IDs, item.ID)
		sum.Digests[item.ID] = item.Digest
		if view.Hides(item) {
			sum.Hidden++
			continue
		}
		for _, change := range wordChanges(signedText(signed[item.ID]), signedText(item)) {
			key := [2]string{change.Old, change.New}
			if _, known := places[key]; !known {
				places[key] = len(sum.Changes)
				sum.Changes = append(sum.Changes, change)
			}
			ids := &sum.Changes[places[key]].IDs
			*ids = slices.Compact(append(*ids, item.ID))
		}
	}
	// The odd one out is what a reviewer must not miss, so it comes last, next to the question.
	slices.SortStableFunc(sum.Changes, func(a, b report.WordChange) int { return len(b.IDs) - len(a.IDs) })
	return sum, nil
}

// Edited reports whether an item claims a confirmation that was made for other
// content. One that was revoked, or never confirmed, must be confirmed by name.
func Edited(trust *gate.Trust, item *workspace.Item) bool {
	if item.InInbox || !item.Tier.Confirmed() || trust.Revocation(item.ID) != nil {
		return false
	}
	backing, _ := trust.Backing(item)
	other := func(e *gate.Entry) bool { return !e.Revokes() && e.Digest != item.Digest }
	return backing == nil && slices.ContainsFunc(trust.Entries(item.ID), other)
}

// signedVersions returns, by id, the newest committed version of each item that is backed.
func signedVersions(head *gate.Report, items []*workspace.Item) (map[string]*workspace.Item, error) {
	signed, older := map[string]*workspace.Item{}, map[string]bool{}
	for _, item := range items {
		if committed := head.Item(item.ID); committed != nil && head.IsGolden(committed) {
			signed[item.ID] = committed
		} else {
			older[item.Path] = true
		}
	}
	if len(older) == 0 {
		return signed, nil
	}
	place := head.Place
	changes, err := place.Repo.Changes([]string{head.Commit}, place.Path(workspace.Cases), place.Path(workspace.Scenarios))
	if err != nil {
		return nil, err
	}
	var entries []gitstore.Entry
	for _, c := range changes {
		if older[c.Path] && c.New != "" {
			entries = append(entries, gitstore.Entry{Path: c.Path, Blob: c.New})
		}
	}
	versions, _, err := gate.ReadItems(place, entries)
	for _, version := range versions {
		if backing, _ := head.Trust.Backing(version); backing != nil {
			signed[version.ID] = version
		}
	}
	return signed, err
}

// signedText returns what a signature covers, as the item's file writes it. It
// is empty for a version that history lacks, so all of the new one is shown.
func signedText(item *workspace.Item) string {
	switch {
	case item == nil:
		return ""
	case item.Case == nil:
		return string(item.Marshal())
	}
	c := item.Case
	return string(casefile.Marshal(&casefile.Case{
		ID: c.ID, Input: c.Input, History: c.History, Context: c.Context, Vars: c.Vars,
		ToolResults: c.ToolResults, Assertions: c.Assertions,
	}))
}

// wordChanges returns each run of words that differs, with the rest of its line.
func wordChanges(before, after string) (changes []report.WordChange) {
	var change report.WordChange
	for _, span := range audit.Words(before+"\n", after+"\n") {
		switch span.Op {
		case "delete":
			change.Old += span.Text
		case "insert":
			change.New += span.Text
		default:
			if change.Old+change.New != "" {
				change.After, _, _ = strings.Cut(span.Text, "\n")
				changes = append(changes, change)
			}
			change = report.WordChange{Before: span.Text[strings.LastIndexByte(span.Text, '\n')+1:]}
		}
	}
	if change.Old+change.New != "" {
		changes = append(changes, change)
	}
	return changes
}
