package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/workspace"
	"goldset/report"
)

// Report is the gate's finding on one commit.
type Report struct {
	Commit   string
	Place    workspace.Place // where the set lies in Commit
	Head     string          // the commit that is checked out
	Home     workspace.Place // where the set lies in that one
	Anchor   string          // "base", "history" or "pin"
	Trust    *Trust
	Items    []*workspace.Item // every case and scenario that could be read, by id
	Partial  bool              // it comes from [CheckFor], and so has only some of the Items
	Problems []Problem
	// RevokedSince is set by [Report.Reconsider]. Those items stay golden, so that a version never changes.
	RevokedSince []string

	sound  bool // the signed files and the anchor are in order
	byID   map[string]*workspace.Item
	golden map[string]bool
}

func (r *Report) judgeItems() {
	slices.SortStableFunc(r.Items, func(a, b *workspace.Item) int { return strings.Compare(a.ID, b.ID) })
	r.byID = make(map[string]*workspace.Item, len(r.Items))
	r.golden = make(map[string]bool, len(r.Items))
	for _, item := range r.Items {
		if first := r.byID[item.ID]; first != nil {
			delete(r.golden, item.ID)
			r.Problems = append(r.Problems, Problem{
				Path: item.Path, Line: item.Line("id"), ID: item.ID,
				Reason: "the id " + item.ID + " is also that of " + first.Path,
				Fix:    "delete one of the two files, or give it another id",
			})
			continue
		}
		r.byID[item.ID] = item
		if len(r.Trust.Chain) == 0 {
			continue
		}
		if problem := r.Trust.Judge(item); problem != nil {
			r.Problems = append(r.Problems, *problem)
		} else if r.sound && item.Tier.Confirmed() {
			r.golden[item.ID] = true
		}
	}
	r.joinOrphans()
}

// joinOrphans gives all the cases of a removed reviewer one fix, since a merged
// pull request of theirs may fail the main branch with many.
func (r *Report) joinOrphans() {
	var ids []string
	var orphans []*Problem
	for i, problem := range r.Problems {
		if item := r.byID[problem.ID]; item != nil && problem.Fix != RepairFix && r.Trust.orphaned(item) {
			ids = append(ids, item.ID)
			orphans = append(orphans, &r.Problems[i])
		}
	}
	fix := fmt.Sprintf("a current reviewer reads them and runs `goldset confirm %s`, or revokes those that are wrong",
		strings.Join(ids, " "))
	for _, problem := range orphans {
		problem.Fix = fix
	}
}

// Reconsider judges an earlier commit by what HEAD has signed since. A case
// that rests on a key which is now distrusted fails.
func (r *Report) Reconsider() error {
	if r.Head == r.Commit {
		return nil
	}
	now, err := TrustAt(r.Home, r.Head)
	if err != nil || len(now.Chain) == 0 || !now.Chain.Follows(r.Trust.Chain) {
		return err
	}
	for _, item := range r.Golden() {
		then, _ := r.Trust.Backing(item)
		again, _ := now.Backing(item)
		if again == nil && !now.Counts(then.Receipt.Signer, then.Receipt.Hash, then.Tier) {
			delete(r.golden, item.ID)
			r.Problems = append(r.Problems, Problem{
				Path: item.Path, Line: item.Line("trust_tier"), ID: item.ID,
				Reason: fmt.Sprintf("%s %s was confirmed by %s, whose key has since been removed or distrusted",
					item.Noun(), item.ID, now.by(then)),
				Fix: "use a newer version, or have a current reviewer confirm that same content",
			})
		} else if now.Revocation(item.ID) != nil {
			r.RevokedSince = append(r.RevokedSince, item.ID)
		}
	}
	return nil
}

// Err returns nil if the set passed, and otherwise what [Fail] does.
func (r *Report) Err() error { return Fail(r.Problems) }

// Sound reports whether the signed files are in order and none is missing, whatever the items claim.
func (r *Report) Sound() bool { return r.sound }

// Name returns the set's name.
func (r *Report) Name() string {
	if len(r.Trust.Chain) == 0 {
		return ""
	}
	return r.Trust.Chain[0].Name
}

// Item returns the commit's item with this id, or nil.
func (r *Report) Item(id string) *workspace.Item { return r.byID[id] }

// IsGolden reports whether the commit holds a golden item with the id, content
// and tier of this one, which may come from the working tree.
func (r *Report) IsGolden(item *workspace.Item) bool {
	committed := r.byID[item.ID]
	return r.golden[item.ID] &&
		committed.Digest == item.Digest && committed.Tier == item.Tier && committed.Role == item.Role
}

// Golden returns the golden items, by id. A locked holdout's are among them:
// ask package holdout before showing one.
func (r *Report) Golden() []*workspace.Item {
	golden := make([]*workspace.Item, 0, len(r.golden))
	for _, item := range r.Items {
		if r.golden[item.ID] {
			golden = append(golden, item)
		}
	}
	return golden
}

// Digest identifies the golden set: the SHA-256 of one line for each item, by
// id, that holds its id, digest, tier and role.
func (r *Report) Digest() string {
	sum := sha256.New()
	for _, item := range r.Golden() {
		fmt.Fprintln(sum, item.ID, item.Digest, item.Tier, item.Role)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Verification sums up the finding.
func (r *Report) Verification() *report.Verification {
	v := &report.Verification{
		OK: len(r.Problems) == 0, Commit: r.Commit, Anchor: r.Anchor, Golden: len(r.Golden()),
		Problems: append([]Problem{}, r.Problems...), Caveat: r.Caveat(),
	}
	for _, item := range r.Items {
		if !item.Tier.Confirmed() {
			v.Candidates++
		}
	}
	if v.OK {
		v.Digest = r.Digest()
	}
	return v
}

// Caveat returns what the check could not see, or "".
func (r *Report) Caveat() string {
	if r.Anchor == byPin && r.sound {
		return "a pin alone cannot see a deleted revocation; fetch the history or pass --base to rule that out"
	}
	return ""
}
