package signing

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"sync"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

// proof is all that decides whether a signature is good.
type proof struct {
	payload              [sha256.Size]byte
	signature, namespace string
}

// proven holds each good proof, since a command meets the same records in several commits and on disk.
var proven sync.Map

// Verify checks a signature and returns the fingerprint of the key that made it.
// Whether that key deserves trust is for the caller to decide.
func Verify(payload []byte, signature *sshsig.Signature, namespace string) (string, error) {
	p := proof{sha256.Sum256(payload), string(signature.Marshal()), namespace}
	if _, known := proven.Load(p); !known {
		err := sshsig.Verify(bytes.NewReader(payload), signature, signature.PublicKey, signature.HashAlgorithm, namespace)
		if err != nil {
			return "", errors.New("the signature does not match the content")
		}
		proven.Store(p, true)
	}
	return ssh.FingerprintSHA256(signature.PublicKey), nil
}

// VerifyInline is [Verify] for what [Key.SignInline] returned.
func VerifyInline(payload []byte, encoded string) (string, error) {
	blob, errDecode := base64.StdEncoding.DecodeString(encoded)
	signature, errParse := sshsig.ParseSignature(blob)
	if errDecode != nil || errParse != nil {
		return "", errors.New("the signature is damaged")
	}
	return Verify(payload, signature, Namespace)
}
