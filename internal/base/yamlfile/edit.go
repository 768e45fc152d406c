package yamlfile

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"goldset/internal/base/files"
)

// Set gives a top-level key a new value, and leaves the file's other lines,
// its comments and its line ends as they were. The value is YAML as [Scalar]
// writes it, or a newline followed by indented lines; "" removes the key. A new
// key goes after the first of after that the file has, else at the end.
func Set(path string, data []byte, key, value string, after ...string) ([]byte, error) {
	e, err := newEditor(path, data)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(value, "\n") && value != "" {
		value = " " + value
	}
	var entry []string
	if value != "" {
		entry = e.indented(key+":"+value, e.doc.Root.Column-1)
	}
	if i := e.doc.index(key); i >= 0 {
		from, to := e.span(i)
		return e.replace(from, to, withComments(entry, e.doc.Root.Content[i], e.doc.Root.Content[i+1])), nil
	}
	at := len(e.doc.Root.Content) - 2
	if known := slices.IndexFunc(after, func(key string) bool { return e.doc.index(key) >= 0 }); known >= 0 {
		at = e.doc.index(after[known])
	}
	_, end := e.span(at)
	return e.replace(end, end, entry), nil
}

// SetList makes the list under a top-level key hold want where it held have.
// Both are items as written after "- " at an indent of 4. Items that stay keep
// their lines and their comments.
func SetList(path string, data []byte, key string, have, want []string, after ...string) ([]byte, error) {
	e, err := newEditor(path, data)
	if err != nil {
		return nil, err
	}
	i := e.doc.index(key)
	if i < 0 || len(want) == 0 || len(have) == 0 || e.doc.Root.Content[i+1].Style&yaml.FlowStyle != 0 {
		return Set(path, data, key, BlockList(want), after...)
	}
	list := e.doc.Root.Content[i+1]
	_, end := e.span(i)
	starts := make([]int, len(list.Content), len(list.Content)+1) // each with the comments above it
	for j, item := range list.Content {
		start := item.Line - 1
		for start > 0 && !strings.HasPrefix(strings.TrimSpace(e.lines[start]), "-") {
			start--
		}
		starts[j] = start
		if j > 0 {
			starts[j] = e.trimmed(start, list.Content[j-1])
		}
	}
	starts = append(starts, end)
	var lines []string
	for _, item := range want {
		if j := slices.Index(have, item); j >= 0 {
			lines = append(lines, e.lines[starts[j]:starts[j+1]]...)
		} else {
			lines = append(lines, e.indented("- "+strings.ReplaceAll(item, "\n  ", "\n"), list.Column-1)...)
		}
	}
	return e.replace(starts[0], end, lines), nil
}

// BlockList writes items, one under another, as the value of a top-level key.
func BlockList(items []string) string {
	if len(items) == 0 {
		return "[]"
	}
	return "\n  - " + strings.Join(items, "\n  - ")
}

type editor struct {
	doc     *Doc
	lines   []string
	lineEnd string
}

func newEditor(path string, data []byte) (*editor, error) {
	data, err := io.ReadAll(files.Text(bytes.NewReader(data)))
	if err != nil {
		return nil, &Error{path, 1, err.Error()}
	}
	doc, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	if !doc.is(doc.Root, yaml.MappingNode, "keys and values") || len(doc.Root.Content) == 0 {
		return nil, &Error{path, doc.Root.Line, "want keys and values here"}
	}
	e := &editor{doc: doc, lineEnd: "\n"}
	if bytes.Contains(data, []byte("\r\n")) {
		e.lineEnd = "\r\n"
	}
	if doc.Root.Style&yaml.FlowStyle != 0 { // a file of JSON: give each key a line first
		var b []byte
		for key, value := range doc.Fields(doc.Root) {
			b = append(b, Flow(key)+": "+FlowJSON(string(doc.JSON(value)))+e.lineEnd...)
		}
		if doc.Err() != nil {
			return nil, doc.Err()
		}
		return newEditor(path, b)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if at := strings.IndexAny(text, "\u0085\u2028\u2029"); at >= 0 {
		line := strings.Count(text[:at], "\n") + 1
		return nil, &Error{path, line, `a Unicode line separator is here; write it as \u2028 in double quotes`}
	}
	e.lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return e, nil
}

// span returns the lines of the i-th key and its value, without the comments that follow them.
func (e *editor) span(i int) (from, to int) {
	keys := e.doc.Root.Content
	to = len(e.lines)
	if i+2 < len(keys) {
		to = keys[i+2].Line - 1
	}
	return keys[i].Line - 1, e.trimmed(to, keys[i+1])
}

// trimmed moves end back over the blank lines, comments and document ends that follow value.
func (e *editor) trimmed(end int, value *Node) int {
	for len(value.Content) > 0 {
		value = value.Content[len(value.Content)-1]
	}
	floor := value.Line
	if value.Style&yaml.LiteralStyle != 0 {
		floor += strings.Count(strings.TrimSuffix(value.Value, "\n"), "\n") + 1
	}
	for ; end > floor; end-- {
		line := strings.TrimSpace(e.lines[end-1])
		if line != "" && line != "---" && line != "..." && !strings.HasPrefix(line, "#") {
			break
		}
	}
	return end
}

func (e *editor) indented(text string, indent int) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", indent) + line
		}
	}
	return lines
}

func (e *editor) replace(from, to int, lines []string) []byte {
	return []byte(strings.Join(slices.Concat(e.lines[:from], lines, e.lines[to:]), e.lineEnd) + e.lineEnd)
}

// withComments carries the comment on a key's line over to the lines that replace it.
func withComments(entry []string, key, value *Node) []string {
	if comment := strings.TrimSpace(key.LineComment + " " + value.LineComment); comment != "" && len(entry) > 0 {
		entry[0] += " " + comment
	}
	return entry
}
