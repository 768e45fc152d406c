package audit

import (
	"strings"

	"github.com/hiddeco/sshsig"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/report"
)

func byKey(chain gate.Chain, fingerprint string) report.Signature {
	if chain.Known(fingerprint).Role == "" {
		return report.Signature{State: report.SignatureUnknownKey, Signer: fingerprint}
	}
	return report.Signature{State: report.SignatureGood, Signer: chain.NameOf(fingerprint)}
}

// CheckSignature checks the signature on a commit or a tag.
func CheckSignature(repo *gitstore.Repo, chain gate.Chain, object gitstore.Signed) report.Signature {
	if object.Signature == "" {
		return report.Signature{State: report.SignatureNone}
	}
	if signature, err := sshsig.Unarmor([]byte(object.Signature)); err == nil && object.Payload != nil {
		key, err := signing.Verify(object.Payload, signature, "git")
		if err != nil {
			return report.Signature{State: report.SignatureBad}
		}
		return byKey(chain, key)
	}
	key, bad := repo.AskSignature(object)
	switch {
	case bad:
		return report.Signature{State: report.SignatureBad}
	case key == "":
		return report.Signature{State: report.SignatureUnknownKey}
	case strings.HasPrefix(key, "SHA256:"):
		return byKey(chain, key)
	default:
		return report.Signature{State: report.SignatureGood, Signer: "OpenPGP " + key}
	}
}
