package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Reasons for which a confirmation is refused.
var (
	ErrNoContract = errors.New("no assertions, so it would pass whatever the answer")
	ErrChanged    = errors.New("changed since it was reviewed")
)

// Confirmation asks for items to be confirmed as the working tree has them.
type Confirmation struct {
	IDs    []string
	Oracle bool                 // confirm as oracle_confirmed, and not as a person
	Add    []casefile.Assertion // added to each case first
	Seen   map[string]string    // if set, the digest that each id had when the person reviewed it
	InHook bool                 // called from a pre-commit hook: the files join the commit that is under way
}

// Confirm signs one receipt for the items, sets their trust_tier, moves them
// out of the inbox, and commits. It confirms all or none.
func (l *Ledger) Confirm(c Confirmation) (Outcome, error) {
	return l.run(func(s *session) (Outcome, error) {
		items, err := s.prepareConfirmation(c)
		if err != nil {
			return Outcome{}, err
		}
		if c.InHook {
			return Outcome{IDs: idsOf(items), Staged: true}, s.apply(l.Workspace.Repo.StageFromHook)
		}
		return s.commitItems("Confirm", items, "")
	})
}

// TierOf returns the tier of an oracle's or a person's confirmation.
func TierOf(oracle bool) casefile.Tier {
	if oracle {
		return casefile.OracleConfirmed
	}
	return casefile.HumanConfirmed
}

func (s *session) prepareConfirmation(c Confirmation) ([]*workspace.Item, error) {
	tier := TierOf(c.Oracle)
	if err := s.identity().May(tier); err != nil {
		return nil, err
	}
	items, err := s.lookup(c.IDs)
	if err != nil {
		return nil, err
	}
	if items, err = s.withContracts(items, c); err != nil {
		return nil, err
	}
	newRoles, err := s.rolesForNew(items)
	if err != nil {
		return nil, err
	}
	var entries []gate.Entry
	for _, item := range items {
		claimed := *item
		claimed.Tier = tier
		if backing, _ := s.trust.Backing(&claimed); backing == nil || backing.Receipt.Signer != s.key.Fingerprint() || newRoles[item.ID] != "" {
			entries = append(entries, gate.Entry{ID: item.ID, Digest: item.Digest, Tier: tier, Role: newRoles[item.ID]})
		}
	}
	if err := s.signReceipt(items, entries, ""); err != nil {
		return nil, err
	}
	for _, item := range items {
		if err := s.restate(item, tier, cmp.Or(newRoles[item.ID], s.trust.LockedRole(item), item.Role)); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// withContracts checks that the items can be confirmed, and then saves the added
// assertions, so that they outlast a failure to sign or commit.
func (s *session) withContracts(items []*workspace.Item, c Confirmation) ([]*workspace.Item, error) {
	edited := slices.Clone(items)
	for i, item := range items {
		var err error
		if edited[i], err = s.withAssertions(item, c.Add); err != nil {
			return nil, err
		}
		if c.Seen != nil && c.Seen[item.ID] != item.Digest {
			return nil, hint.With(fmt.Errorf("%s: %w", item.Path, ErrChanged), "look at it again before you confirm it")
		}
		if !edited[i].HasContract {
			return nil, hint.With(fmt.Errorf("%s %s has %w", item.Noun(), item.ID, ErrNoContract),
				"say what a good answer holds: `goldset confirm %s --must-mention TEXT`", item.ID)
		}
	}
	if err := s.refusePersonalData(edited); err != nil {
		return nil, err
	}
	for i, item := range edited {
		if item != items[i] {
			if err := s.put(gate.File{Path: item.Path, Data: item.Data}); err != nil {
				return nil, err
			}
		}
	}
	return edited, nil
}

func (s *session) withAssertions(item *workspace.Item, add []casefile.Assertion) (*workspace.Item, error) {
	if len(add) == 0 {
		return item, nil
	}
	if item.Case == nil {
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
	return s.Workspace.ParseItem(item.Path, data)
}

func (s *session) refusePersonalData(items []*workspace.Item) error {
	redactor, err := traffic.Redactor(s.Workspace)
	if err != nil {
		return err
	}
	return gate.Fail(gate.PersonalData(s.Workspace.Place, redactor, items))
}

// signReceipt signs entries, each superseding all that went before it for its id.
func (s *session) signReceipt(items []*workspace.Item, entries []gate.Entry, reason string) error {
	for _, item := range items {
		for _, earlier := range s.trust.Entries(item.ID) {
			s.finish(earlier.Receipt.Path)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	for i, e := range entries {
		for _, earlier := range s.trust.Entries(e.ID) {
			entries[i].Supersedes = append(entries[i].Supersedes, earlier.Receipt.Hash)
		}
	}
	receipt, err := gate.SignReceipt(s.key, s.trust.Chain, reason, entries)
	if err == nil {
		s.write(s.Workspace.Path(workspace.Receipts, receipt.Hash), receipt.Data)
	}
	return err
}

// restate writes an item with another tier or role, and proves that its content stayed.
func (s *session) restate(item *workspace.Item, tier casefile.Tier, role casefile.Role) error {
	data, err := restated(s.Workspace.Place, item, tier, role)
	if err == nil {
		s.place(item, data)
	}
	return err
}

func restated(place workspace.Place, item *workspace.Item, tier casefile.Tier, role casefile.Role) (data []byte, err error) {
	if data = item.Data; tier != item.Tier {
		data, err = casefile.SetTier(item.Path, data, tier)
	}
	if err == nil && role != item.Role {
		data, err = casefile.SetRole(item.Path, data, role)
	}
	if err != nil {
		return nil, err
	}
	if after, err := place.ParseItem(item.Path, data); err != nil || after.Digest != item.Digest || after.Tier != tier || after.Role != role {
		return nil, fmt.Errorf("%s: its layout cannot be edited safely; give each key its own line", item.Path)
	}
	return data, nil
}
