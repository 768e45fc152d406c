package version

import (
	"fmt"
	"strconv"
	"strings"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// Message returns the text of a version's tag: the reason, and then what the gate found at its commit.
func Message(reason string, found *gate.Report) string {
	golden := found.Golden()
	roles := map[casefile.Role]int{}
	for _, item := range golden {
		roles[item.Role]++
	}
	text := fmt.Sprintf("%s\n\nset: %s\ndigest: %s\ngolden: %d\ncandidates: %d\n",
		reason, found.Trust.Chain.ID(), found.Digest(), len(golden), len(found.Items)-len(golden))
	for _, role := range casefile.Roles {
		text += fmt.Sprintf("%s: %d\n", role, roles[role])
	}
	return text
}

func namesSet(message, id string) bool { return strings.Contains(message, "\nset: "+id+"\n") }

// read takes a tag that goldset did not make as a version with no digest and no counts.
func read(tag gitstore.Tag) report.Version {
	reason, rest, _ := strings.Cut(tag.Message, "\n")
	fields := map[string]string{}
	for line := range strings.Lines(rest) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		fields[key] = value
	}
	v := report.Version{
		Tag: tag.Name, Version: numberOf(tag), Commit: tag.Commit, Time: tag.Time, By: tag.Author,
		Reason: reason, Digest: fields["digest"], Roles: map[casefile.Role]int{},
	}
	v.Golden, _ = strconv.Atoi(fields["golden"])
	v.Candidates, _ = strconv.Atoi(fields["candidates"])
	for _, role := range casefile.Roles {
		v.Roles[role], _ = strconv.Atoi(fields[string(role)])
	}
	return v
}

// A published version never moves, with one exception: personal data has to leave
// history, and so every commit changes. A maintainer then signs the tag again. The
// proof lies in its message, since git may sign the tag itself with any other key.

const proofField = "\nsigned again: "

func movedTo(tag, commit string) []byte {
	return []byte("goldset version " + tag + " is now " + commit)
}

// MessageAgain is [Message] for a version whose commit was rewritten, with the proof that key moved it.
func MessageAgain(v report.Version, found *gate.Report, key *signing.Key) (string, error) {
	proof, err := key.SignInline(movedTo(v.Tag, v.Commit))
	return strings.TrimSuffix(Message(v.Reason, found), "\n") + proofField + proof + "\n", err
}

// SignedAgain reports whether the text of a tag proves that one of a set's maintainers moved it to a commit.
func SignedAgain(chain gate.Chain, tag, commit, text string) bool {
	if len(chain) == 0 || !namesSet(text, chain.ID()) {
		return false
	}
	_, rest, _ := strings.Cut(text, proofField)
	proof, _, _ := strings.Cut(rest, "\n")
	signer, err := signing.VerifyInline(movedTo(tag, commit), proof)
	return err == nil && chain.Head().Reviewer(signer).Role == report.Maintainer
}
