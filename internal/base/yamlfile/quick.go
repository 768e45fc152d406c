package yamlfile

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// quick reads the one layout that this package writes, which nearly every file
// of a set keeps, about ten times as fast as the YAML library. The gate reads
// every case on every run, so that is most of its time.
//
// It never reports a fault. At anything else, such as a comment, it gives up
// and the library reads the file. A fuzz test holds the two to the same nodes.
type quick struct {
	rest   string
	line   int
	doc    *Doc
	gaveUp bool
}

const maxQuickDepth = 16

// parseQuick returns a file's root, or nil if the library must read it.
// The nodes belong to doc until it is released.
func parseQuick(data []byte, doc *Doc) *Node {
	q := quick{rest: string(data), line: 1, doc: doc}
	if !strings.HasSuffix(q.rest, "\n") || !isPlainText(q.rest) {
		return nil
	}
	read := q.mapping
	if strings.HasPrefix(q.rest, "- ") {
		read = q.list
	}
	if root := read(0); !q.gaveUp && q.rest == "" {
		return root
	}
	return nil
}

func (q *quick) node(kind yaml.Kind, style yaml.Style, tag, value string) *Node {
	return q.doc.newNode(kind, style, tag, value, q.line)
}

func (q *quick) require(ok bool) bool {
	if !ok {
		q.gaveUp, q.rest = true, ""
	}
	return ok
}

func (q *quick) skip(prefix string) (found bool) {
	if q.rest, found = strings.CutPrefix(q.rest, prefix); found && strings.HasSuffix(prefix, "\n") {
		q.line++
	}
	return found
}

func (q *quick) take(n int) string {
	taken := q.rest[:n]
	q.rest = q.rest[n:]
	return taken
}

// indented steps over the next line's indent if it is exactly this deep.
func (q *quick) indented(indent int) bool {
	if q.rest == "" || len(q.rest)-len(strings.TrimLeft(q.rest, " ")) != indent {
		return false
	}
	q.take(indent)
	return true
}

func (q *quick) mapping(indent int) *Node {
	n := q.node(yaml.MappingNode, 0, "!!map", "")
	n.Column, n.Content = indent+1, make([]*Node, 0, 16/(1+indent))
	for more := q.require(indent < maxQuickDepth); more; more = q.indented(indent) {
		key := q.plain(q.take(flowEnd(q.rest)))
		q.require(len(key.Value) < maxImplicitKey)
		switch {
		case q.skip(":\n"):
			n.Content = append(n.Content, key, q.list(indent+2))
		case q.require(q.skip(": ")):
			n.Content = append(n.Content, key, q.value(indent))
		}
	}
	return n
}

func (q *quick) list(indent int) *Node {
	n := q.node(yaml.SequenceNode, 0, "!!seq", "")
	n.Column = indent + 1
	for q.indented(indent) && q.require(q.skip("- ")) {
		if strings.HasPrefix(q.rest, "{") {
			n.Content = append(n.Content, q.value(indent))
		} else {
			n.Content = append(n.Content, q.mapping(indent+2))
		}
		if indent == 0 { // a blank line may part the items of a file
			q.skip("\n")
		}
	}
	q.require(len(n.Content) > 0)
	return n
}

// value reads the rest of a line, or the block that starts there.
func (q *quick) value(indent int) (n *Node) {
	switch end := max(0, strings.IndexByte(q.rest, '\n')); {
	case q.rest[:end] == "|" || q.rest[:end] == "|-":
		return q.block(indent + 2)
	case strings.ContainsAny(q.rest[:min(1, end)], `"{[`):
		n = q.flow(0)
	default:
		n = q.plain(q.take(end))
	}
	q.require(q.skip("\n"))
	return n
}

func (q *quick) block(indent int) *Node {
	n, margin := q.node(yaml.ScalarNode, yaml.LiteralStyle, "!!str", ""), strings.Repeat(" ", indent)
	strip := q.skip("|-\n") || !q.skip("|\n")
	var text strings.Builder
	for strings.HasPrefix(q.rest, "\n") || q.skip(margin) {
		text.WriteString(q.take(strings.IndexByte(q.rest, '\n') + 1))
		q.line++
	}
	if n.Value = text.String(); strip {
		n.Value = strings.TrimSuffix(n.Value, "\n")
	}
	q.require(isBlock(n.Value) && strip != strings.HasSuffix(n.Value, "\n"))
	return n
}

func (q *quick) plain(text string) *Node {
	if isBare(text) {
		return q.node(yaml.ScalarNode, 0, "!!str", text)
	}
	q.require(text == "true" || text == "false" || text == "null" || text != "" && strings.Trim(text, "0123456789.") == "")
	return q.node(yaml.ScalarNode, 0, "", text) // the library works out the tag when asked
}

func (q *quick) flow(depth int) *Node {
	n, end := (*Node)(nil), "]"
	switch {
	case q.skip("["):
		n = q.node(yaml.SequenceNode, yaml.FlowStyle, "!!seq", "")
	case q.skip("{"):
		n, end = q.node(yaml.MappingNode, yaml.FlowStyle, "!!map", ""), "}"
		n.Content = make([]*Node, 0, 8)
	case strings.HasPrefix(q.rest, `"`):
		return q.quoted()
	default:
		return q.plain(q.take(flowEnd(q.rest)))
	}
	for q.require(depth < maxQuickDepth) && !q.skip(end) && q.require(len(n.Content) == 0 || q.skip(", ")) {
		before := len(q.rest)
		if n.Content = append(n.Content, q.flow(depth+1)); end == "}" && q.require(before-len(q.rest) < maxImplicitKey && q.skip(": ")) {
			n.Content = append(n.Content, q.flow(depth+1))
		}
	}
	return n
}

func (q *quick) quoted() *Node {
	end := 1 // a line end follows, so the text cannot run out first
	for ; q.rest[end] != '"' && q.rest[end] != '\n'; end++ {
		if q.rest[end] == '\\' { // only the escapes that mean the same in Go
			if end++; !q.require(strings.IndexByte(`"\nrtu`, q.rest[end]) >= 0) {
				return q.node(yaml.ScalarNode, 0, "", "")
			}
		}
	}
	text, err := strconv.Unquote(q.take(end + 1))
	q.require(err == nil)
	return q.node(yaml.ScalarNode, yaml.DoubleQuotedStyle, "!!str", text)
}
