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
	files       []gate.File     // the signed files that trust was made of
	uncommitted map[string]bool // those of them that HEAD lacks
	view        *holdout.View   // opened when first needed

	writes  []gate.File // nil data deletes
	also    []string    // to commit, and already written
	read    []gate.File // the files that the writes were made from, as they were then
	spent   []spentFile
	hookEnv []string // for the hooks that the commit runs
	erasing bool     // aborting a merge must not bring back what it deletes
}

// run makes one change to a set whose signed files are in order.
func (l *Ledger) run(do func(*transaction) (Outcome, error)) (Outcome, error) {
	return l.runUnchecked(func(t *transaction) (Outcome, error) {
		if err := gate.Fail(t.trust.Problems); err != nil {
			return Outcome{}, err
		}
		for _, p := range t.trust.Chain {
			t.include(p.Path)
		}
		return do(t)
	})
}

func (l *Ledger) runUnchecked(do func(*transaction) (Outcome, error)) (Outcome, error) {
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
	t := &transaction{Ledger: l}
	t.files, t.uncommitted, err = l.signedFiles()
	if err != nil {
		return Outcome{}, err
	}
	t.trust = gate.NewTrust(l.Workspace.Place, t.files, gate.Pin(""))
	t.key, err = l.Key(t.trust.Chain)
	if err != nil {
		return Outcome{}, err
	}
	for _, path := range l.spending {
		t.spent = append(t.spent, spentFile{Path: path})
	}
	return do(t)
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
	t.read = append(t.read, gate.File{Path: item.Path, Data: item.Data})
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
	t.read = append(t.read, gate.File{Path: item.Path, Data: item.Data})
	t.write(path, data)
	t.spent = append(t.spent, spentFile{Path: item.Path, Successor: path})
}

// commitItems commits a change to items, under a subject such as "Confirm case 3f9a1c0be2d4".
func (t *transaction) commitItems(verb string, items []*workspace.Item, body string) (Outcome, error) {
	subject := verb + " " + workspace.Count(items)
	if len(items) == 1 {
		subject = fmt.Sprintf("%s %s %s", verb, items[0].Noun(), items[0].ID)
	}
	outcome, err := t.commit(strings.TrimSpace(subject+"\n\n"+body), idsOf(items))
	outcome.What = workspace.Count(items)
	return outcome, err
}

func (t *transaction) commit(message string, ids []string) (Outcome, error) {
	repo := t.Workspace.Repo
	outcome := Outcome{IDs: append([]string{}, ids...)}
	inMerge := repo.Interrupted()
	subject, _, _ := strings.Cut(message, "\n")
	err := t.apply(subject, inMerge, func(paths []string) (err error) {
		outcome.Commit, err = repo.WithEnv(t.hookEnv...).Commit(message, t.key.File, paths)
		return err
	})
	if err != nil && hint.Of(err) == "" {
		err = hint.With(err, "nothing was committed and your edits are kept; run the command again once the cause is gone")
	}
	outcome.Staged = err == nil && inMerge
	return outcome, err
}

// apply writes the change under the journal's protection, and hands the paths to
// commit to record. In a merge that only stages them, so the journal stays open.
func (t *transaction) apply(subject string, inMerge bool, record func(paths []string) error) error {
	if err := t.checkUnchanged(); err != nil {
		return err
	}
	entry, paths, err := t.plan(subject, inMerge)
	if err != nil {
		return err
	}
	j, err := openJournal(t.Workspace.Repo)
	if err != nil {
		return err
	}
	if err := j.push(entry); err != nil {
		return err
	}
	err = j.writeAll(entry)
	if err == nil {
		err = record(paths)
	}
	switch {
	case err != nil:
		if undoErr := j.undo(entry.Edits); undoErr != nil {
			return errors.Join(err, undoErr) // the next command finds the entry, and tries again
		}
		return errors.Join(err, j.pop())
	case inMerge:
		return nil
	}
	if err := j.finish(entry, t.Notice); err != nil {
		t.Notice("The change is committed, but tidying up after it failed: " + err.Error())
		return nil //nolint:nilerr // the next command finds the entry, and tries again
	}
	return j.pop()
}

// checkUnchanged refuses to overwrite a file that was saved while a signature was pending.
func (t *transaction) checkUnchanged() error {
	for _, file := range t.read {
		now, err := readFile(t.Workspace.Repo, file.Path)
		if err != nil {
			return err
		}
		if !workspace.SameLines(now, file.Data) {
			return hint.With(fmt.Errorf("%s: %w", file.Path, ErrChanged),
				"it was saved just now, so nothing was committed; look at it, and run the command again")
		}
	}
	return nil
}

// plan returns the journal's entry for the change, and the paths to commit.
func (t *transaction) plan(subject string, inMerge bool) (entry *journalEntry, paths []string, err error) {
	w := t.Workspace
	entry = &journalEntry{Subject: subject, InMerge: inMerge}
	entry.Head, _ = w.Repo.Resolve("HEAD") // "" before the first commit
	paths = slices.Clone(t.also)
	for _, file := range t.writes {
		section := w.Section(file.Path)
		local := file.Local || section == workspace.Inbox || section == workspace.Cache
		if !local {
			paths = append(paths, file.Path)
		}
		before, err := readFile(w.Repo, file.Path)
		if err != nil {
			return nil, nil, err
		}
		if fingerprint(before) != fingerprint(file.Data) {
			entry.Edits = append(entry.Edits, edit{
				Path: file.Path, Before: before, Existed: before != nil, After: fingerprint(file.Data),
				Local: local, data: file.Data,
			})
		}
	}
	for _, file := range t.spent {
		data, err := readFile(w.Repo, file.Path)
		if err != nil {
			return nil, nil, err
		}
		if data != nil {
			file.Was = fingerprint(data)
			entry.Spent = append(entry.Spent, file)
		}
	}
	if !inMerge {
		return entry, paths, nil
	}
	states, err := w.Repo.Status(paths)
	for i, e := range entry.Edits {
		if t.erasing {
			entry.Edits[i].Before, entry.Edits[i].Existed = nil, false
		} else {
			entry.Edits[i].OwnWork = !e.Local && states[e.Path].Unstaged()
		}
	}
	return entry, paths, err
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

func idsOf(items []*workspace.Item) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return ids
}
