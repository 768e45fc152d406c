package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Reasons for which a confirmation is refused.
var (
	ErrNoContract  = errors.New("no assertions, so it would pass whatever the answer")
	ErrBadContract = fmt.Errorf("%w: a contract cannot be signed as it stands", gate.ErrCheckFailed)
	ErrChanged     = errors.New("changed since it was reviewed")
)

// Confirmation asks for items to be confirmed as the working tree has them.
type Confirmation struct {
	IDs      []string
	Oracle   bool                 // confirm as oracle_confirmed, and not as a person
	Add      []casefile.Assertion // added to each case first
	Reason   string               // optional; kept in the receipt
	Seen     map[string]string    // if set, the digest that each id had when the person reviewed it
	InHook   bool                 // called from a pre-commit hook: the files join the commit that is under way
	Verdicts VerdictBuilder       // if set, its batch is signed into the same commit
	// Ask, if set, is told of names and addresses in the assertions. Its error stops the signing.
	Ask func(warnings []string) error
}

// Confirm signs one receipt for the items, sets their trust_tier, moves them
// out of the inbox, and commits. It confirms all or none.
func (l *Ledger) Confirm(c Confirmation) (Outcome, error) {
	reason, err := l.remark(c.Reason)
	if err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) error {
		tier := TierOf(c.Oracle)
		if err := t.identity().May(tier); err != nil {
			return err
		}
		items, err := t.signable(c)
		if err != nil {
			return err
		}
		if err := t.confirm(items, tier, reason); err != nil {
			return err
		}
		if err := t.signVerdicts(tier, c.Verdicts); err != nil {
			return err
		}
		if c.InHook {
			t.outcome = Outcome{IDs: workspace.IDs(items), Staged: true}
			return t.apply("Confirm", false, l.Workspace.Repo.StageFromHook)
		}
		return t.commitItems("Confirm", items, reason)
	})
}

// TierOf returns the tier of an oracle's or a person's confirmation.
func TierOf(oracle bool) casefile.Tier {
	if oracle {
		return casefile.OracleConfirmed
	}
	return casefile.HumanConfirmed
}

// signable returns the items with the added assertions, if nothing stands against
// signing them. It saves those assertions, so that they outlast a failure to sign or commit.
func (t *transaction) signable(c Confirmation) ([]*workspace.Item, error) {
	items, err := t.lookup(c.IDs)
	if err != nil {
		return nil, err
	}
	edited := make([]*workspace.Item, len(items))
	for i, item := range items {
		edited[i], err = t.withAssertions(item, c.Add)
		switch {
		case err != nil:
			return nil, err
		case c.Seen != nil && c.Seen[item.ID] != item.Digest:
			return nil, hint.With(fmt.Errorf("%s: %w", item.Path, ErrChanged), "look at it again before you confirm it")
		case !edited[i].HasContract:
			return nil, hint.With(fmt.Errorf("%s %s has %w", item.Noun(), item.ID, ErrNoContract),
				"say what a good answer holds: `goldset confirm %s --must-claim TEXT`, or --must-mention for exact words"+
					"\n`goldset suggest %[1]s` offers assertions", item.ID)
		}
	}
	if err := t.refuseFaults(edited); err != nil {
		return nil, err
	}
	if err := t.refuseText(edited); err != nil {
		return nil, err
	}
	for i, item := range edited {
		if item == items[i] {
			continue
		}
		if err := writeFile(t.Workspace.Repo, item.Path, item.Data); err != nil {
			return nil, err
		}
	}
	return edited, t.askAboutNames(edited, c.Ask)
}

func (t *transaction) withAssertions(item *workspace.Item, add []casefile.Assertion) (*workspace.Item, error) {
	if len(add) == 0 {
		return item, nil
	}
	if !item.IsCase() {
		return nil, fmt.Errorf("%s is a scenario; its assertions are edited in %s", item.ID, item.Path)
	}
	c := *item.Case
	for _, a := range add {
		if !slices.Contains(c.Assertions, a) {
			c.Assertions = append(slices.Clip(c.Assertions), a)
		}
	}
	data, err := casefile.Rewrite(item.Path, item.Data, &c)
	if err != nil {
		return nil, err
	}
	return t.Workspace.ParseItem(item.Path, data)
}

// refuseFaults refuses the contracts that no answer could meet, or that get one of their own examples wrong.
func (t *transaction) refuseFaults(items []*workspace.Item) error {
	var lines []string
	for _, item := range items {
		for _, fault := range item.Faults() {
			if t.hides(item) {
				fault.Detail = "the details would quote the locked holdout"
			}
			line := item.Line("assertions")
			lines = append(lines, fmt.Sprintf("\n  %s:%d: %s: %s", item.Path, line, fault.Kind, fault.Detail))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return hint.With(fmt.Errorf("%w%s", ErrBadContract, strings.Join(lines, "")),
		"nothing was signed; change the assertions, or an example that is graded wrongly")
}

func (t *transaction) confirm(items []*workspace.Item, tier casefile.Tier, reason string) error {
	newRoles, err := t.rolesForNew(items)
	if err != nil {
		return err
	}
	var entries []gate.Entry
	for _, item := range items {
		if !t.signedAlready(item, tier) || newRoles[item.ID] != "" {
			entries = append(entries, gate.Entry{ID: item.ID, Digest: item.Digest, Tier: tier, Role: newRoles[item.ID]})
		}
	}
	if err := t.signReceipt(items, entries, reason); err != nil {
		return err
	}
	for _, item := range items {
		role := cmp.Or(newRoles[item.ID], t.trust.LockedRole(item), item.Role)
		if err := t.restate(item, tier, role); err != nil {
			return err
		}
	}
	return t.writeIntents(items)
}

// signedAlready reports whether the user's own confirmation backs the item at a tier.
func (t *transaction) signedAlready(item *workspace.Item, tier casefile.Tier) bool {
	claimed := *item
	claimed.Tier = tier
	backing, _ := t.trust.Backing(&claimed)
	return backing != nil && backing.Receipt.Signer == t.key.Fingerprint()
}

// signReceipt signs entries, each superseding all that went before it for its id.
func (t *transaction) signReceipt(items []*workspace.Item, entries []gate.Entry, reason string) error {
	for _, item := range items {
		for _, earlier := range t.trust.Entries(item.ID) {
			t.include(earlier.Receipt.Path)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	for i, e := range entries {
		for _, earlier := range t.trust.Entries(e.ID) {
			entries[i].Supersedes = append(entries[i].Supersedes, earlier.Receipt.Hash)
		}
	}
	receipt, err := gate.SignReceipt(t.key, t.trust.Chain, reason, entries)
	if err == nil {
		t.write(t.Workspace.Path(workspace.Receipts, receipt.Hash), receipt.Data)
	}
	return err
}
