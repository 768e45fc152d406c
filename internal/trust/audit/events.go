package audit

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

// eventsIn says what one change to a file did.
func (h *history) eventsIn(c gitstore.Change) []report.Event {
	before := h.files[gitstore.Entry{Path: c.Path, Blob: c.Old}]
	after := h.files[gitstore.Entry{Path: c.Path, Blob: c.New}]
	switch {
	case after.item != nil:
		return itemEvents(before.item, after.item)
	case before.item != nil && c.New == "":
		return []report.Event{{Action: report.Removed, ID: before.item.ID}}
	case before.item != nil:
		return []report.Event{{Action: report.Unreadable, ID: before.item.ID}}
	case !gate.IsSigned(h.place, c.Path):
		return nil
	case gate.HoldsLines(h.place, c.Path):
		return h.lineEvents(c, gate.Lines(before.data), gate.Lines(after.data))
	case c.New == "":
		return h.ifNamedIn(before.data, report.Event{Action: report.Removed, Detail: "the signed file " + c.Path})
	}
	statement, err := gate.ParseStatement(h.place, c.Path, after.data)
	if err != nil {
		bad := report.Signature{State: report.SignatureBad}
		return h.ifNamedIn(after.data, report.Event{Action: report.Unreadable, Detail: err.Error(), Signature: bad})
	}
	return h.signedEvents(statement)
}

// ifNamedIn returns the event of a file that cannot speak for itself, if its text has the id that is asked about.
func (h *history) ifNamedIn(text []byte, e report.Event) []report.Event {
	if !bytes.Contains(text, []byte(h.id)) {
		return nil
	}
	e.ID = h.id
	return []report.Event{e}
}

// itemEvents takes a nil old for a new item.
func itemEvents(old, item *workspace.Item) (events []report.Event) {
	add := func(action report.ChangeKind, detail string) {
		events = append(events, report.Event{Action: action, ID: item.ID, Detail: detail})
	}
	if old == nil {
		add(report.Added, "")
	} else {
		if contractChanged(old, item) {
			add(report.ContractChanged, "")
		}
		if inputChanged(old, item) {
			add(report.InputChanged, "")
		}
		if old.Role != item.Role {
			add(report.RoleMoved, roleMove(old, item))
		}
		if old.Tier.Confirmed() && !item.Tier.Confirmed() {
			add(report.Unconfirmed, "set back by hand")
		}
	}
	if item.Tier.Confirmed() && (old == nil || old.Tier != item.Tier) {
		add(report.Unbacked, fmt.Sprintf("set to %s with no receipt in the commit", item.Tier))
	}
	return events
}

func (h *history) lineEvents(c gitstore.Change, before, after []string) (events []report.Event) {
	for _, line := range onlyIn(before, after, asIs) {
		if lost, _ := gate.ParseStatement(h.place, c.Path, []byte(line)); lost != nil {
			events = append(events, report.Event{Action: report.Removed, Detail: lost.Stamp().Noun})
		}
	}
	if c.Merge { // a merge adds no line; each parent's has been seen
		return events
	}
	for _, line := range onlyIn(after, before, asIs) {
		if gained, _ := gate.ParseStatement(h.place, c.Path, []byte(line)); gained != nil {
			events = append(events, h.signedEvents(gained)...)
		}
	}
	return events
}

func (h *history) signedEvents(statement gate.Statement) (events []report.Event) {
	stamp, chain := statement.Stamp(), h.trust.Chain
	signed, _ := time.Parse(time.RFC3339, stamp.Time) // without one, the commit's time is shown
	for _, act := range statement.Acts(h.trust) {
		if slices.Contains(act.Mentions, h.id) {
			act.ID = h.id
		}
		events = append(events, report.Event{
			Time: signed, Action: act.Kind, ID: act.ID, Detail: act.Detail,
			By: chain.NameOf(stamp.Signer), Signature: chain.SignatureBy(stamp.Signer),
		})
	}
	return events
}
