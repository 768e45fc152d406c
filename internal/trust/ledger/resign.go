package ledger

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/hiddeco/sshsig"

	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// A published version never moves, with one exception: personal data has to leave
// history, and so every commit changes. A maintainer then signs the tag again. The
// proof lies in its message, since git may sign the tag itself with any other key.

const proofField = "\nsigned again: "

func movedTo(tag, commit string) []byte {
	return []byte("goldset version " + tag + " is now " + commit)
}

// SignAgain signs a version whose commit was rewritten, with the digest and the counts that it has now.
func (l *Ledger) SignAgain(v Version) error {
	_, err := l.run(func(t *transaction) (Outcome, error) {
		if t.identity().Role != report.Maintainer {
			return Outcome{}, fmt.Errorf("%w: only a maintainer can sign a version again", ErrNotAllowed)
		}
		found, err := gate.Check(l.Workspace.Place, gate.Options{Ref: v.Commit})
		if err != nil {
			return Outcome{}, err
		}
		if err := found.Err(); err != nil {
			return Outcome{}, hint.With(fmt.Errorf("%s: %w", v.Tag, err),
				"remove those files from history whole: a case whose text was only replaced no longer matches its receipt")
		}
		proof, err := t.key.Sign(movedTo(v.Tag, v.Commit))
		if err != nil {
			return Outcome{}, err
		}
		v.count(found)
		message := strings.TrimSuffix(v.message(found.Trust.Chain.ID()), "\n") +
			proofField + base64.StdEncoding.EncodeToString(proof.Marshal()) + "\n"
		return Outcome{}, l.Workspace.Repo.ReplaceTag(v.Tag, v.Commit, message, t.key.File)
	})
	return err
}

// SignedAgain reports whether the text of a tag proves that one of a policy's maintainers moved it to a commit.
func SignedAgain(policy *gate.Policy, tag, commit, text string) bool {
	_, rest, _ := strings.Cut(text, proofField)
	encoded, _, _ := strings.Cut(rest, "\n")
	raw, _ := base64.StdEncoding.DecodeString(encoded) // what is damaged does not parse
	proof, err := sshsig.ParseSignature(raw)
	if err != nil {
		return false
	}
	signer, err := signing.Verify(movedTo(tag, commit), proof, signing.Namespace)
	return err == nil && policy.Reviewer(signer).Role == report.Maintainer
}
