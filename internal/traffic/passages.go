package traffic

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// passage is a text in an item's file that redaction reads by itself: a value,
// the JSON of a tool's arguments, or a line of a comment.
type passage struct {
	text, was   string
	form        redact.Form
	line        int
	node        *yamlfile.Node // nil for a comment
	key, topKey string
}

func fieldsOf(passages []passage) []redact.Field {
	fields := make([]redact.Field, len(passages))
	for i := range passages {
		fields[i] = redact.Field{Text: &passages[i].text, Form: passages[i].form}
	}
	return fields
}

// passagesOf lists an item's texts, each in the form in which ingest read it. The
// conversation comes first, as it does when a record's placeholders are numbered.
func passagesOf(i *workspace.Item) (*yamlfile.Doc, []passage) {
	doc, err := yamlfile.Parse(i.Path, i.Data)
	if err != nil {
		return nil, nil // an Item has been parsed once already
	}
	var all []passage
	add := func(p passage) {
		if p.was, p.form = p.text, formOf(i, p); p.text != "" && (p.key != "id" || !isDerivedID(p.text)) {
			all = append(all, p)
		}
	}
	comments := func(line int, text string) {
		for comment := range strings.Lines(text) {
			add(passage{text: strings.TrimSpace(comment), line: line})
		}
	}
	var walk func(n *yamlfile.Node, key, topKey string, read bool)
	walk = func(n *yamlfile.Node, key, topKey string, read bool) {
		comments(n.Line, n.HeadComment+"\n"+n.LineComment+"\n"+n.FootComment)
		p := passage{text: n.Value, line: n.Line, node: n, key: key, topKey: topKey}
		if read && p.holdsJSON() {
			p.text, read = string(doc.JSON(n)), false
			add(p)
		} else if read && yamlfile.IsText(n) {
			add(p)
		}
		for at, child := range n.Content {
			if key = ""; at%2 == 1 && !yamlfile.IsList(n) {
				key = n.Content[at-1].Value
			}
			if n == doc.Root {
				topKey = key
			}
			walk(child, key, topKey, read && topKey != "" && (key != "" || yamlfile.IsList(n) || i.Case == nil))
		}
	}
	comments(1, doc.Comments)
	walk(doc.Root, "", "", true)
	order := func(p passage) int { return -slices.Index([]string{"suggestion", "input", "history"}, p.topKey) }
	slices.SortStableFunc(all, func(a, b passage) int { return order(a) - order(b) })
	return doc, all
}

func formOf(i *workspace.Item, p passage) redact.Form {
	switch {
	case i.Scenario != nil:
		return redact.Invented
	case p.topKey == "source" && p.holdsJSON():
		return redact.JSON
	case p.key == "input" || p.key == "content" || p.key == "suggestion":
		return redact.Prose
	case p.node == nil || p.topKey == "assertions":
		return redact.Typed
	}
	return redact.Identifier
}

// holdsJSON reports whether the passage is read whole, since its keys say what its values are.
func (p *passage) holdsJSON() bool { return p.key == "args" || p.key == string(casefile.FinalState) }

var placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[A-Z][A-Z0-9_]*_\d+\]`) })

// store puts the redacted text into the passage's node.
func (p *passage) store() error {
	if p.key == string(casefile.Regex) {
		p.text = placeholders().ReplaceAllStringFunc(p.text, regexp.QuoteMeta)
	}
	if !p.holdsJSON() {
		p.text = yamlfile.Quoted(p.text)
	}
	value, err := yamlfile.ParseData("", []byte(p.text))
	if err == nil {
		*p.node = *value.Root
	}
	return err
}

// isDerivedID reports whether id has the form of a hash, which may be all digits by chance.
func isDerivedID(id string) bool {
	return len(id) == len(casefile.NewID("", nil)) && strings.Trim(id, "0123456789abcdef") == ""
}
