package ledger

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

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
	return l.run(func(s *session) (Outcome, error) {
		if err := s.identity().May(casefile.OracleConfirmed); err != nil {
			return Outcome{}, err
		}
		// A deleted case can be revoked too, so that restoring its file does not make it golden.
		items, err := s.lookupOr(ids, func(id string) bool { return len(s.trust.Entries(id)) > 0 })
		if err != nil {
			return Outcome{}, err
		}
		var entries []gate.Entry
		for _, item := range items {
			if item.InInbox || !item.Tier.Confirmed() && len(s.trust.Entries(item.ID)) == 0 {
				return Outcome{}, hint.With(fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrNotConfirmed), "`goldset reject %s` drops a candidate", item.ID)
			}
			if s.trust.Revocation(item.ID) == nil {
				entries = append(entries, gate.Entry{ID: item.ID, Tier: casefile.Unconfirmed})
			}
		}
		if err := s.signReceipt(items, entries, reason); err != nil {
			return Outcome{}, err
		}
		present := slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return item.Data == nil })
		for _, item := range present {
			if err := s.restate(item, casefile.Unconfirmed, item.Role); err != nil {
				return Outcome{}, err
			}
		}
		if err := s.refusePersonalData(s.editedSinceHead(present)); err != nil {
			return Outcome{}, err
		}
		return s.commitItems("Revoke", items, reason)
	})
}

// lookupOr is [workspace.Workspace.LookupOr], sorted by id.
func (s *session) lookupOr(ids []string, known func(id string) bool) ([]*workspace.Item, error) {
	items, err := s.Workspace.LookupOr(ids, known)
	slices.SortFunc(items, func(a, b *workspace.Item) int { return strings.Compare(a.ID, b.ID) })
	return items, s.explainSparse(err)
}

// editedSinceHead returns the items whose text history does not hold yet.
func (s *session) editedSinceHead(items []*workspace.Item) []*workspace.Item {
	folders := make([]string, len(items)) // few enough for a command line, however many the items
	for i, item := range items {
		folders[i] = path.Dir(item.Path)
	}
	slices.Sort(folders)
	committed, _ := s.committedItems(slices.Compact(folders)...)
	digests := make(map[string]bool, len(committed))
	for _, item := range committed {
		digests[item.Digest] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return digests[item.Digest] })
}

// Reject deletes candidates, and commits their ids alone so that nobody's logs bring them back.
func (l *Ledger) Reject(ids []string) (Outcome, error) {
	return l.run(func(s *session) (Outcome, error) {
		w := l.Workspace
		items, err := s.lookupOr(ids, func(id string) bool { // rejected already, or half
			_, err := os.Stat(w.Repo.File(w.RejectionPath(id)))
			return err == nil
		})
		if err != nil {
			return Outcome{}, err
		}
		for _, item := range items {
			if item.Tier.Confirmed() {
				return Outcome{}, hint.With(fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrConfirmed), "first run `goldset revoke %s --reason TEXT`", item.ID)
			}
			if s.write(w.RejectionPath(item.ID), []byte{}); item.InInbox {
				s.leftover = append(s.leftover, item.Path)
			} else {
				s.write(item.Path, nil)
			}
		}
		return s.commitItems("Reject", items, "")
	})
}

// Propose moves candidates that a person has read out of the inbox, unconfirmed, and commits them.
func (l *Ledger) Propose(ids []string) (Outcome, error) {
	return l.run(func(s *session) (Outcome, error) {
		items, err := s.lookup(ids)
		if err != nil {
			return Outcome{}, err
		}
		if err := s.refusePersonalData(items); err != nil {
			return Outcome{}, err
		}
		for _, item := range items {
			if item.Tier.Confirmed() && !item.InInbox {
				return Outcome{}, fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrNotInInbox)
			}
			if err := s.restate(item, casefile.Unconfirmed, item.Role); err != nil {
				return Outcome{}, err
			}
		}
		return s.commitItems("Propose", items, "")
	})
}
