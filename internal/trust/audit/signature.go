package audit

import (
	"strings"

	"github.com/hiddeco/sshsig"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
)

// Signature is the state of a signature, and who made it if that is known.
type Signature struct {
	State  string `json:"state"` // "good", "unknown key", "bad" or "none"
	Signer string `json:"signer,omitempty"`
}

// The states of a signature. Good means that it matches, and that its key is or
// was a reviewer's; for OpenPGP, that the user's keyring has the key.
const (
	Good       = "good"
	UnknownKey = "unknown key"
	Bad        = "bad"
	None       = "none"
)

func (s Signature) String() string {
	if s.State == Good {
		return s.State + " (" + s.Signer + ")"
	}
	return s.State
}

func byKey(chain gate.Chain, fingerprint string) Signature {
	if chain.Known(fingerprint).Role == "" {
		return Signature{UnknownKey, fingerprint}
	}
	return Signature{Good, chain.NameOf(fingerprint)}
}

// CheckSignature checks the signature on a commit or a tag.
func CheckSignature(repo *gitstore.Repo, chain gate.Chain, object gitstore.Signed) Signature {
	if object.Signature == "" {
		return Signature{State: None}
	}
	if signature, err := sshsig.Unarmor([]byte(object.Signature)); err == nil && object.Payload != nil {
		key, err := signing.Verify(object.Payload, signature, "git")
		if err != nil {
			return Signature{State: Bad}
		}
		return byKey(chain, key)
	}
	switch key, bad := repo.AskSignature(object); {
	case bad:
		return Signature{State: Bad}
	case key == "":
		return Signature{State: UnknownKey}
	case strings.HasPrefix(key, "SHA256:"):
		return byKey(chain, key)
	default:
		return Signature{Good, "OpenPGP " + key}
	}
}
