package yamlfile

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"
)

// maxJSONDepth is how deep JSON is followed. No format here nests so far.
const maxJSONDepth = 16

// ParseData is [Parse] for a file that a program may have written. JSON is read
// as JSON: YAML is slower at it, and refuses the escapes that spell an emoji.
func ParseData(path string, data []byte) (*Doc, error) {
	r := newJSONReader(path, data)
	if r == nil {
		return Parse(path, data)
	}
	r.doc.Root = r.node(gjson.Parse(r.text), 0)
	return r.doc, r.doc.Err()
}

// ReadFields calls read with each top-level key and value of a file that
// [ParseData] would read, and returns the first fault. It holds the nodes of one
// JSON value at a time. shape is the cause to give if the file is no mapping.
func ReadFields(path string, data []byte, shape string, read func(doc *Doc, key string, value *Node)) error {
	if r := newJSONReader(path, data); r != nil && gjson.Parse(r.text).IsObject() {
		lines := map[string]int{}
		for key, value := range gjson.Parse(r.text).ForEach {
			r.doc.noteKey(r.node(key, 1), lines)
			read(r.doc, key.Str, r.node(value, 1))
		}
		return r.doc.Err()
	}
	doc, err := ParseData(path, data)
	if err != nil {
		return err
	}
	if IsList(doc.Root) || IsText(doc.Root) {
		doc.Fail(doc.Root, "%s", shape)
	}
	for key, value := range doc.Fields(doc.Root) {
		read(doc, key, value)
	}
	return doc.Err()
}

type jsonReader struct {
	doc      *Doc
	text     string
	at, line int
}

// newJSONReader returns nil for anything but JSON within the limits.
func newJSONReader(path string, data []byte) *jsonReader {
	if checkSize(path, data, MaxSize) != nil || !json.Valid(data) || !utf8.Valid(data) {
		return nil
	}
	return &jsonReader{text: string(data), line: 1, doc: &Doc{Path: path}}
}

func (r *jsonReader) node(v gjson.Result, depth int) *Node {
	if v.Index > r.at {
		r.at, r.line = v.Index, r.line+strings.Count(r.text[r.at:v.Index], "\n")
	}
	n := &Node{Kind: yaml.ScalarNode, Line: r.line}
	switch {
	case v.Type == gjson.String:
		n.Value, n.Tag, n.Style = v.Str, "!!str", yaml.DoubleQuotedStyle
	case v.Type != gjson.JSON:
		n.Value = strings.TrimSpace(v.Raw)
	case depth == maxJSONDepth:
		r.doc.Fail(n, "values nest deeper than the limit of %d", maxJSONDepth)
	case v.IsArray():
		n.Kind = yaml.SequenceNode
		for _, item := range v.ForEach {
			n.Content = append(n.Content, r.node(item, depth+1))
		}
	default:
		n.Kind, n.Content = yaml.MappingNode, make([]*Node, 0, 8)
		for key, value := range v.ForEach {
			n.Content = append(n.Content, r.node(key, depth+1), r.node(value, depth+1))
		}
	}
	return n
}
