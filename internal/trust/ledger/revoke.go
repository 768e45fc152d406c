package ledger

import (
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Revoke withdraws confirmations. The items stay, unconfirmed, and no earlier
// confirmation of them can ever count again.
func (l *Ledger) Revoke(ids []string, reason string) (Outcome, error) {
	reason, err := l.reason(reason)
	if err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) error {
		// A deleted case can be revoked too, so that restoring its file does not make it golden.
		items, err := t.lookupOr(ids, t.everConfirmed)
		if err != nil {
			return err
		}
		for _, item := range items {
			if item.InInbox || !item.Tier.Confirmed() && !t.everConfirmed(item.ID) {
				return hint.With(fmt.Errorf("%s %s was never confirmed", item.Noun(), item.ID),
					"`goldset reject %s` drops a candidate", item.ID)
			}
		}
		present := slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return item.Data == nil })
		if err := t.refusePersonalData(t.editedSinceHead(present)); err != nil {
			return err
		}
		if err := t.signRevocation(items, reason); err != nil {
			return err
		}
		for _, item := range present {
			if err := t.restate(item, casefile.Unconfirmed, item.Role); err != nil {
				return err
			}
		}
		return t.commitItems("Revoke", items, reason)
	})
}

// Erase deletes items, wherever they lie, in one commit with a signed revocation
// of those that were ever confirmed. Unlike a rejection, it commits no id of a mere candidate.
func (l *Ledger) Erase(ids []string, reason string) (Outcome, error) {
	reason, err := l.reason(reason)
	if err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) error {
		items, err := t.lookupOr(ids, func(string) bool { return true }) // one that is gone is erased already
		if err != nil {
			return err
		}
		confirmed := slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool {
			return !t.everConfirmed(item.ID)
		})
		if err := t.signRevocation(confirmed, reason); err != nil {
			return err
		}
		t.erasing = true
		for _, item := range items {
			t.replace(item, nil)
			if !item.InInbox {
				t.write(l.Workspace.InboxPath(item.ID), nil)
			}
		}
		for _, item := range confirmed { // so that no colleague's logs bring them back
			t.write(l.Workspace.RejectionPath(item.ID), []byte{})
		}
		t.outcome.What = workspace.Count(items)
		return t.commit("Erase cases\n\n"+reason, items...)
	})
}

func (t *transaction) everConfirmed(id string) bool { return len(t.trust.Entries(id)) > 0 }

func (t *transaction) signRevocation(items []*workspace.Item, reason string) error {
	if len(items) == 0 {
		return nil
	}
	if err := t.identity().May(casefile.OracleConfirmed); err != nil {
		return err
	}
	var entries []gate.Entry
	for _, item := range items {
		if t.trust.Revocation(item.ID) == nil {
			entries = append(entries, gate.Entry{ID: item.ID, Tier: casefile.Unconfirmed})
		}
	}
	return t.signReceipt(items, entries, reason)
}
