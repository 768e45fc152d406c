package logs

import (
	"strings"

	"goldset/casefile"
)

// contextNames are the usual names of retrieved documents.
const contextNames = "context contexts retrieved_contexts retrieval_context retrieved_context retrieved_documents " +
	"retrieved retrieved_docs retrieved_chunks source_documents documents docs passages chunks"

var contextKeys = foldAll(contextNames)

// readDocuments reads a retrieved document or a list of them. A bare string is one with no id.
func readDocuments(n *node) (documents []casefile.Document) {
	n = n.opened()
	switch {
	case n.blank() || n.kind < text:
		return nil
	case n.kind == text:
		if _, isCount := numeric(n); isCount || denies(n.String()) || masked(n.String()) {
			return nil
		}
		return []casefile.Document{{Text: n.String()}}
	case n.kind == array:
		for i := range n.kids {
			documents = append(documents, readDocuments(&n.kids[i])...)
		}
		return documents
	}
	if inner := n.first("document", "kwargs", "node", "documents", "output"); inner.is(object) || inner.is(array) {
		return readDocuments(inner)
	}
	content := n.first("text", "pagecontent", "content", "source.data", "chunk", "snippet", "passage", "body")
	if content == nil || content.kind == object {
		return []casefile.Document{{Text: n.String()}}
	}
	var m message
	m.add(content)
	id := n.first("id", "docid", "documentid", "chunkid", "metadata.id", "metadata.docuri", "metadata.source",
		"url", "title", "source")
	if id != nil && id.kind > text {
		id = nil
	}
	return []casefile.Document{{ID: id.String(), Text: m.text}}
}

// looksLikeDocuments tells documents from another use of "context": an object of settings, or a tracer's ids.
func looksLikeDocuments(n *node) bool {
	n = n.opened()
	return !n.is(object) || n.first("text", "pagecontent", "content", "documents") != nil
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
