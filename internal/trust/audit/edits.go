package audit

import (
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
	"goldset/report"
)

// Edits sums up, word by word, how items of the working tree differ from what was signed for them, so that
// a change of policy across many contracts can be read once and confirmed once. Head is the gate's finding on HEAD.
func Edits(head *gate.Report, view *holdout.View, items []*workspace.Item) (*report.Edits, error) {
	items = slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return !head.Trust.Edited(item) })
	signed, err := signedTexts(head, items)
	if err != nil {
		return nil, err
	}
	sum := &report.Edits{IDs: workspace.IDs(items), Digests: workspace.Digests(items), Changes: []report.WordChange{}}
	places := map[[2]string]int{}
	for _, item := range items {
		if view.Hides(item) {
			sum.Hidden++
			continue
		}
		for _, change := range wordChanges(signed[item.ID], item.SignedText()) {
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

// signedTexts returns, by id, the newest committed version of each item that is backed.
// If history has none, all of the new one will be shown.
func signedTexts(head *gate.Report, items []*workspace.Item) (map[string]string, error) {
	signed, older := map[string]string{}, map[string]bool{}
	for _, item := range items {
		if committed := head.Item(item.ID); committed != nil && head.IsGolden(committed) {
			signed[item.ID] = committed.SignedText()
		} else {
			older[item.Path] = true
		}
	}
	if len(older) == 0 {
		return signed, nil
	}
	place := head.Place
	changes, err := place.Repo.Changes([]string{head.Commit}, place.ItemFolders()...)
	if err != nil {
		return nil, err
	}
	changes = slices.DeleteFunc(changes, func(c gitstore.Change) bool { return !older[c.Path] })
	versions, _, err := gate.ReadItems(place, gitstore.NewFiles(changes))
	for _, version := range versions {
		if backing, _ := head.Trust.Backing(version); backing != nil {
			signed[version.ID] = version.SignedText()
		}
	}
	return signed, err
}

// wordChanges returns each run of words that differs, with the rest of its line.
func wordChanges(before, after string) (changes []report.WordChange) {
	var change report.WordChange
	for _, span := range Words(before+"\n", after+"\n") {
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
