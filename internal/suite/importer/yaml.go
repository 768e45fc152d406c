package importer

import (
	"encoding/json"
	"regexp"
	"sync"

	"gopkg.in/yaml.v3"

	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/tree"
)

// yamlRows visits each item of a YAML list, or else the whole document.
func yamlRows(path string, data []byte, visit func(line int, row *tree.Node) error) error {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return err
	}
	keepAsTyped(doc.Root)
	items := []*yaml.Node{doc.Root}
	if yamlfile.IsList(doc.Root) {
		items = doc.Root.Content
	}
	for _, item := range items {
		row, err := treeOf(item)
		if err != nil {
			return &yamlfile.Error{Path: path, Line: item.Line, Cause: err.Error()}
		}
		if err := visit(item.Line, row); err != nil {
			return err
		}
	}
	return nil
}

func treeOf(item *yaml.Node) (*tree.Node, error) {
	var value any
	if err := item.Decode(&value); err != nil { // it follows aliases, and refuses a file that would grow without bound
		return nil, err
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return tree.Parse(string(encoded))
}

// keepAsTyped makes text of the keys, and of the values that would come out changed, such as 007, 1.10 and dates.
func keepAsTyped(n *yaml.Node) {
	for i, child := range n.Content {
		keepAsTyped(child)
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		switch tag := child.ShortTag(); {
		case !yamlfile.IsText(child) || tag == "!!merge":
		case isKey, tag == "!!timestamp", (tag == "!!int" || tag == "!!float") && !exactNumber().MatchString(child.Value):
			child.Tag = "!!str"
		}
	}
}

var exactNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?(0|[1-9]\d{0,17})(\.\d{0,8}[1-9])?$`)
})
