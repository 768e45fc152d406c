package gate

import (
	"strings"

	"github.com/hiddeco/sshsig"

	"goldset/gitstore"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// SignatureBy describes a signature that is known to match, given the key that made it.
func (c Chain) SignatureBy(fingerprint string) report.Signature {
	if c.Known(fingerprint).Role == "" {
		return report.Signature{State: report.SignatureUnknownKey, Signer: fingerprint}
	}
	return report.Signature{State: report.SignatureGood, Signer: c.NameOf(fingerprint)}
}

// CheckSignature checks the signature on a commit or a tag. That is for people to read: nothing is golden by it.
func (c Chain) CheckSignature(repo *gitstore.Repo, object gitstore.Signed) report.Signature {
	if object.Signature == "" {
		return report.Signature{State: report.SignatureNone}
	}
	if signature, err := sshsig.Unarmor([]byte(object.Signature)); err == nil && object.Payload != nil {
		key, err := signing.Verify(object.Payload, signature, "git")
		if err != nil {
			return report.Signature{State: report.SignatureBad}
		}
		return c.SignatureBy(key)
	}
	key, bad := repo.AskSignature(object)
	switch {
	case bad:
		return report.Signature{State: report.SignatureBad}
	case key == "":
		return report.Signature{State: report.SignatureUnknownKey}
	case strings.HasPrefix(key, "SHA256:"):
		return c.SignatureBy(key)
	default:
		return report.Signature{State: report.SignatureGood, Signer: "OpenPGP " + key}
	}
}
