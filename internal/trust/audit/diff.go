// Package audit says what changed in a set, in terms of cases and not of lines:
// between two revisions, and over its whole history.
package audit

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"goldset/gitstore"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

// state is a set at one commit. Golden here means backed by that commit's own
// signed files; whether any were lost on the way is for the gate to say.
type state struct {
	place  workspace.Place
	trust  *gate.Trust
	items  map[string]*workspace.Item
	broken []gate.Problem
}

func (s *state) golden(item *workspace.Item) bool {
	return item != nil && item.Tier.Confirmed() && s.trust.Judge(item) == nil
}

// Revision is a set at a commit, in the folder that it had then.
type Revision struct {
	workspace.Place
	Commit string
}

// comparison is the work of one [Compare].
type comparison struct {
	report.Diff
	before, after *state
	redactor      *redact.Redactor
	hiddenNow     func(*workspace.Item) bool
}

// Compare describes the way from one revision to another. It shows no text that
// the redactor would hide, nor any of either's holdout, nor of an item that hiddenNow accepts.
func Compare(from, to Revision, redactor *redact.Redactor, hiddenNow func(*workspace.Item) bool) (*report.Diff, error) {
	files, err := to.Repo.Diff(from.Commit, to.Commit, from.Dir, to.Dir)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f gitstore.Change) bool { // unread logged text, if someone forced it in
		section := cmp.Or(to.Section(f.Path), from.Section(f.Path))
		return section == workspace.Inbox || section == workspace.Cache
	})
	c := &comparison{redactor: redactor, hiddenNow: hiddenNow}
	c.Diff = report.Diff{From: from.Commit, To: to.Commit, Changes: []report.Change{}}
	c.before, c.after, err = readStates(from, to, files)
	if err != nil {
		return nil, err
	}
	hiddenPaths := c.compareItems()
	for _, problem := range c.after.broken { // the cause may quote the file, so verify gives it
		c.Changes = append(c.Changes, report.Change{
			Kind: report.Unreadable, Path: problem.Path, Weakens: true, Detail: fmt.Sprintf("line %d", problem.Line),
		})
	}
	c.Changes = append(c.Changes, compareSigned(to.Place, c.before.trust, c.after.trust)...)
	if standIns(from) != standIns(to) && c.GoldenBefore > 0 {
		c.Changes = append(c.Changes, report.Change{
			Kind: report.InputChanged, Path: to.Path(workspace.ConfigFile), Weakens: true,
			Detail: "the stand-ins, which fill the placeholders of every golden case, and need no signature",
		})
	}
	c.Sort()
	files = slices.DeleteFunc(files, func(f gitstore.Change) bool {
		hidden, read := hiddenPaths[f.Path]
		if !read && (to.IsItem(f.Path) || from.IsItem(f.Path)) { // unreadable on both sides, or a second file with one id
			return c.before.trust.Locked() || c.after.trust.Locked()
		}
		return hidden
	})
	c.WritePatch = func(w io.Writer) error { return to.Repo.WritePatch(w, files) }
	return &c.Diff, nil
}

// standIns returns that section of a revision's settings as JSON, or "" if it has none that can be read.
func standIns(at Revision) string {
	w, err := workspace.At(at.Place, at.Commit)
	if err != nil || w.Config.StandIns.IsZero() {
		return ""
	}
	return string(new(yamlfile.Doc).JSON(&w.Config.StandIns))
}

func (c *comparison) hides(item *workspace.Item) bool {
	return item != nil && (c.before.trust.Hides(item) || c.after.trust.Hides(item) || c.hiddenNow(item))
}

// compareItems returns, for each file that it read, whether its text is hidden.
func (c *comparison) compareItems() (hiddenPaths map[string]bool) {
	hiddenPaths = map[string]bool{}
	ids := maps.Clone(c.before.items)
	maps.Copy(ids, c.after.items)
	for id := range ids {
		old, item := c.before.items[id], c.after.items[id]
		hidden := c.hides(old) || c.hides(item)
		hiddenPaths[cmp.Or(old, item).Path], hiddenPaths[cmp.Or(item, old).Path] = hidden, hidden
		c.compareItem(pair{old: old, item: item, hidden: hidden})
	}
	return hiddenPaths
}

// readStates parses the files that both commits share only once.
func readStates(from, to Revision, files []gitstore.Change) (before, after *state, err error) {
	changed := map[string]bool{}
	var old []gitstore.Entry
	for _, c := range files {
		changed[c.Path] = true
		if c.Old != "" {
			old = append(old, gitstore.Entry{Path: c.Path, Blob: c.Old})
		}
	}
	entries, err := to.Repo.Tree(to.Commit, to.Path(workspace.Cases), to.Path(workspace.Scenarios))
	if err != nil {
		return nil, nil, err
	}
	before, err = readState(from, old)
	if err != nil {
		return nil, nil, err
	}
	after, err = readState(to, entries)
	if err != nil {
		return nil, nil, err
	}
	for id, item := range after.items {
		if !changed[item.Path] {
			before.items[id] = item
		}
	}
	return before, after, nil
}

func readState(at Revision, entries []gitstore.Entry) (*state, error) {
	trust, err := gate.TrustAt(at.Place, at.Commit, gate.Pin(""))
	if err != nil {
		return nil, err
	}
	items, broken, err := gate.ReadItems(at.Place, entries)
	s := &state{place: at.Place, trust: trust, items: make(map[string]*workspace.Item, len(items)), broken: broken}
	for _, item := range items {
		s.items[item.ID] = item
	}
	return s, err
}
