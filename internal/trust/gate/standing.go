package gate

import (
	"cmp"
	"fmt"
	"slices"

	"goldset/internal/workspace"
	"goldset/report"
)

func (e *Entry) supersedes(earlier *Entry) bool {
	return slices.Contains(e.Supersedes, earlier.Receipt.Hash)
}

// Backing returns the confirmation that makes an item golden at the tier that
// it claims, or else why there is none. This is the one definition of golden:
// the item has a contract, and a confirmation of its id, digest and tier counts,
// is not superseded, supersedes every revocation, and has no rival.
func (t *Trust) Backing(item *workspace.Item) (*Entry, string) {
	if !item.HasContract {
		return nil, "it has no assertions"
	}
	entries := t.entries[item.ID]
	var reason string
	for _, e := range entries {
		if e.Revokes() || e.Digest != item.Digest || e.Tier != item.Tier {
			continue
		}
		reason = t.against(e, entries)
		if reason == "" {
			return e, ""
		}
	}
	return nil, cmp.Or(reason, t.unmatched(item))
}

// unmatched says why no confirmation matches an item, supposing that none does.
func (t *Trust) unmatched(item *workspace.Item) string {
	for _, e := range t.strays[item.ID] {
		if e.Digest == item.Digest {
			return "its receipt " + t.foreign(e.Receipt.Document)
		}
	}
	reason := "no receipt confirms it"
	for _, e := range t.entries[item.ID] {
		if e.Digest == item.Digest {
			return fmt.Sprintf("it was confirmed as %s", e.Tier)
		}
		if !e.Revokes() {
			reason = "its content changed after it was confirmed"
		}
	}
	return reason
}

// against says why a confirmation does not stand among its case's entries, or "".
func (t *Trust) against(e *Entry, entries []*Entry) string {
	if reason := t.lapsed(e, entries); reason != "" {
		return reason
	}
	for _, rival := range entries {
		if !rival.Revokes() && rival.Digest != e.Digest && t.lapsed(rival, entries) == "" {
			return fmt.Sprintf("%s and %s confirmed different contents, and neither saw the other's", t.by(e), t.by(rival))
		}
	}
	return ""
}

func (t *Trust) lapsed(e *Entry, entries []*Entry) string {
	for _, other := range entries {
		if other.Revokes() && !e.supersedes(other) {
			return fmt.Sprintf("%s revoked it (%s)", t.by(other), other.Receipt.Get("reason"))
		}
	}
	for _, other := range entries {
		if other.supersedes(e) {
			return t.by(other) + " has since confirmed another version of it"
		}
	}
	switch {
	case t.Counts(e.Receipt.Signer, e.Receipt.Hash, e.Tier):
		return ""
	case t.Chain.Head().Reviewer(e.Receipt.Signer).Role == report.Oracle:
		return t.by(e) + " is an oracle, and cannot confirm as a person"
	}
	return fmt.Sprintf("the key of %s was removed, and this confirmation was not kept", t.by(e))
}

func (t *Trust) by(e *Entry) string { return t.Chain.NameOf(e.Receipt.Signer) }

func (t *Trust) superseded(e *Entry) bool {
	return slices.ContainsFunc(t.entries[e.ID], func(later *Entry) bool { return later.supersedes(e) })
}

// orphaned reports whether an item lacks backing only because the key that confirmed it was removed.
func (t *Trust) orphaned(item *workspace.Item) bool {
	return t.Revocation(item.ID) == nil && slices.ContainsFunc(t.entries[item.ID], func(e *Entry) bool {
		removed := t.Chain.Head().Reviewer(e.Receipt.Signer).Role == "" && !t.kept[e.Receipt.Hash]
		return removed && e.Digest == item.Digest && !t.superseded(e)
	})
}

// Revocation returns a revocation of an id that nothing supersedes, or nil.
func (t *Trust) Revocation(id string) *Entry {
	for _, e := range t.entries[id] {
		if e.Revokes() && !t.superseded(e) {
			return e
		}
	}
	return nil
}

// fate says what has become of a confirmation that was once made.
func (t *Trust) fate(e *Entry) string {
	switch {
	case t.foreign(e.Receipt.Document) != "":
		return "void: its receipt " + t.foreign(e.Receipt.Document)
	case !t.present[e.Receipt.Hash]:
		return "its receipt was deleted"
	}
	if reason := t.against(e, t.entries[e.ID]); reason != "" {
		return "ended: " + reason
	}
	return "stands"
}

// Edited reports whether an item claims a confirmation that was made for other
// content. One that was revoked, or never confirmed, must be confirmed by name.
func (t *Trust) Edited(item *workspace.Item) bool {
	if item.InInbox || !item.Tier.Confirmed() || t.Revocation(item.ID) != nil {
		return false
	}
	backing, _ := t.Backing(item)
	other := func(e *Entry) bool { return !e.Revokes() && e.Digest != item.Digest }
	return backing == nil && slices.ContainsFunc(t.entries[item.ID], other)
}

// Judge returns what the gate holds against an item, or nil. An honest
// candidate has nothing against it, and is not golden either.
func (t *Trust) Judge(item *workspace.Item) *Problem {
	if role := t.LockedRole(item); role != "" && role != item.Role {
		return &Problem{
			Path: item.Path, Line: item.Line("set_role"), ID: item.ID,
			Reason: fmt.Sprintf("the role of %s %s is locked as %s", item.Noun(), item.ID, role), Fix: RepairFix,
		}
	}
	if !item.Tier.Confirmed() {
		return nil
	}
	backing, reason := t.Backing(item)
	if backing != nil {
		return nil
	}
	fix := fmt.Sprintf("review it and run `%s`, or set trust_tier to unconfirmed", confirmCommand(item))
	if t.Revocation(item.ID) != nil {
		fix = fmt.Sprintf("run `goldset repair` to leave it revoked, or review it and run `%s`", confirmCommand(item))
	}
	return &Problem{
		Path: item.Path, Line: item.Line("trust_tier"), ID: item.ID,
		Reason: fmt.Sprintf("%s %s claims %s, but %s", item.Noun(), item.ID, item.Tier, reason), Fix: fix,
	}
}
