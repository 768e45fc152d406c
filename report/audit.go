package report

import (
	"time"

	"goldset/casefile"
)

// Event is one thing that someone did to a set. It holds no case's text.
type Event struct {
	Time   time.Time  `json:"time"` // as claimed by whoever signed or committed
	Action ChangeKind `json:"action"`
	ID     string     `json:"id,omitempty"`
	By     string     `json:"by"` // the signer of the record; without one, the commit's author
	Detail string     `json:"detail,omitempty"`
	Path   string     `json:"path,omitempty"`
	Commit string     `json:"commit"`
	// Signature is that of goldset's own record, which a squash or a rebase leaves intact.
	Signature       Signature `json:"signature"`
	CommitSignature Signature `json:"commit_signature"`
}

// Version is a signed tag on a commit that passed the gate.
type Version struct {
	Tag        string                `json:"tag"`
	Version    string                `json:"version"` // such as 1.2.0
	Commit     string                `json:"commit"`
	Time       time.Time             `json:"time"`
	By         string                `json:"by"`
	Reason     string                `json:"reason"`
	Golden     int                   `json:"golden"`
	Candidates int                   `json:"candidates"`
	Roles      map[casefile.Role]int `json:"roles"`
	Digest     string                `json:"digest"` // of the golden set
	Signature  Signature             `json:"signature"`
}

// Signature is the state of a signature, and who made it if that is known.
type Signature struct {
	State  string `json:"state"` // "good", "unknown key", "bad" or "none"
	Signer string `json:"signer,omitempty"`
}

// The states of a signature. SignatureGood means that it matches, and that its key is or
// was a reviewer's; for OpenPGP, that the user's keyring has the key.
const (
	SignatureGood       = "good"
	SignatureUnknownKey = "unknown key"
	SignatureBad        = "bad"
	SignatureNone       = "none"
)

func (s Signature) String() string {
	if s.State == SignatureGood {
		return s.State + " (" + s.Signer + ")"
	}
	return s.State
}
