package hooks

import (
	"cmp"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

// Claims are staged items of one set whose trust_tier one signature would back.
type Claims struct {
	Place  workspace.Place
	Oracle bool
	Items  []*workspace.Item
}

// preCommit checks what is staged. If nothing is wrong but that a reviewer set
// trust_tier by hand, and they say yes, it has those items signed on the spot.
func (h Hook) preCommit() error {
	if underFramework() {
		if _, err := installBeforeFramework(h.Repo, h.Program); err != nil {
			return err
		}
	}
	finding, err := CheckStaged(h.Repo)
	if err != nil || len(finding.Problems) == 0 {
		return err
	}
	if h.Ask == nil || !finding.offerable() || !h.Ask(finding.question()) {
		return gate.Fail(finding.Problems)
	}
	for _, claims := range finding.Claims {
		if err := h.Sign(claims); err != nil {
			return err
		}
	}
	finding, err = CheckStaged(h.Repo)
	return cmp.Or(err, gate.Fail(finding.Problems))
}

func (f *Finding) addClaim(place workspace.Place, item *workspace.Item) {
	oracle := item.Tier == casefile.OracleConfirmed
	for i, claims := range f.Claims {
		if claims.Place == place && claims.Oracle == oracle {
			f.Claims[i].Items = append(f.Claims[i].Items, item)
			return
		}
	}
	f.Claims = append(f.Claims, Claims{place, oracle, []*workspace.Item{item}})
}

func (f *Finding) claimed() (items []*workspace.Item) {
	for _, claims := range f.Claims {
		items = append(items, claims.Items...)
	}
	return items
}

// offerable reports whether signing would settle every problem, and asking would show no locked holdout.
func (f *Finding) offerable() bool {
	items := f.claimed()
	if len(items) != len(f.Problems) {
		return false
	}
	for _, claims := range f.Claims {
		view, err := holdout.Open(claims.Place)
		if err != nil || slices.ContainsFunc(items, view.Hides) {
			return false
		}
	}
	return true
}

func (f *Finding) question() (files, question string) {
	items := f.claimed()
	contents := map[string][]byte{}
	for _, item := range items {
		contents[item.Path] = item.Data
	}
	for _, problem := range f.Problems {
		files += fmt.Sprintf("%s\n%s\n", problem, contents[problem.Path])
	}
	return files, fmt.Sprintf("Sign for the %s above?", workspace.Count(items))
}
