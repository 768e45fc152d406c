package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"goldset/internal/base/display"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// ParseReviewerRole checks the name of a role.
func ParseReviewerRole(name string) (report.ReviewerRole, error) {
	role := report.ReviewerRole(name)
	if role != report.Maintainer && role != report.Human && role != report.Oracle {
		return "", fmt.Errorf("unknown role %q; want %s, %s or %s", name, report.Human, report.Oracle, report.Maintainer)
	}
	return role, nil
}

// NewReviewer lists a key under a name.
func NewReviewer(name string, role report.ReviewerRole, key ssh.PublicKey) report.Reviewer {
	return report.Reviewer{Name: name, Role: role, Key: signing.PublicText(key), Fingerprint: ssh.FingerprintSHA256(key)}
}

// Policy says who may confirm. Each one replaces the one before it.
type Policy struct {
	*signing.Document
	Number    int
	Previous  string // the hash of the policy before; the first has a nonce in its place
	Nonce     string
	Name      string // the set's name, in the first
	Reviewers []report.Reviewer
	Keep      []string // hashes of what removed keys signed that still counts
	Replaces  string   // the hash of the policy that lost a merge and that this one repeats
	Recovery  string   // why no maintainer of the previous policy signed this one
}

// Stamp implements [Statement].
func (p *Policy) Stamp() Stamp { return stampOf("a policy", p.Document) }

// Acts implements [Statement]: it says what the policy changed.
func (p *Policy) Acts(t *Trust) []Act {
	act := Act{Kind: report.PolicyChanged, Weakens: p.Recovery != "", Detail: "not part of today's chain of policies"}
	if i := t.Chain.Index(p.Hash); i == 0 {
		act.Detail = p.changesFrom(&Policy{})
	} else if i > 0 {
		act.Detail = p.changesFrom(t.Chain[i-1])
	}
	return []Act{act}
}

func (p *Policy) changesFrom(previous *Policy) string {
	var parts []string
	if p.Recovery != "" {
		parts = append(parts, "RECOVERED with no maintainer's signature ("+p.Recovery+")")
	}
	for _, r := range p.Reviewers {
		if previous.Reviewer(r.Fingerprint) != r {
			parts = append(parts, fmt.Sprintf("added %s as %s", r.Name, r.Role))
		}
	}
	for _, r := range previous.Reviewers {
		if p.Reviewer(r.Fingerprint).Role == "" {
			parts = append(parts, "removed "+r.Name)
		}
	}
	if len(p.Keep) != len(previous.Keep) {
		parts = append(parts, "keeps "+display.Count(len(p.Keep), "record")+" of removed keys")
	}
	if p.Replaces != "" {
		parts = append(parts, "signed again after a merge")
	}
	return strings.Join(parts, "; ")
}

// FileName returns the name of the policy's file.
func (p *Policy) FileName() string { return fmt.Sprintf("%04d", p.Number) }

// Reviewer returns the entry for a key; its Role is "" if the key is not listed.
func (p *Policy) Reviewer(fingerprint string) report.Reviewer {
	if i := slices.IndexFunc(p.Reviewers, func(r report.Reviewer) bool { return r.Fingerprint == fingerprint }); i >= 0 {
		return p.Reviewers[i]
	}
	return report.Reviewer{}
}

// Next returns an unsigned successor with the same content.
func (p *Policy) Next() *Policy {
	return &Policy{
		Number: p.Number + 1, Previous: p.Hash,
		Reviewers: slices.Clone(p.Reviewers), Keep: slices.Clone(p.Keep),
	}
}

// takesAwayFrom reports whether p removes a key, lowers its role or stops keeping a record.
func (p *Policy) takesAwayFrom(before *Policy) bool {
	ranks := []report.ReviewerRole{"", report.Oracle, report.Human, report.Maintainer}
	lowered := func(r report.Reviewer) bool {
		return slices.Index(ranks, p.Reviewer(r.Fingerprint).Role) < slices.Index(ranks, r.Role)
	}
	dropped := func(hash string) bool { return !slices.Contains(p.Keep, hash) }
	return slices.ContainsFunc(before.Reviewers, lowered) || slices.ContainsFunc(before.Keep, dropped)
}

// Sign sets the policy's Document.
func (p *Policy) Sign(key *signing.Key) (err error) {
	var fields fieldList
	fields.add("number", strconv.Itoa(p.Number))
	fields.add("name", p.Name)
	fields.add("nonce", p.Nonce)
	fields.add("previous", p.Previous)
	fields.add("replaces", p.Replaces)
	fields.add("recovery", p.Recovery)
	for _, r := range p.Reviewers {
		fields.add(string(r.Role), r.Key+" "+r.Name)
	}
	for _, hash := range p.Keep {
		fields.add("keep", hash)
	}
	p.Document, err = key.SignDocument("policy", fields)
	return err
}

// ParsePolicy reads a policy file. It checks the signature, but not the signer's right to make it.
func ParsePolicy(path string, data []byte) (*Policy, error) {
	doc, err := signing.ParseDocument("policy", path, data)
	if err != nil {
		return nil, err
	}
	p := &Policy{Document: doc}
	text := map[string]*string{
		"name": &p.Name, "nonce": &p.Nonce, "previous": &p.Previous, "replaces": &p.Replaces, "recovery": &p.Recovery,
	}
	for _, field := range doc.Fields {
		switch role, roleErr := ParseReviewerRole(field.Key); {
		case text[field.Key] != nil:
			*text[field.Key] = field.Value
		case field.Key == "number":
			p.Number, _ = strconv.Atoi(field.Value)
		case field.Key == "keep":
			p.Keep = append(p.Keep, field.Value)
		case roleErr != nil:
			return nil, doc.Fault(field.Line, "unknown key %q", field.Key)
		default:
			key, name, _, _, err := ssh.ParseAuthorizedKey([]byte(field.Value))
			if err != nil {
				return nil, doc.Fault(field.Line, "not an SSH public key")
			}
			p.Reviewers = append(p.Reviewers, NewReviewer(name, role, key))
		}
	}
	return p, nil
}
