package ledger

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Errors for an item that is in the wrong state for a change.
var (
	ErrNotConfirmed = errors.New("was never confirmed")
	ErrConfirmed    = errors.New("is confirmed")
	ErrNotInInbox   = errors.New("is not in the inbox")
)

// Revoke withdraws confirmations. The items stay, unconfirmed, and no earlier
// confirmation of them can ever count again.
func (l *Ledger) Revoke(ids []string, reason string) (Outcome, error) {
	reason, err := l.reason(reason)
	if err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) (Outcome, error) {
		// A deleted case can be revoked too, so that restoring its file does not make it golden.
		items, err := t.lookupOr(ids, t.everConfirmed)
		if err != nil {
			return Outcome{}, err
		}
		for _, item := range items {
			if item.InInbox || !item.Tier.Confirmed() && !t.everConfirmed(item.ID) {
				return Outcome{}, hint.With(fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrNotConfirmed),
					"`goldset reject %s` drops a candidate", item.ID)
			}
		}
		present := slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return item.Data == nil })
		if err := t.refusePersonalData(t.editedSinceHead(present)); err != nil {
			return Outcome{}, err
		}
		if err := t.signRevocation(items, reason); err != nil {
			return Outcome{}, err
		}
		for _, item := range present {
			if err := t.restate(item, casefile.Unconfirmed, item.Role); err != nil {
				return Outcome{}, err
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
	return l.run(func(t *transaction) (Outcome, error) {
		items, err := t.lookupOr(ids, func(string) bool { return true }) // one that is gone is erased already
		if err != nil {
			return Outcome{}, err
		}
		confirmed := slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool {
			return !t.everConfirmed(item.ID)
		})
		if err := t.signRevocation(confirmed, reason); err != nil {
			return Outcome{}, err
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
		outcome, err := t.commit("Erase cases\n\n"+reason, idsOf(items))
		outcome.What = workspace.Count(items)
		return outcome, err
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

// Reject deletes candidates, and commits their ids alone so that nobody's logs bring them back.
func (l *Ledger) Reject(ids []string) (Outcome, error) {
	w := l.Workspace
	rejectedAlready := func(id string) bool {
		_, err := os.Stat(w.Repo.File(w.RejectionPath(id)))
		return err == nil
	}
	return l.run(func(t *transaction) (Outcome, error) {
		items, err := t.lookupOr(ids, rejectedAlready)
		if err != nil {
			return Outcome{}, err
		}
		for _, item := range items {
			if item.Tier.Confirmed() {
				return Outcome{}, hint.With(fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrConfirmed),
					"first run `goldset revoke %s --reason TEXT`", item.ID)
			}
			t.write(w.RejectionPath(item.ID), []byte{})
			t.replace(item, nil)
		}
		return t.commitItems("Reject", items, "")
	})
}

// Propose moves candidates that a person has read out of the inbox, unconfirmed, and commits them.
func (l *Ledger) Propose(ids []string) (Outcome, error) {
	return l.run(func(t *transaction) (Outcome, error) {
		items, err := t.lookup(ids)
		if err != nil {
			return Outcome{}, err
		}
		if err := t.refusePersonalData(items); err != nil {
			return Outcome{}, err
		}
		if err := t.refuseUnread(items); err != nil {
			return Outcome{}, err
		}
		for _, item := range items {
			if item.Tier.Confirmed() && !item.InInbox {
				return Outcome{}, fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrNotInInbox)
			}
			if err := t.restate(item, casefile.Unconfirmed, item.Role); err != nil {
				return Outcome{}, err
			}
		}
		if err := t.writeIntents(items); err != nil {
			return Outcome{}, err
		}
		return t.commitItems("Propose", items, "")
	})
}
