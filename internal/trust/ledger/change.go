package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// change is the files of one commit.
type change struct {
	writes   []gate.File // in order; nil data deletes
	also     []string    // already written
	leftover []string    // inbox files to delete once the commit stands
	// withIntents commits intents.yaml too: mined cases name its intents, and other clones need it for coverage and drift.
	withIntents bool
}

func (c *change) write(path string, data []byte) {
	c.writes = append(c.writes, gate.File{Path: path, Data: data})
}

// place writes an item's new content where it belongs, which moves it out of the inbox.
func (s *session) place(item *workspace.Item, data []byte) {
	path := item.Path
	if item.InInbox {
		path = s.Workspace.CasePath(item.ID)
		s.leftover = append(s.leftover, item.Path)
		s.withIntents = true
	} else { // an interrupted move may have left its inbox file behind
		s.leftover = append(s.leftover, s.Workspace.InboxPath(item.ID))
	}
	s.write(path, data)
}

func (s *session) commit(message string, ids []string) (Outcome, error) {
	repo := s.Workspace.Repo
	outcome := Outcome{IDs: append([]string{}, ids...)}
	err := s.apply(func(paths []string) (err error) {
		outcome.Commit, err = repo.Commit(message, s.key.File, paths)
		outcome.Staged = err == nil && outcome.Commit == "" && repo.Interrupted()
		return err
	})
	if err != nil && hint.Of(err) == "" {
		err = hint.With(err, "nothing was committed and your edits are kept; run the command again once the cause is gone")
	}
	return outcome, err
}

// commitItems commits a change to items, under a subject that starts with verb.
func (s *session) commitItems(verb string, items []*workspace.Item, body string) (Outcome, error) {
	outcome, err := s.commit(strings.TrimSpace(subject(verb, items)+"\n\n"+body), idsOf(items))
	outcome.What = workspace.Count(items)
	return outcome, err
}

// apply writes the change and hands its paths to record. If either fails, it puts the old files back.
func (s *session) apply(record func(paths []string) error) error {
	paths := slices.Clone(s.also)
	if s.withIntents {
		paths = append(paths, s.Workspace.Path(workspace.IntentsFile))
	}
	for _, file := range s.writes {
		paths = append(paths, file.Path)
	}
	undo, err := s.writeAll()
	if err == nil {
		err = record(paths)
	}
	if err != nil {
		for _, file := range slices.Backward(undo) {
			err = errors.Join(err, s.put(file))
		}
		return err
	}
	for _, path := range s.leftover {
		err = errors.Join(err, s.put(gate.File{Path: path}))
	}
	return err
}

// writeAll writes the signed files in order, and then the items that rest on
// them. It returns what each file that it changed held before.
func (s *session) writeAll() (undo []gate.File, err error) {
	const waiting = 16 // a write mostly waits for the disk, so cores are not the limit
	var mu sync.Mutex
	replace := func(file gate.File) error {
		old, err := os.ReadFile(s.Workspace.Repo.File(file.Path))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if bytes.Equal(old, file.Data) && (old == nil) == (file.Data == nil) {
			return nil
		}
		if err := s.put(file); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		undo = append(undo, gate.File{Path: file.Path, Data: old})
		return nil
	}
	for _, file := range s.writes {
		if s.Workspace.IsItem(file.Path) {
			continue
		}
		if err := replace(file); err != nil {
			return undo, err
		}
	}
	var items errgroup.Group
	items.SetLimit(waiting)
	for _, file := range s.writes {
		if s.Workspace.IsItem(file.Path) {
			items.Go(func() error { return replace(file) })
		}
	}
	err = items.Wait()
	return undo, err
}

func (s *session) put(file gate.File) error {
	path := s.Workspace.Repo.File(file.Path)
	if file.Data != nil {
		return files.Write(path, file.Data)
	}
	return files.Remove(path)
}

// subject returns a commit's first line, such as "Confirm case 3f9a1c0be2d4".
func subject(verb string, items []*workspace.Item) string {
	if len(items) == 1 {
		return fmt.Sprintf("%s %s %s", verb, items[0].Noun(), items[0].ID)
	}
	return verb + " " + workspace.Count(items)
}

func idsOf(items []*workspace.Item) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return ids
}

// ErrNoReason means that a change which must be explained was not.
var ErrNoReason = errors.New("a reason is required")

// reason prepares a user's explanation for history: redacted, and on one line.
func (l *Ledger) reason(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", hint.With(ErrNoReason, "pass --reason TEXT")
	}
	redactor, err := traffic.Redactor(l.Workspace)
	if err != nil {
		return "", err
	}
	return display.Line(redactor.Text(text), 0), nil
}
