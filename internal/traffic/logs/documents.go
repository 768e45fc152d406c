package logs

import (
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
)

// readDocuments reads a retrieved document or a list of them. A bare string is one with no id.
func readDocuments(n *tree.Node) (documents []casefile.Document) {
	n = n.Opened()
	switch {
	case n.Is(tree.Text) && !n.IsNumeric() && !denies(n.String()) && !masked(n.String()):
		return []casefile.Document{{Text: n.Copy()}}
	case n.Blank() || !n.Is(tree.Object):
		for _, item := range n.Items() {
			documents = append(documents, readDocuments(item)...)
		}
		return documents
	}
	if inner := n.First("document", "kwargs", "node", "documents", "output"); inner.IsContainer() {
		return readDocuments(inner)
	}
	return []casefile.Document{Document(n)}
}

// Document reads an object that is one retrieved document. One with no text of a usual name is kept whole.
func Document(n *tree.Node) casefile.Document {
	content := n.First("text", "pagecontent", "content", "source.data", "chunk", "snippet", "passage", "body")
	if content == nil || content.Is(tree.Object) {
		return casefile.Document{Text: n.Copy()}
	}
	id := n.First("id", "docid", "documentid", "chunkid", "metadata.id", "metadata.docuri", "metadata.source",
		"url", "title", "source")
	return casefile.Document{ID: strings.Clone(id.Scalar()), Text: readContent("", content).text}
}

// looksLikeDocuments tells documents from another use of "context": an object of settings, or a tracer's ids.
func looksLikeDocuments(n *tree.Node) bool {
	return !n.Opened().Is(tree.Object) || n.First("text", "pagecontent", "content", "documents") != nil
}

// findDocuments takes the documents that lie beside an input or an output, unless the part has some.
func (p *part) findDocuments(holder *tree.Node) {
	if documents := holder.First(contextKeys...); p.Context == nil && looksLikeDocuments(documents) {
		p.Context = readDocuments(documents)
	}
}

// masked reports whether s is the marker that an SDK logs in place of a text that it was told to leave out.
func masked(s string) bool {
	const longestMarker = 64
	if s == "" || len(s) > longestMarker {
		return false
	}
	word := strings.Trim(s, " []<>*_")
	if word == "" {
		return strings.HasPrefix(s, "***")
	}
	bracketed := len(word) < len(strings.TrimSpace(s))
	if !bracketed && word != "REDACTED" && word != "MASKED" {
		return strings.HasPrefix(word, "redacted-by-")
	}
	switch strings.ToLower(word) {
	case "redacted", "masked", "hidden", "omitted", "filtered", "content redacted", "redacted content",
		"fully masked due to failed mask function", "truncated due to size exceeding limit":
		return true
	}
	return false
}
