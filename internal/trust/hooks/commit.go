package hooks

import (
	"cmp"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

// Claims are staged items of one set that one signature would back.
type Claims struct {
	Dir    string // the set's folder
	Oracle bool
	IDs    []string
	Seen   map[string]string // the digest of each, as it was shown

	place workspace.Place
}

// RunPreCommit checks what is staged. If nothing is wrong but that a reviewer set
// trust_tier by hand, and ask says yes, it has those items signed on the spot.
func RunPreCommit(
	repo *gitstore.Repo, program string, ask func(files, question string) bool, sign func(Claims) error,
) error {
	if underFramework() {
		if _, err := installBeforeFramework(repo, program); err != nil {
			return err
		}
	}
	finding, err := CheckStaged(repo)
	if err != nil || len(finding.Problems) == 0 {
		return err
	}
	signable := len(finding.Claims) == len(finding.Problems) && ask != nil
	if !signable || finding.touchesHoldout() || !ask(finding.question()) {
		return gate.Fail(finding.Problems)
	}
	for _, claims := range finding.batches() {
		if err := sign(claims); err != nil {
			return err
		}
	}
	finding, err = CheckStaged(repo)
	return cmp.Or(err, gate.Fail(finding.Problems))
}

// touchesHoldout reports whether asking about the claims might show a locked holdout.
func (f Finding) touchesHoldout() bool {
	for _, batch := range f.batches() {
		view, err := holdout.Open(batch.place)
		if err != nil || slices.ContainsFunc(f.Claims, func(c Claim) bool { return view.Hides(c.Item) }) {
			return true
		}
	}
	return false
}

func (f Finding) question() (files, question string) {
	items := make([]*workspace.Item, len(f.Claims))
	for i, claim := range f.Claims {
		items[i] = claim.Item
		files += fmt.Sprintf("%s\n%s\n", f.Problems[i], claim.Item.Data)
	}
	return files, fmt.Sprintf("Sign for the %s above?", workspace.Count(items))
}

func (f Finding) batches() (batches []Claims) {
	for _, claim := range f.Claims {
		dir, oracle := claim.Workspace.File(), claim.Item.Tier == casefile.OracleConfirmed
		i := slices.IndexFunc(batches, func(c Claims) bool { return c.Dir == dir && c.Oracle == oracle })
		if i < 0 {
			i = len(batches)
			batches = append(batches, Claims{dir, oracle, nil, map[string]string{}, claim.Workspace.Place})
		}
		batches[i].IDs = append(batches[i].IDs, claim.Item.ID)
		batches[i].Seen[claim.Item.ID] = claim.Item.Digest
	}
	return batches
}
