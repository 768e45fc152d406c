// Package audit says what changed in a set, in terms of cases and not of lines:
// between two revisions, over its whole history, and since the cases were signed.
package audit

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"goldset/gitstore"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/version"
	"goldset/internal/workspace"
	"goldset/report"
)

// state is a set at one commit, in the folder that it had then. Golden here means backed
// by that commit's own signed files; whether any were lost on the way is for the gate to say.
type state struct {
	workspace.Place
	commit string
	trust  *gate.Trust
	items  map[string]*workspace.Item
	broken []gate.Problem
}

func (s *state) golden(item *workspace.Item) bool {
	return item != nil && item.Tier.Confirmed() && s.trust.Judge(item) == nil
}

// comparison is the work of one [Compare].
type comparison struct {
	report.Diff
	before, after state
	files         []gitstore.Change
	redactor      *redact.Redactor
	now           *holdout.View
}

// Compare describes the way from one revision or version to another. From may also be git's A..B or A...B.
// It shows no text that redaction would hide, nor any of either's holdout or of today's.
func Compare(w *workspace.Workspace, from, to string) (_ *report.Diff, err error) {
	c := &comparison{Diff: report.Diff{Changes: []report.Change{}}}
	c.From, c.To, err = resolveRange(w.Place, from, to)
	if err != nil {
		return nil, err
	}
	c.redactor, err = traffic.AvailableRedactor(w)
	if err != nil {
		return nil, err
	}
	if err := c.read(w.Place); err != nil {
		return nil, err
	}
	pairs := c.pairs()
	for _, p := range pairs {
		c.compareItem(p)
	}
	for _, problem := range c.after.broken { // the cause may quote the file, so verify gives it
		c.Changes = append(c.Changes, report.Change{
			Kind: report.Unreadable, Path: problem.Path, Weakens: true, Detail: fmt.Sprintf("line %d", problem.Line),
		})
	}
	c.Changes = append(c.Changes, compareSigned(c.before.trust, c.after.trust)...)
	c.compareStandIns()
	c.Sort()
	c.WritePatch = func(out io.Writer) error { return w.Repo.WritePatch(out, c.printableFiles(pairs)) }
	return &c.Diff, nil
}

// resolveRange returns the two commits to compare. A...B is what B did since it branched off A.
func resolveRange(place workspace.Place, from, to string) (string, string, error) {
	var sinceFork bool
	if a, b, isRange := strings.Cut(from, ".."); isRange && to == "" {
		from = cmp.Or(a, "HEAD")
		to, sinceFork = strings.CutPrefix(b, ".")
	}
	versions, errVersions := version.List(place)
	resolve := func(ref string) (string, error) {
		if v := version.Named(versions, ref); v != nil {
			return v.Commit, nil
		}
		return place.Repo.Resolve(ref)
	}
	from, errFrom := resolve(from)
	to, errTo := resolve(cmp.Or(to, "HEAD"))
	err := cmp.Or(errVersions, errFrom, errTo)
	if err == nil && sinceFork {
		from, err = place.Repo.MergeBase(from, to)
	}
	return from, to, err
}

// read fills in both states. It parses the files that they share only once.
func (c *comparison) read(place workspace.Place) error {
	before, errBefore := gate.Locate(place, c.From)
	after, errAfter := gate.Locate(place, c.To)
	files, errFiles := place.Repo.Diff(c.From, c.To, before.Dir, after.Dir)
	entries, errEntries := place.Repo.Tree(c.To, after.ItemFolders()...)
	if err := cmp.Or(errBefore, errAfter, errFiles, errEntries); err != nil {
		return err
	}
	c.files = slices.DeleteFunc(files, func(f gitstore.Change) bool { // unread logged text, if someone forced it in
		return before.IsPrivate(f.Path) || after.IsPrivate(f.Path)
	})
	var reading errgroup.Group
	reading.Go(func() error { return c.before.read(before, c.From, gitstore.OldFiles(c.files)) })
	reading.Go(func() error { return c.after.read(after, c.To, entries) })
	reading.Go(func() (err error) {
		c.now, err = holdout.Open(place)
		return err
	})
	return reading.Wait()
}

func (s *state) read(place workspace.Place, commit string, entries []gitstore.Entry) error {
	items, broken, errItems := gate.ReadItems(place, entries)
	trust, errTrust := gate.TrustAt(place, commit)
	*s = state{Place: place, commit: commit, trust: trust, items: map[string]*workspace.Item{}, broken: broken}
	for _, item := range items {
		s.items[item.ID] = item
	}
	return cmp.Or(errTrust, errItems)
}

// pairs matches the items of the two states by id.
func (c *comparison) pairs() (pairs []pair) {
	changed := map[string]bool{}
	for _, file := range c.files {
		changed[file.Path] = true
	}
	for id, item := range c.after.items {
		p := pair{old: item, item: item}
		if changed[item.Path] {
			p.old = c.before.items[id]
		}
		pairs = append(pairs, p)
	}
	for id, old := range c.before.items {
		if c.after.items[id] == nil {
			pairs = append(pairs, pair{old: old})
		}
	}
	return pairs
}

func (c *comparison) hides(p pair) bool {
	hidden := func(item *workspace.Item) bool {
		return item != nil && (c.before.trust.Hides(item) || c.after.trust.Hides(item) || c.now.Hides(item))
	}
	return hidden(p.old) || hidden(p.item)
}

// printableFiles returns the changed files that give no holdout away.
func (c *comparison) printableFiles(pairs []pair) []gitstore.Change {
	byPath := map[string][]pair{} // two, if a file's id changed
	for _, p := range pairs {
		for _, path := range []string{cmp.Or(p.old, p.item).Path, cmp.Or(p.item, p.old).Path} {
			byPath[path] = append(byPath[path], p)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.files), func(f gitstore.Change) bool {
		read := byPath[f.Path]
		if read == nil && (c.before.IsItem(f.Path) || c.after.IsItem(f.Path)) { // unreadable, or a second file with one id
			return c.before.trust.Locked() || c.after.trust.Locked()
		}
		return slices.ContainsFunc(read, c.hides)
	})
}

func (c *comparison) compareStandIns() {
	config := c.after.Path(workspace.ConfigFile)
	edited := slices.ContainsFunc(c.files, func(f gitstore.Change) bool { return f.Path == config })
	if edited && c.GoldenBefore > 0 && c.before.standIns() != c.after.standIns() {
		c.Changes = append(c.Changes, report.Change{
			Kind: report.InputChanged, Path: config, Weakens: true,
			Detail: "the stand-ins, which fill the placeholders of every golden case, and need no signature",
		})
	}
}

// standIns returns that section of the settings as JSON, or "" if there is none that can be read.
func (s *state) standIns() string {
	w, err := workspace.At(s.Place, s.commit)
	if err != nil || w.Config.StandIns.IsZero() {
		return ""
	}
	return string(new(yamlfile.Doc).JSON(&w.Config.StandIns))
}
