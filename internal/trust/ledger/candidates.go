package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

// Errors for a candidate that cannot be added, or cannot be rejected.
var (
	ErrExists    = errors.New("the case exists")
	ErrConfirmed = errors.New("is confirmed")
)

// Add writes c, redacted, as a new candidate with the id that its text gives it. It does not commit.
func (l *Ledger) Add(c casefile.Case) (*workspace.Item, error) {
	if strings.TrimSpace(c.Input) == "" {
		return nil, errors.New("a case needs an input")
	}
	redactor, err := traffic.Redactor(l.Workspace)
	if err != nil {
		return nil, err
	}
	c.Tier, c.Role = casefile.Unconfirmed, ""
	c.ID = c.DerivedID()
	added := redactor.Case(c)
	added.Assertions, added.Intent = c.Assertions, c.Intent
	if !bytes.Equal(added.Marshal(), c.Marshal()) {
		l.Notice("Personal data in the case was replaced by placeholders.")
	}
	added.ID = added.DerivedID()
	item, err := l.Workspace.ParseItem(l.Workspace.CasePath(added.ID), added.Marshal())
	if err != nil {
		return nil, err
	}
	if found := traffic.PersonalData(item, redactor); found != nil {
		return nil, hint.With(errors.New(found.Cause+" in an assertion or its intent"),
			"if the value is not personal, run `goldset allow VALUE`")
	}
	if existing := l.Workspace.Existing(added.ID); existing != "" {
		return nil, hint.With(fmt.Errorf("%w: %s", ErrExists, existing),
			"edit that file, or run `goldset confirm %s --must-claim TEXT`", added.ID)
	}
	return item, files.Write(l.Workspace.Repo.File(item.Path), item.Data)
}

// ShowUnread returns the inbox candidates among items that nobody has been shown, and counts them as shown.
func (l *Ledger) ShowUnread(items []*workspace.Item) ([]*workspace.Item, error) {
	w := l.Workspace
	items = slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return !w.Unread(item) })
	if len(items) == 0 {
		return nil, nil
	}
	view, err := holdout.Open(w.Place)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(items, view.Hides); i >= 0 {
		id := items[i].ID
		return nil, hint.With(fmt.Errorf("%w, and candidate %s would give one of its cases away", ErrHoldoutLocked, id),
			"drop it with `goldset reject %s`, or read it with `goldset show %[1]s --reason TEXT`", id)
	}
	w.MarkShown(workspace.CasesOf(items)...)
	return items, nil
}

// Reject deletes candidates, and commits their ids alone so that nobody's logs bring them back.
func (l *Ledger) Reject(ids []string) (Outcome, error) {
	w := l.Workspace
	rejectedAlready := func(id string) bool {
		_, err := os.Stat(w.Repo.File(w.RejectionPath(id)))
		return err == nil
	}
	return l.run(func(t *transaction) error {
		items, err := t.lookupOr(ids, rejectedAlready)
		if err != nil {
			return err
		}
		for _, item := range items {
			if item.Tier.Confirmed() {
				return hint.With(fmt.Errorf("%s %s %w", item.Noun(), item.ID, ErrConfirmed),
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
	return l.run(func(t *transaction) error {
		items, err := t.lookup(ids)
		if err != nil {
			return err
		}
		if err := t.refuseText(items); err != nil {
			return err
		}
		for _, item := range items {
			if item.Tier.Confirmed() && !item.InInbox {
				return fmt.Errorf("%s %s is not in the inbox", item.Noun(), item.ID)
			}
			if err := t.restate(item, casefile.Unconfirmed, item.Role); err != nil {
				return err
			}
		}
		if err := t.writeIntents(items); err != nil {
			return err
		}
		return t.commitItems("Propose", items, "")
	})
}
