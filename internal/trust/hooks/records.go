package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// concerning leaves out the receipts and verdicts that have no bearing on a
// small change, since reading and verifying them is what would take time.
func concerning(
	place workspace.Place, entries []gitstore.Entry, changes []gitstore.Change, items []*workspace.Item,
) ([]gitstore.Entry, error) {
	const small = 50
	if len(changes)+len(items) > small {
		return entries, nil
	}
	named, err := idsByReceipt(place, entries)
	changed := pathsOf(changes)
	return slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool {
		section := place.Section(e.Path)
		if section != workspace.Receipts && section != workspace.Verdicts || slices.Contains(changed, e.Path) {
			return false
		}
		isNamed := func(item *workspace.Item) bool { return strings.Contains(named[e.Blob], item.ID) }
		return !slices.ContainsFunc(items, isNamed)
	}), err
}

// idsByReceipt returns the ids that each receipt's blob names. A blob never
// changes, so the answer is kept in git's folder. Only this hook relies on it;
// the gate always reads every receipt.
func idsByReceipt(place workspace.Place, entries []gitstore.Entry) (map[string]string, error) {
	memo := filepath.Join(place.Repo.CommonDir, "goldset-receipt-ids")
	data, _ := os.ReadFile(memo) // without it, every receipt is read
	named := make(map[string]string, len(entries))
	for line := range strings.Lines(string(data)) {
		blob, ids, _ := strings.Cut(line, " ")
		named[blob] = ids
	}
	unread := slices.DeleteFunc(slices.Clone(entries), func(e gitstore.Entry) bool {
		return named[e.Blob] != "" || place.Section(e.Path) != workspace.Receipts
	})
	err := place.Repo.Stream(unread, func(i int, receipt []byte) {
		named[unread[i].Blob] = strings.Join(gate.NamedIn(receipt), " ") + "\n"
		data = append(data, unread[i].Blob+" "+named[unread[i].Blob]...)
	})
	if err == nil && len(unread) > 0 {
		_ = files.Write(memo, data) // a failure costs only time
	}
	return named, err
}

// namedByNewReceipts returns the staged items, other than those in have, that
// an added receipt speaks of. A merge that keeps one side's file still brings
// in the other side's revocation or rival confirmation.
func namedByNewReceipts(
	place workspace.Place, changes []gitstore.Change, have []*workspace.Item,
) ([]*workspace.Item, error) {
	var added []gitstore.Entry
	for _, c := range changes {
		if c.Old == "" && c.New != "" && place.Section(c.Path) == workspace.Receipts {
			added = append(added, gitstore.Entry{Path: c.Path, Blob: c.New})
		}
	}
	wanted := map[string]bool{}
	err := place.Repo.Stream(added, func(_ int, receipt []byte) {
		for _, id := range gate.NamedIn(receipt) {
			wanted[id] = true
		}
	})
	for _, item := range have {
		delete(wanted, item.ID)
	}
	if err != nil || len(wanted) == 0 {
		return nil, err
	}
	entries, err := place.Repo.Index(place.Path(workspace.Cases), place.Path(workspace.Scenarios))
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e gitstore.Entry) bool { return !wanted[workspace.IDInName(e.Path)] })
	items, _, err := gate.ReadItems(place, entries)
	return items, err
}
