package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"goldset/gitstore"
	"goldset/internal/base/parallel"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

// history collects the events of one walk.
type history struct {
	place  workspace.Place
	trust  *gate.Trust
	id     string
	events []report.Event
}

// History lists what was done to the set up to a commit, oldest first, or only
// what concerns the item with the given id, whose file is or was at paths.
func History(
	place workspace.Place, commit string, trust *gate.Trust, id string, paths ...string,
) ([]report.Event, error) {
	if id == "" {
		paths = []string{place.Path(workspace.Cases), place.Path(workspace.Scenarios)}
	}
	changes, err := place.Repo.Changes([]string{commit}, append(gate.SignedPaths(place), paths...)...)
	if err != nil {
		return nil, err
	}
	sides, err := place.Repo.Sides(changes)
	if err != nil {
		return nil, err
	}
	each := make([]history, len(changes))
	parallel.For(len(changes), func(i int) {
		each[i] = history{place: place, trust: trust, id: id}
		each[i].read(changes[i], sides[i][0], sides[i][1])
	})
	events := []report.Event{}
	for start, end := 0, 0; start < len(changes); start = end {
		var inCommit []report.Event
		for end = start; end < len(changes) && changes[end].Commit == changes[start].Commit; end++ {
			inCommit = append(inCommit, each[end].events...)
		}
		events = append(events, inOrder(inCommit)...)
	}
	return events, addCommits(place.Repo, trust.Chain, events)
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
	parallel.For(len(ids), func(i int) { signatures[i] = CheckSignature(repo, chain, commits[ids[i]].Signed) })
	for i := range events {
		e := &events[i]
		at, _ := slices.BinarySearch(ids, e.Commit)
		e.CommitSignature = signatures[at]
		e.By = cmp.Or(e.By, commits[e.Commit].Author)
		e.Time = cmp.Or(e.Time, commits[e.Commit].Time).UTC()
	}
	return nil
}

func (h *history) read(c gitstore.Change, before, after []byte) {
	switch section := h.place.Section(c.Path); {
	case h.place.IsItem(c.Path):
		h.readItem(c, before, after)
	case !gate.IsSigned(h.place, c.Path):
	case section == workspace.LockFile:
		h.readLock(c, string(before), string(after))
	case after == nil:
		if h.id == "" || strings.Contains(string(before), h.id) {
			h.add(c, report.Event{Action: report.Removed, ID: h.id, Detail: "the signed file " + c.Path})
		}
	default:
		if err := h.readDocument(c, section, after); err != nil && (h.id == "" || strings.Contains(string(after), h.id)) {
			bad := report.Signature{State: report.SignatureBad}
			h.add(c, report.Event{Action: report.Unreadable, ID: h.id, Detail: err.Error(), Signature: bad})
		}
	}
}

func (h *history) add(c gitstore.Change, e report.Event) {
	e.Commit, e.Path, e.Signature.State = c.Commit, c.Path, cmp.Or(e.Signature.State, report.SignatureNone)
	if h.id == "" || e.ID == h.id {
		h.events = append(h.events, e)
	}
}

func (h *history) addSigned(c gitstore.Change, signer, when string, e report.Event) {
	e.Time, _ = time.Parse(time.RFC3339, when) // without one, the commit's time is shown
	e.By, e.Signature = h.trust.Chain.NameOf(signer), byKey(h.trust.Chain, signer)
	h.add(c, e)
}

func (h *history) readItem(c gitstore.Change, before, after []byte) {
	old, _ := h.place.ParseItem(c.Path, before) // nil where the file is absent or broken
	item, _ := h.place.ParseItem(c.Path, after)
	if item == nil {
		if old != nil && after == nil {
			h.add(c, report.Event{Action: report.Removed, ID: old.ID})
		} else if old != nil {
			h.add(c, report.Event{Action: report.Unreadable, ID: old.ID})
		}
		return
	}
	add := func(when bool, action report.ChangeKind, detail string) {
		if when {
			h.add(c, report.Event{Action: action, ID: item.ID, Detail: detail})
		}
	}
	add(old == nil, report.Added, "")
	if old != nil {
		add(!slices.Equal(contract(old), contract(item)), report.ContractChanged, "")
		add(!slices.Equal(Given(old), Given(item)), report.InputChanged, "")
		add(old.Role != item.Role, report.RoleMoved, roleMove(old, item))
		add(old.Tier.Confirmed() && !item.Tier.Confirmed(), report.Unconfirmed, "set back by hand")
	}
	newClaim := item.Tier.Confirmed() && (old == nil || old.Tier != item.Tier)
	add(newClaim, report.Unbacked, fmt.Sprintf("set to %s with no receipt in the commit", item.Tier))
}

func (h *history) readDocument(c gitstore.Change, section string, data []byte) error {
	add := func(doc *signing.Document, e report.Event) { h.addSigned(c, doc.Signer, doc.Time, e) }
	switch section {
	case workspace.Policies:
		p, err := gate.ParsePolicy(c.Path, data)
		if err != nil {
			return err
		}
		detail := "not part of today's chain of policies"
		if i := h.trust.Chain.Index(p.Hash); i >= 0 {
			detail = describePolicy(h.trust.Chain[:i+1])
		}
		add(p.Document, report.Event{Action: report.PolicyChanged, Detail: detail})
	case workspace.Verdicts:
		v, err := gate.ParseVerdicts(c.Path, data)
		if err != nil {
			return err
		}
		for card, detail := range describeVerdicts(v) {
			add(v.Document, report.Event{Action: report.Judged, ID: card, Detail: detail})
		}
	default:
		r, err := gate.ParseReceipt(c.Path, data)
		if err != nil {
			return err
		}
		for _, e := range r.Entries {
			if e.Revokes() {
				add(r.Document, report.Event{Action: report.Revoked, ID: e.ID, Detail: r.Get("reason")})
			} else {
				detail := fmt.Sprintf("%s, content %.12s; %s", e.Tier, e.Digest, h.trust.Fate(e))
				if reason := r.Get("reason"); reason != "" {
					detail += "; " + reason
				}
				add(r.Document, report.Event{Action: report.Confirmed, ID: e.ID, Detail: detail})
			}
		}
	}
	return nil
}

func (h *history) readLock(c gitstore.Change, before, after string) {
	lines := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	}
	for _, line := range onlyIn(lines(before), lines(after), strings.TrimSpace) {
		if e, _ := gate.ParseEvent(line); e != nil {
			h.add(c, report.Event{Action: report.Removed, Detail: "a signed " + e.Kind + " line"})
		}
	}
	if c.Merge { // a merge adds no line; each parent's has been seen
		return
	}
	for _, line := range onlyIn(lines(after), lines(before), strings.TrimSpace) {
		e, _ := gate.ParseEvent(line)
		if e == nil {
			continue
		}
		event := report.Event{}
		event.Action, event.Detail = describeEvent(e)
		if h.id != "" && strings.Contains(line, `"`+h.id+`"`) {
			event.ID = h.id
		}
		h.addSigned(c, e.Signer, e.Time, event)
	}
}
