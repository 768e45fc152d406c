package gate

import (
	"strings"

	"goldset/internal/trust/signing"
)

// fieldList collects a document's fields, each on one line, and leaves out the empty ones.
type fieldList []signing.Field

func (l *fieldList) add(key, value string) {
	value = strings.Join(strings.Fields(value), " ")
	if value != "" {
		*l = append(*l, signing.Field{Key: key, Value: value})
	}
}

// header starts a document. The name is for whoever reads the pull request; only the key counts.
func header(key *signing.Key, chain Chain) (fields fieldList) {
	fields.add("by", chain.NameOf(key.Fingerprint()))
	fields.add("set", chain.ID())
	return fields
}

func stampOf(noun string, doc *signing.Document) Stamp {
	return Stamp{Noun: noun, Path: doc.Path, Hash: doc.Hash, Signer: doc.Signer, Time: doc.Time}
}

// foreign says why a document has no authority in this set, or "".
func (t *Trust) foreign(doc *signing.Document) string {
	switch {
	case doc.Get("set") != t.Chain.ID():
		return "belongs to another set"
	case t.Chain.Known(doc.Signer).Role == "":
		return "is signed by a key that is not in the policy (" + doc.Signer + ")"
	}
	return ""
}
