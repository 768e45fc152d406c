package gate

import (
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// Entry is one confirmation or revocation.
type Entry struct {
	ID         string
	Digest     string        // of the content that was confirmed
	Tier       casefile.Tier // Unconfirmed in a revocation
	Role       casefile.Role // set when a case first gets one after the split is locked
	Supersedes []string      // the hashes of the earlier receipts for this id
	Receipt    *Receipt
}

// Revokes reports whether the entry withdraws a confirmation.
func (e *Entry) Revokes() bool { return !e.Tier.Confirmed() }

// Receipt is a signed batch of entries. Unlike a commit's signature, it survives
// a squash, a rebase and a shallow clone.
type Receipt struct {
	*signing.Document
	Entries []Entry
}

// Stamp implements [Statement].
func (r *Receipt) Stamp() Stamp { return stampOf("a receipt", r.Document) }

// Acts implements [Statement]. Each confirmation says what has become of it.
func (r *Receipt) Acts(t *Trust) (acts []Act) {
	reason := r.Get("reason")
	for _, e := range r.Entries {
		if e.Revokes() {
			acts = append(acts, Act{Kind: report.Revoked, ID: e.ID, Detail: reason})
			continue
		}
		detail := fmt.Sprintf("%s, content %.12s; %s", e.Tier, e.Digest, t.fate(&e))
		if reason != "" {
			detail += "; " + reason
		}
		acts = append(acts, Act{Kind: report.Confirmed, ID: e.ID, Detail: detail})
	}
	return acts
}

// Outlives implements [Record]: a receipt is kept if all of it counts so far.
func (r *Receipt) Outlives(t *Trust, distrust bool) bool {
	lapsed := func(e Entry) bool { return !t.Counts(r.Signer, r.Hash, e.Tier) }
	return !distrust && !slices.ContainsFunc(r.Entries, lapsed)
}

func (r *Receipt) misfit(t *Trust) string { return t.foreign(r.Document) }

func (r *Receipt) enter(t *Trust) bool {
	r.index(t.entries)
	return true
}

func (r *Receipt) index(byID map[string][]*Entry) {
	for i, e := range r.Entries {
		byID[e.ID] = append(byID[e.ID], &r.Entries[i])
	}
}

// expendable holds for a receipt that ends no earlier confirmation.
func (r *Receipt) expendable() bool {
	return !slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Revokes() || len(e.Supersedes) > 0 })
}

// SignReceipt makes a receipt for the set that chain governs.
func SignReceipt(key *signing.Key, chain Chain, reason string, entries []Entry) (*Receipt, error) {
	fields := header(key, chain)
	fields.add("reason", reason)
	for _, e := range entries {
		verb, words := "revoke", []string{e.ID}
		if !e.Revokes() {
			verb = "confirm"
			words = append(words, e.Digest, string(e.Tier))
		}
		if e.Role != "" {
			words = append(words, "role="+string(e.Role))
		}
		if len(e.Supersedes) > 0 {
			words = append(words, "supersedes="+strings.Join(e.Supersedes, ","))
		}
		fields.add(verb, strings.Join(words, " "))
	}
	doc, err := key.SignDocument("receipt", fields)
	if err != nil {
		return nil, err
	}
	return readReceipt(doc)
}

// ParseReceipt reads a receipt. It checks the signature, but not the signer's rights.
func ParseReceipt(path string, data []byte) (*Receipt, error) {
	doc, err := signing.ParseDocument("receipt", path, data)
	if err != nil {
		return nil, err
	}
	return readReceipt(doc)
}

// NamedIn returns the ids that a receipt's text names. It verifies nothing.
func NamedIn(receipt []byte) (ids []string) {
	for line := range strings.Lines(string(receipt)) {
		if verb, entry, _ := strings.Cut(strings.TrimSpace(line), ": "); verb == "confirm" || verb == "revoke" {
			id, _, _ := strings.Cut(entry, " ")
			ids = append(ids, id)
		}
	}
	return ids
}

func readReceipt(doc *signing.Document) (*Receipt, error) {
	r := &Receipt{Document: doc, Entries: make([]Entry, 0, len(doc.Fields))}
	for _, field := range doc.Fields {
		switch field.Key {
		case "by", "set", "reason":
		case "confirm", "revoke":
			e, err := readEntry(field.Key == "confirm", strings.Split(field.Value, " "))
			if err != nil {
				return nil, doc.Fault(field.Line, "%v", err)
			}
			e.Receipt = r
			r.Entries = append(r.Entries, e)
		default:
			return nil, doc.Fault(field.Line, "unknown key %q", field.Key)
		}
	}
	return r, nil
}

func readEntry(confirms bool, words []string) (e Entry, err error) {
	e = Entry{ID: words[0], Tier: casefile.Unconfirmed}
	words = words[1:]
	if confirms {
		if len(words) < 2 || !casefile.Tier(words[1]).Confirmed() {
			return e, fmt.Errorf("want an id, a digest and %s or %s", casefile.HumanConfirmed, casefile.OracleConfirmed)
		}
		e.Digest, e.Tier = words[0], casefile.Tier(words[1])
		words = words[2:]
	}
	for _, word := range words {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "role":
			e.Role, err = casefile.ParseRole(value)
			if err != nil {
				return e, err
			}
		case "supersedes":
			e.Supersedes = strings.Split(value, ",")
		default:
			return e, fmt.Errorf("unknown word %q", word)
		}
	}
	return e, casefile.CheckID(e.ID)
}
