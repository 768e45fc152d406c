package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"goldset/casefile"
	"goldset/internal/trust/signing"
)

// ReviewerRole is what a key may sign.
type ReviewerRole string

// The roles of keys. A maintainer is a human reviewer who may also change the policy.
const (
	Maintainer ReviewerRole = "maintainer"
	Human      ReviewerRole = "human"
	Oracle     ReviewerRole = "oracle"
)

// ParseReviewerRole checks the name of a role.
func ParseReviewerRole(name string) (ReviewerRole, error) {
	role := ReviewerRole(name)
	if role != Maintainer && role != Human && role != Oracle {
		return "", fmt.Errorf("unknown role %q; want %s, %s or %s", name, Human, Oracle, Maintainer)
	}
	return role, nil
}

// May reports whether a key with this role may confirm at a tier.
func (r ReviewerRole) May(tier casefile.Tier) bool {
	return r == Maintainer || r == Human || r == Oracle && tier == casefile.OracleConfirmed
}

// Reviewer is one key of a policy. A person with several keys is listed once for each.
type Reviewer struct {
	Name        string       `json:"name"`
	Role        ReviewerRole `json:"role"`
	Key         string       `json:"key"`
	Fingerprint string       `json:"fingerprint"`
}

// NewReviewer lists a key under a name.
func NewReviewer(name string, role ReviewerRole, key ssh.PublicKey) Reviewer {
	return Reviewer{name, role, signing.PublicText(key), ssh.FingerprintSHA256(key)}
}

// Policy says who may confirm. Each one replaces the one before it.
type Policy struct {
	*signing.Document
	Number    int
	Previous  string // the hash of the policy before; the first has a nonce in its place
	Nonce     string
	Name      string // the set's name, in the first
	Reviewers []Reviewer
	Keep      []string // hashes of what removed keys signed that still counts
	Replaces  string   // the hash of the policy that lost a merge and that this one repeats
	Recovery  string   // why no maintainer of the previous policy signed this one
}

// FileName returns the name of the policy's file.
func (p *Policy) FileName() string { return fmt.Sprintf("%04d", p.Number) }

// Reviewer returns the entry for a key; its Role is "" if the key is not listed.
func (p *Policy) Reviewer(fingerprint string) Reviewer {
	if i := slices.IndexFunc(p.Reviewers, func(r Reviewer) bool { return r.Fingerprint == fingerprint }); i >= 0 {
		return p.Reviewers[i]
	}
	return Reviewer{}
}

// Next returns an unsigned successor with the same content.
func (p *Policy) Next() *Policy {
	return &Policy{Number: p.Number + 1, Previous: p.Hash, Reviewers: slices.Clone(p.Reviewers), Keep: slices.Clone(p.Keep)}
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
	text := map[string]*string{"name": &p.Name, "nonce": &p.Nonce, "previous": &p.Previous, "replaces": &p.Replaces, "recovery": &p.Recovery}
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

// fieldList collects a document's fields, each on one line, and leaves out the empty ones.
type fieldList []signing.Field

func (l *fieldList) add(key, value string) {
	if value = strings.Join(strings.Fields(value), " "); value != "" {
		*l = append(*l, signing.Field{Key: key, Value: value})
	}
}
