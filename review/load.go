package review

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/reviewing"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

// load reads the set afresh, and deals its cards.
func (q *queue) load() error {
	stamps, err := q.restamp()
	if err != nil {
		return err
	}
	report, view, err := q.checkHead()
	if err != nil {
		return err
	}
	items, err := q.readItems(report.Items)
	if err != nil {
		return err
	}
	decided, err := reviewing.Decisions(q.ws).All()
	if err != nil {
		return err
	}
	failures, err := q.src.Decks.Failures(q.src.Run)
	if err != nil {
		return err
	}
	before := q.entries
	earlier := q.byID
	q.entries, q.byID = nil, map[string]*entry{}
	q.hidden = 0
	q.head, q.holdout = report, view
	for _, item := range items {
		e := &entry{decision: decided[item.ID], golden: report.IsGolden(item)}
		if item.IsCase() { // a scenario takes no examples, so its failures cannot be graded
			e.failures = failures[item.ID]
		}
		if !q.deals(item, e) {
			continue
		}
		if view.Hides(item) {
			q.hidden++
			continue
		}
		e.inherit(earlier[item.ID])
		e.hold(item)
		e.loaded = e.version
		q.entries = append(q.entries, e)
		q.byID[item.ID] = e
	}
	slices.SortFunc(q.entries, byUrgency)
	q.noteGone(before)
	q.peers = newPeers(report, view, q.entries)
	q.stamps = stamps
	return nil
}

// checkHead runs the gate, unless it has passed this very commit, and looks afresh for a locked holdout.
func (q *queue) checkHead() (*gate.Report, *holdout.View, error) {
	commit, _ := q.ws.Repo.Resolve("HEAD") // the gate reports a repository with no commit
	if q.head == nil || q.head.Commit != commit || len(q.head.Problems) > 0 {
		return holdout.Check(q.ws.Place, gate.Options{})
	}
	view, err := holdout.Of(q.head)
	return q.head, view, err
}

// readItems returns the working tree's items as redaction now has them, and notes the files that cannot be read.
func (q *queue) readItems(committed []*workspace.Item) ([]*workspace.Item, error) {
	ws, err := q.src.Traffic.Inbox()
	if err != nil {
		return nil, err
	}
	q.redactor, err = q.src.Traffic.Redactor()
	if err != nil {
		return nil, err
	}
	parsed := slices.Clone(committed)
	for _, e := range q.entries {
		parsed = append(parsed, e.item)
	}
	items, broken, err := ws.ReadableItems(parsed...)
	q.broken = nil
	for _, cause := range broken {
		q.broken = append(q.broken, cause.Error())
	}
	return items, err
}

// deals reports whether an item is one of this review's cards.
func (q *queue) deals(item *workspace.Item, e *entry) bool {
	failed := len(e.failures) > 0
	switch {
	case q.src.FailuresOnly && !failed:
		return false
	case q.src.IDs != nil:
		return slices.Contains(q.src.IDs, item.ID)
	}
	return failed || !e.golden
}

// byUrgency puts a run's failures first, then the log's, and then what stands for the most traffic.
func byUrgency(a, b *entry) int {
	return cmp.Or(
		cmp.Compare(severity(b.reasons()), severity(a.reasons())),
		cmp.Compare(b.source().Count, a.source().Count),
		cmp.Compare(a.item.Intent, b.item.Intent),
		cmp.Compare(a.item.ID, b.item.ID),
	)
}

// noteGone keeps the decided cards that have left the review, so that the summary can say so.
func (q *queue) noteGone(before []*entry) {
	q.gone = slices.DeleteFunc(q.gone, func(l Lapse) bool { return q.byID[l.ID] != nil })
	for _, e := range before {
		if e.state.decided() && q.byID[e.item.ID] == nil {
			// Its text is not kept, since it may have been erased or have joined the holdout.
			const why = "its file is gone or cannot be read, or it was settled elsewhere"
			q.gone = append(q.gone, Lapse{ID: e.item.ID, Title: e.item.Noun() + " " + e.item.ID, Why: why})
		}
	}
}

// current returns a card's entry with its file as it is on disk now.
func (q *queue) current(id string) (*entry, error) {
	if err := q.follow(); err != nil {
		return nil, err
	}
	e := q.byID[id]
	if e != nil && q.reread(e) {
		return e, nil
	}
	if e != nil || len(q.broken) > 0 { // another program has moved, settled, broken or mended its file
		if err := q.load(); err != nil {
			return nil, err
		}
	}
	if e := q.byID[id]; e != nil {
		return e, nil
	}
	const advice = "its file is gone or cannot be read, or someone has settled it; nothing was changed"
	return nil, hint.With(fmt.Errorf("case %s %w", id, ErrNoCard), advice)
}

// reread holds an entry's file as it is now, and reports whether it is still the same card.
func (q *queue) reread(e *entry) bool {
	if q.unchanged(e) {
		return true
	}
	item, err := q.ws.ReadItem(e.item.Path)
	if err != nil || item.ID != e.item.ID || item.Tier != e.item.Tier || item.Role != e.item.Role {
		return false
	}
	if q.holdout.Hides(item) {
		return false
	}
	e.golden = false // nobody has signed what the other program wrote
	e.hold(item)
	return true
}

// unchanged reports whether an entry's file has the bytes that it holds. That is far quicker than parsing them.
func (q *queue) unchanged(e *entry) bool {
	file := q.ws.Repo.File(e.item.Path)
	if info, err := os.Stat(file); err != nil || info.Size() != int64(len(e.item.Data)) {
		return false
	}
	data, err := os.ReadFile(file)
	return err == nil && bytes.Equal(data, e.item.Data)
}

// seen is [queue.current] for a change: the file must be the one that the person saw.
func (q *queue) seen(ref Ref) (*entry, error) {
	e, err := q.current(ref.ID)
	if err == nil && e.version != ref.Version {
		return nil, changed(e)
	}
	return e, err
}

func changed(e *entry) error {
	return hint.With(fmt.Errorf("the card has %w", ErrChanged),
		"another tab or program wrote %s; nothing was overwritten, so look at the card again", e.item.Path)
}
