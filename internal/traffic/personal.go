package traffic

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// PersonalData returns where an item's file holds something that redaction
// would hide, or nil. The error names the kind and never the value.
func PersonalData(i *workspace.Item, redactor *redact.Redactor) *yamlfile.Error {
	_, passages := passagesOf(i)
	all := redactor.FindAll(fieldsOf(passages))
	if err := redactor.Err(); err != nil {
		return &yamlfile.Error{Path: i.Path, Line: 1, Cause: err.Error()}
	}
	for n, found := range all {
		if len(found) > 0 {
			kind := strings.ToLower(strings.ReplaceAll(string(found[0].Kind), "_", " "))
			return &yamlfile.Error{Path: i.Path, Line: passages[n].line, Cause: fmt.Sprintf("the %s holds personal data (%s)", i.Noun(), kind)}
		}
	}
	return nil
}

// Redacted returns the item with all that [PersonalData] would find hidden,
// or the item itself if there is nothing. Its id, tier and comments stay, and
// nothing is written.
func Redacted(p workspace.Place, item *workspace.Item, redactor *redact.Redactor) (*workspace.Item, error) {
	doc, passages := passagesOf(item)
	redactor.Together(fieldsOf(passages)...)
	if err := redactor.Err(); err != nil {
		return nil, err
	}
	if passages = slices.DeleteFunc(passages, func(p passage) bool { return p.text == p.was }); len(passages) == 0 {
		return item, nil
	}
	var keys []string
	for _, passage := range passages {
		if passage.node != nil {
			keys = append(keys, passage.topKey)
			if err := passage.store(); err != nil {
				return nil, err
			}
		}
	}
	data, err := rewritten(item, doc, keys)
	if err != nil {
		return nil, err
	}
	for _, passage := range passages {
		if passage.node == nil {
			data = bytes.ReplaceAll(data, []byte(passage.was), []byte(passage.text))
		}
	}
	return p.ParseItem(item.Path, data)
}

// rewritten returns an item's file with the given top-level keys as they are in doc.
func rewritten(item *workspace.Item, doc *yamlfile.Doc, keys []string) ([]byte, error) {
	data := item.Data
	for key, node := range doc.Fields(doc.Root) {
		if !slices.Contains(keys, key) {
			continue
		}
		value := yamlfile.FlowJSON(string(doc.JSON(node)))
		if yamlfile.IsList(node) {
			entries := make([]string, len(node.Content))
			for n, entry := range node.Content {
				entries[n] = yamlfile.FlowJSON(string(doc.JSON(entry)))
			}
			value = yamlfile.BlockList(entries)
		}
		var err error
		if data, err = yamlfile.Set(item.Path, data, key, value); err != nil {
			return nil, err
		}
	}
	if item.Case == nil {
		return data, nil
	}
	// A case has a layout of its own, which also keeps the comments among its assertions.
	c, err := casefile.Parse(item.Path, data)
	if err != nil {
		return nil, err
	}
	return casefile.Rewrite(item.Path, item.Data, c)
}
