package ledger

import (
	"errors"
	"fmt"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/workspace"
)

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
	for _, item := range t.read {
		now, err := readFile(t.Workspace.Repo, item.Path)
		if err != nil {
			return err
		}
		if !workspace.SameLines(now, item.Data) {
			return hint.With(fmt.Errorf("%s: %w", item.Path, ErrChanged),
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
		before, err := readFile(w.Repo, file.Path)
		if err != nil {
			return nil, nil, err
		}
		e := edit{
			Path: file.Path, Before: before, Existed: before != nil, After: fingerprint(file.Data),
			Local: file.Local || w.IsPrivate(file.Path), data: file.Data,
		}
		if !e.Local {
			paths = append(paths, e.Path)
		}
		if fingerprint(before) != e.After {
			entry.Edits = append(entry.Edits, e)
		}
	}
	entry.Spent, err = t.spentOnDisk()
	if err == nil && inMerge {
		err = t.prepareForAbort(entry.Edits, paths)
	}
	return entry, paths, err
}

func (t *transaction) spentOnDisk() (spent []spentFile, err error) {
	for _, file := range t.spent {
		data, err := readFile(t.Workspace.Repo, file.Path)
		if err != nil {
			return nil, err
		}
		if data != nil {
			file.Was = fingerprint(data)
			spent = append(spent, file)
		}
	}
	return spent, nil
}

// prepareForAbort says of each edit what must come back, should the merge that is under way be aborted.
func (t *transaction) prepareForAbort(edits []edit, paths []string) error {
	states, err := t.Workspace.Repo.Status(paths)
	for i, e := range edits {
		if t.erasing {
			edits[i].Before, edits[i].Existed = nil, false
		} else {
			edits[i].OwnWork = !e.Local && states[e.Path].Unstaged()
		}
	}
	return err
}
