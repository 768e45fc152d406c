package audit

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/parallel"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/version"
	"goldset/internal/workspace"
	"goldset/report"
)

// History lists what was done up to HEAD, oldest first: to the item with the given
// id or, if that is "", to the whole set, with its versions at the end.
func History(w *workspace.Workspace, id string) ([]report.Event, error) {
	if id != "" {
		return historyOfItem(w, id)
	}
	events, err := walk(w.Place, "", w.ItemFolders()...)
	if err != nil {
		return nil, err
	}
	versions, err := version.Verified(w.Place)
	for _, v := range versions {
		events = append(events, report.Event{
			Time: v.Time.UTC(), Action: report.Released, By: v.By, Detail: v.Tag + ": " + v.Reason, Commit: v.Commit,
			Signature: v.Signature, CommitSignature: report.Signature{State: report.SignatureNone},
		})
	}
	return events, err
}

// historyOfItem also finds an item that has been deleted, by its full id.
func historyOfItem(w *workspace.Workspace, id string) ([]report.Event, error) {
	if err := casefile.CheckID(id); err != nil {
		return nil, fmt.Errorf("%w: %w", workspace.ErrUnknownID, err)
	}
	var paths []string
	found, missing := w.Lookup(id)
	if missing == nil {
		id, paths = found[0].ID, []string{found[0].Path}
	}
	events, err := walk(w.Place, id, append(paths, w.CasePath(id), w.ScenarioPath(id))...)
	if err == nil && len(events) == 0 {
		return events, missing
	}
	return events, err
}

// walk lists the events in the signed files and at some paths. If id is not "", it keeps those that concern it.
func walk(place workspace.Place, id string, paths ...string) ([]report.Event, error) {
	h := &history{place: place, id: id}
	var reading errgroup.Group
	reading.Go(func() (err error) {
		h.trust, err = gate.TrustAt(place, "HEAD")
		return err
	})
	changes, err := place.Repo.Changes([]string{"HEAD"}, append(gate.SignedPaths(place), paths...)...)
	if err := cmp.Or(reading.Wait(), err); err != nil {
		return nil, err
	}
	if err := h.readFiles(changes); err != nil {
		return nil, err
	}
	commits := gitstore.ByCommit(changes)
	each := make([][]report.Event, len(commits))
	parallel.For(len(commits), func(i int) { each[i] = h.eventsOf(commits[i]) })
	events := append([]report.Event{}, slices.Concat(each...)...)
	return events, addCommits(place.Repo, h.trust.Chain, events)
}

// history is what one walk knows.
type history struct {
	place workspace.Place
	trust *gate.Trust
	id    string
	files map[gitstore.Entry]file // an absent one has no data
}

// file is one version of a file.
type file struct {
	data []byte
	item *workspace.Item // nil unless it is a sound case or scenario
}

// readFiles reads each version once, although one change's new file is the next one's old file.
func (h *history) readFiles(changes []gitstore.Change) error {
	h.files = map[gitstore.Entry]file{}
	var entries []gitstore.Entry
	for _, entry := range slices.Concat(gitstore.NewFiles(changes), gitstore.OldFiles(changes)) {
		if _, listed := h.files[entry]; !listed {
			h.files[entry] = file{}
			entries = append(entries, entry)
		}
	}
	read := make([]file, len(entries))
	err := gate.InParallel(h.place.Repo, entries, func(i int, f gate.File) {
		read[i].data = f.Data
		if h.place.IsItem(f.Path) {
			read[i].item, _ = h.place.ParseItem(f.Path, f.Data)
		}
	})
	for i, entry := range entries {
		h.files[entry] = read[i]
	}
	return err
}

func (h *history) eventsOf(commit []gitstore.Change) (events []report.Event) {
	for _, c := range commit {
		for _, e := range h.eventsIn(c) {
			e.Commit, e.Path = c.Commit, c.Path
			e.Signature.State = cmp.Or(e.Signature.State, report.SignatureNone)
			if h.id == "" || e.ID == h.id {
				events = append(events, e)
			}
		}
	}
	return inOrder(events)
}

// inOrder puts a commit's edits before its signed records, and those, of which a
// squash may hold many, in the order of signing. A tier that a record of the
// same commit explains is no event of its own.
func inOrder(events []report.Event) []report.Event {
	signed := map[string]bool{}
	for _, e := range events {
		signed[e.ID] = signed[e.ID] || e.Signature.State != report.SignatureNone
	}
	slices.SortStableFunc(events, func(a, b report.Event) int { return a.Time.Compare(b.Time) })
	return slices.DeleteFunc(events, func(e report.Event) bool {
		return (e.Action == report.Unbacked || e.Action == report.Unconfirmed) && signed[e.ID]
	})
}

func addCommits(repo *gitstore.Repo, chain gate.Chain, events []report.Event) error {
	ids := make([]string, len(events))
	for i, e := range events {
		ids[i] = e.Commit
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	commits, err := repo.Commits(ids)
	if err != nil {
		return err
	}
	signatures := make([]report.Signature, len(ids))
	parallel.For(len(ids), func(i int) { signatures[i] = chain.CheckSignature(repo, commits[ids[i]].Signed) })
	for i := range events {
		e := &events[i]
		at, _ := slices.BinarySearch(ids, e.Commit)
		e.CommitSignature = signatures[at]
		e.By = cmp.Or(e.By, commits[e.Commit].Author)
		e.Time = cmp.Or(e.Time, commits[e.Commit].Time).UTC()
	}
	return nil
}
