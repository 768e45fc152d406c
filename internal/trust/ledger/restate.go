package ledger

import (
	"fmt"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
)

// restate writes an item with another tier or role.
func (t *transaction) restate(item *workspace.Item, tier casefile.Tier, role casefile.Role) error {
	data, err := restated(t.Workspace.Place, item, tier, role)
	if err == nil {
		t.place(item, data)
	}
	return err
}

// restated returns an item's file with another tier or role, and proves that its content stayed.
func restated(place workspace.Place, item *workspace.Item, tier casefile.Tier, role casefile.Role) ([]byte, error) {
	data := item.Data
	if tier == item.Tier && role == item.Role {
		return data, nil
	}
	var err error
	if tier != item.Tier {
		data, err = casefile.SetTier(item.Path, data, tier)
	}
	if err == nil && role != item.Role {
		data, err = setRole(item.Path, data, role)
	}
	if err != nil {
		return nil, err
	}
	after, err := place.ParseItem(item.Path, data)
	if err != nil || after.Digest != item.Digest || after.Tier != tier || after.Role != role {
		return nil, fmt.Errorf("%s: its layout cannot be edited safely; give each key its own line", item.Path)
	}
	return data, nil
}

// setRole puts a new set_role line between two keys that goldset never changes,
// in whatever order the file has them. git cannot merge changes to adjacent
// lines, and a parallel branch may revoke the case or rename its intent.
func setRole(path string, data []byte, role casefile.Role) ([]byte, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	stable := func(key string) bool { return key != "" && key != "trust_tier" && key != "intent" }
	var previous string
	for key := range doc.Fields(doc.Root) {
		if stable(previous) && stable(key) {
			break
		}
		previous = key
	}
	return yamlfile.Set(path, data, "set_role", string(role), previous)
}
