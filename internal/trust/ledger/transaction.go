package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// transaction is one change in progress. It holds the repository's lock.
type transaction struct {
	*Ledger
	trust       *gate.Trust
	key         *signing.Key
	uncommitted map[string]bool // the signed files that HEAD lacks
	isNew       bool            // there is no signed file at all
	view        *holdout.View   // opened when first needed

	writes  []gate.File       // nil data deletes
	also    []string          // to commit, and already written
	read    []*workspace.Item // those that the writes were made from
	spent   []spentFile
	hookEnv []string // for the hooks that the commit runs
	erasing bool     // aborting a merge must not bring back what it deletes

	outcome Outcome
}

// run makes one change to a set whose signed files are in order.
func (l *Ledger) run(do func(*transaction) error) (Outcome, error) {
	return l.runUnchecked(func(t *transaction) error {
		if err := gate.Fail(t.trust.Problems); err != nil {
			return err
		}
		for _, p := range t.trust.Chain {
			t.include(p.Path)
		}
		return do(t)
	})
}

func (l *Ledger) runUnchecked(do func(*transaction) error) (Outcome, error) {
	unlock, err := l.Workspace.Repo.Lock()
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	if _, err := l.Workspace.Repo.UserName(); err != nil {
		return Outcome{}, err
	}
	if err := l.settle(); err != nil {
		return Outcome{}, err
	}
	signed, uncommitted, err := l.signedFiles(gate.SignedSections...)
	if err != nil {
		return Outcome{}, err
	}
	t := &transaction{Ledger: l, trust: gate.NewTrust(l.Workspace.Place, signed), uncommitted: uncommitted}
	t.isNew = len(signed) == 0
	t.key, err = l.findKey(t.trust.Chain)
	if err != nil {
		return Outcome{}, err
	}
	for _, path := range l.spending {
		t.spent = append(t.spent, spentFile{Path: path})
	}
	err = do(t)
	return t.outcome, err
}

// include commits a signed file that the change rests on, if HEAD lacks it, as after a "git reset".
func (t *transaction) include(path string) {
	if t.uncommitted[path] {
		t.also = append(t.also, path)
	}
}

func (t *transaction) write(path string, data []byte) {
	t.writes = append(t.writes, gate.File{Path: path, Data: data})
}

// replace writes an item's file anew, or deletes it, unless it has been saved again since it was read.
func (t *transaction) replace(item *workspace.Item, data []byte) {
	t.read = append(t.read, item)
	t.write(item.Path, data)
}

// place writes an item's new content where it belongs, which moves it out of the inbox.
func (t *transaction) place(item *workspace.Item, data []byte) {
	if !item.InInbox {
		t.replace(item, data)
		t.spent = append(t.spent, spentFile{Path: t.Workspace.InboxPath(item.ID)}) // a copy that a merge made obsolete
		return
	}
	path := t.Workspace.CasePath(item.ID)
	t.read = append(t.read, item)
	t.write(path, data)
	t.spent = append(t.spent, spentFile{Path: item.Path, Successor: path})
}

// commitItems commits a change to items, under a subject such as "Confirm case 3f9a1c0be2d4".
func (t *transaction) commitItems(verb string, items []*workspace.Item, body string) error {
	t.outcome.What = workspace.Count(items)
	subject := verb + " " + t.outcome.What
	if len(items) == 1 {
		subject = fmt.Sprintf("%s %s %s", verb, items[0].Noun(), items[0].ID)
	}
	return t.commit(strings.TrimSpace(subject+"\n\n"+body), items...)
}

// commit ends a change, which may concern some items.
func (t *transaction) commit(message string, items ...*workspace.Item) error {
	repo := t.Workspace.Repo
	t.outcome.IDs = workspace.IDs(items)
	inMerge := repo.Interrupted()
	subject, _, _ := strings.Cut(message, "\n")
	err := t.apply(subject, inMerge, func(paths []string) (err error) {
		t.outcome.Commit, err = repo.WithEnv(t.hookEnv...).Commit(message, t.key.File, paths)
		return err
	})
	if err != nil && hint.Of(err) == "" {
		err = hint.With(err, "nothing was committed and your edits are kept; run the command again once the cause is gone")
	}
	t.outcome.Staged = err == nil && inMerge
	return err
}

// lookup finds items in the working tree.
func (t *transaction) lookup(ids []string) ([]*workspace.Item, error) {
	items, err := t.Workspace.Lookup(ids...)
	return items, t.explainSparse(err)
}

// lookupOr is [workspace.Workspace.LookupOr], sorted by id.
func (t *transaction) lookupOr(ids []string, known func(id string) bool) ([]*workspace.Item, error) {
	items, err := t.Workspace.LookupOr(ids, known)
	slices.SortFunc(items, func(a, b *workspace.Item) int { return strings.Compare(a.ID, b.ID) })
	return items, t.explainSparse(err)
}

// explainSparse says so if a sparse checkout is why an id was not found.
func (t *transaction) explainSparse(err error) error {
	w := t.Workspace
	if !errors.Is(err, workspace.ErrUnknownID) {
		return err
	}
	if _, statErr := os.Stat(w.File(workspace.ConfigFile)); !errors.Is(statErr, fs.ErrNotExist) {
		return err
	}
	const format = "%w; the set is outside this sparse checkout, and `git sparse-checkout add %s` brings it in"
	return fmt.Errorf(format, err, w.Dir)
}
