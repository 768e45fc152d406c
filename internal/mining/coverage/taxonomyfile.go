package coverage

import (
	"strings"
	"unicode"

	"goldset/internal/base/files"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/logs"
)

// An Entry is one intent that a product is meant to serve.
type Entry struct {
	Name        string
	Description string
	Examples    []string
}

// ReadTaxonomy reads a file. With no path, there is no taxonomy.
func ReadTaxonomy(path string) ([]Entry, error) {
	if path == "" {
		return nil, nil
	}
	data, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	return ParseTaxonomy(path, data)
}

// ParseTaxonomy reads a list of intents, which may stand under the key
// "intents". Each is a name, or has a name, a description and examples.
func ParseTaxonomy(path string, data []byte) ([]Entry, error) {
	doc, err := yamlfile.ParseData(path, data)
	if err != nil {
		return nil, err
	}
	list := doc.Root
	if !yamlfile.IsList(list) && !yamlfile.IsText(list) {
		for key, value := range doc.Fields(doc.Root, "intents", "name", "description", "version") {
			if key == "intents" {
				list = value
			}
		}
	}
	var entries []Entry
	seen := map[string]bool{}
	for _, node := range doc.List(list) {
		entry := parseEntry(doc, node)
		key := nameKey(entry.Name)
		if key == "" {
			doc.Fail(node, "an intent needs a name")
		} else if seen[key] {
			doc.Fail(node, "the intent %q is listed twice", entry.Name)
		}
		seen[key] = true
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		doc.Fail(list, "the taxonomy lists no intents")
	}
	return entries, doc.Err()
}

func parseEntry(doc *yamlfile.Doc, node *yamlfile.Node) (entry Entry) {
	if yamlfile.IsText(node) {
		return Entry{Name: doc.String(node)}
	}
	for key, value := range doc.Fields(node, "name", "description", "examples") {
		switch key {
		case "name":
			entry.Name = doc.String(value)
		case "description":
			entry.Description = doc.String(value)
		case "examples":
			entry.Examples = doc.Strings(value)
		}
	}
	return entry
}

// nameKey is the same for "cancel-order", "cancel_order" and "CancelOrder".
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// texts returns all that describes the entry, starting with its name as words.
func (e Entry) texts() []string {
	texts := []string{strings.Join(logs.NameWords(e.Name), " ")}
	if e.Description != "" {
		texts = append(texts, e.Description)
	}
	return append(texts, e.Examples...)
}
