package hooks

import (
	"slices"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// concerning leaves out the signed files that have no bearing on a change, since verifying them is what takes time.
func concerning(
	place workspace.Place, signed []gate.File, changes []gitstore.Change, items []*workspace.Item,
) []gate.File {
	changed, judged := map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		changed[c.Path] = true
	}
	for _, item := range items {
		judged[item.ID] = true
	}
	return slices.DeleteFunc(signed, func(file gate.File) bool {
		if changed[file.Path] || gate.IsPolicy(place, file.Path) || gate.HoldsLines(place, file.Path) {
			return false
		}
		return !slices.ContainsFunc(gate.NamedIn(file.Data), func(id string) bool { return judged[id] })
	})
}

// namedByNewReceipts returns the staged items, other than those in have, that
// an added receipt speaks of. A merge that keeps one side's file still brings
// in the other side's revocation or rival confirmation.
func namedByNewReceipts(
	place workspace.Place, signed []gate.File, changes []gitstore.Change, have []*workspace.Item,
) ([]*workspace.Item, error) {
	added, wanted := map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		added[c.Path] = c.Old == ""
	}
	for _, file := range signed {
		if added[file.Path] {
			for _, id := range gate.NamedIn(file.Data) {
				wanted[id] = true
			}
		}
	}
	for _, item := range have {
		delete(wanted, item.ID)
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	entries, err := place.Repo.Index(place.ItemFolders()...)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e gitstore.Entry) bool { return !wanted[workspace.IDInName(e.Path)] })
	items, _, err := gate.ReadItems(place, entries)
	return items, err
}
