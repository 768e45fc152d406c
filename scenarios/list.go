package scenarios

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"goldset/internal/base/parallel"
	"goldset/internal/base/yamlfile"
)

// partSize is about how many bytes of a long list are parsed at a time. Parsed
// YAML takes thirty times the room of its text.
const partSize = 32 << 10

// part is whole items of a list, and the number of lines before them.
type part struct {
	text []byte
	skip int
}

type located struct {
	*Scenario
	line int
}

// ParseList reads a YAML or JSON file that holds a list of scenarios, or just
// one. Its error names path, the line and the cause.
func ParseList(path string, data []byte) ([]*Scenario, error) {
	parts := split(data)
	found, errs := make([][]located, len(parts)), make([]error, len(parts))
	parallel.For(len(parts), func(i int) { found[i], errs[i] = parts[i].read(path) })
	if slices.ContainsFunc(errs, func(err error) bool { return err != nil }) {
		// Only the whole file can tell a fault from a cut in the wrong place.
		whole, err := part{text: data}.read(path)
		if err != nil {
			return nil, err
		}
		found = [][]located{whole}
	}
	var list []*Scenario
	lines := map[string]int{}
	for _, s := range slices.Concat(found...) {
		if first, repeated := lines[s.ID]; repeated {
			return nil, &yamlfile.Error{Path: path, Line: s.line,
				Cause: fmt.Sprintf("the id %s is already used on line %d", s.ID, first)}
		}
		lines[s.ID] = s.line
		list = append(list, s.Scenario)
	}
	if len(list) == 0 {
		return nil, &yamlfile.Error{Path: path, Line: 1, Cause: "the file holds no scenario"}
	}
	return list, nil
}

func (p part) read(path string) ([]located, error) {
	doc, err := yamlfile.ParseData(path, p.text)
	if err != nil {
		return nil, err
	}
	items := []*yamlfile.Node{doc.Root}
	if yamlfile.IsList(doc.Root) {
		items = doc.Root.Content
	}
	found := make([]located, len(items))
	for i, item := range items {
		found[i] = located{readScenario(doc, item), p.skip + item.Line}
	}
	return found, doc.Err()
}

func split(data []byte) []part {
	var parts []part
	skip, counted := 0, 0
	add := func(from, to int) {
		skip, counted = skip+bytes.Count(data[counted:from], []byte{'\n'}), from
		parts = append(parts, part{data[from:to], skip})
	}
	switch {
	case len(data) > yamlfile.MaxSize:
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) && json.Valid(data):
		for _, item := range gjson.ParseBytes(data).ForEach {
			if !item.IsObject() {
				return []part{{text: data}}
			}
			add(item.Index, item.Index+len(item.Raw))
		}
		return parts
	case startsList(data):
		for from, to := 0, 0; from < len(data); from = to {
			to = min(from+partSize, len(data))
			if next := bytes.Index(data[to:], []byte("\n- ")); next >= 0 {
				to += next + 1
			} else {
				to = len(data)
			}
			add(from, to)
		}
		return parts
	}
	return []part{{text: data}}
}

// startsList reports whether the first line that is not blank or a comment opens a list item.
func startsList(data []byte) bool {
	for line := range bytes.Lines(data) {
		if text := bytes.TrimSpace(line); len(text) > 0 && text[0] != '#' && string(text) != "---" {
			return bytes.HasPrefix(line, []byte("- "))
		}
	}
	return false
}
