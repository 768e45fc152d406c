package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

// pair is one item on both sides of a comparison. It may be nil on either.
type pair struct {
	old, item *workspace.Item
	was, is   bool // golden
}

// view is the part of an item that a change shows, word by word.
type view func(*workspace.Item) []string

// add records a change. Words, if not nil, is compared between the two sides.
func (c *comparison) add(p pair, change report.Change, words view) {
	shown := cmp.Or(p.item, p.old)
	change.ID, change.Path, change.Hidden = shown.ID, shown.Path, c.hides(p)
	if !change.Hidden {
		old, item := c.printable(c.before, p.old), c.printable(c.after, p.item)
		if printable := cmp.Or(item, old); printable != nil {
			change.Input = printable.Text()
		}
		if words != nil && item != nil {
			var before []string
			if old != nil {
				before = words(old)
			}
			change.Words = Words(strings.Join(before, "\n"), strings.Join(words(item), "\n"))
		}
	}
	c.Changes = append(c.Changes, change)
}

// printable returns an item with its personal data hidden, or nil if that cannot be done.
// A diff is often posted where it outlives the commit that is then taken back.
func (c *comparison) printable(side state, item *workspace.Item) *workspace.Item {
	if item == nil {
		return nil
	}
	clean, _ := traffic.Redacted(side.Place, item, c.redactor)
	return clean
}

func (c *comparison) compareItem(p pair) {
	p.was, p.is = c.before.golden(p.old), c.after.golden(p.item)
	if p.was {
		c.GoldenBefore++
	}
	if p.is {
		c.GoldenAfter++
	}
	switch {
	case p.item == nil && p.was:
		c.add(p, report.Change{Kind: report.Removed, Weakens: true, Detail: "it was golden"}, nil)
		return
	case p.item == nil:
		c.add(p, report.Change{Kind: report.Removed, Detail: "a candidate"}, nil)
		return
	case p.old == nil && p.is:
		c.add(p, report.Change{Kind: report.Added}, nil)
	case p.old == nil:
		c.add(p, report.Change{Kind: report.Added, Detail: "a candidate"}, contract)
	default:
		c.compareContent(p)
	}
	c.compareStanding(p)
}

func (c *comparison) compareContent(p pair) {
	if contractChanged(p.old, p.item) {
		c.add(p, report.Change{Kind: report.ContractChanged, Weakens: p.was && weakened(p.old, p.item)}, contract)
	}
	if inputChanged(p.old, p.item) {
		c.add(p, report.Change{Kind: report.InputChanged, Weakens: p.was}, given)
	}
	if p.old.Role != p.item.Role {
		leavesExport := p.was && c.after.trust.Hides(p.item) && !c.before.trust.Hides(p.old)
		c.add(p, report.Change{Kind: report.RoleMoved, Weakens: leavesExport, Detail: roleMove(p.old, p.item)}, nil)
	}
}

func roleMove(old, item *workspace.Item) string {
	return fmt.Sprintf("%s → %s", cmp.Or(old.Role, "none"), cmp.Or(item.Role, "none"))
}

func (c *comparison) compareStanding(p pair) {
	trust := c.after.trust
	switch {
	case p.is && (!p.was || p.old.Digest != p.item.Digest || p.old.Tier != p.item.Tier):
		backing, _ := trust.Backing(p.item)
		change := report.Change{Kind: report.Confirmed, Detail: string(p.item.Tier) + " " + signedBy(trust, backing)}
		change.Weakens = p.was && p.old.Tier == casefile.HumanConfirmed && p.item.Tier == casefile.OracleConfirmed
		if p.old == nil || !p.was && p.old.Digest == p.item.Digest { // no other change shows the contract
			c.add(p, change, contract)
		} else {
			c.add(p, change, nil)
		}
	case !p.is && p.item.Tier.Confirmed() && (p.was || p.old != p.item):
		_, reason := trust.Backing(p.item)
		c.add(p, report.Change{Kind: report.Unbacked, Weakens: true, Detail: cmp.Or(reason, "its role is locked")}, nil)
	case p.was && !p.is && trust.Revocation(p.item.ID) != nil:
		detail := signedBy(trust, trust.Revocation(p.item.ID))
		c.add(p, report.Change{Kind: report.Revoked, Weakens: true, Detail: detail}, nil)
	case p.was && !p.is:
		c.add(p, report.Change{Kind: report.Unconfirmed, Weakens: true, Detail: "set back by hand"}, nil)
	}
}

// signedBy returns "by alice", and the reason if the receipt has one.
func signedBy(trust *gate.Trust, entry *gate.Entry) string {
	by := "by " + trust.Chain.NameOf(entry.Receipt.Signer)
	if reason := entry.Receipt.Get("reason"); reason != "" {
		return by + ": " + reason
	}
	return by
}

func contract(item *workspace.Item) []string { return item.Clauses() }

func given(item *workspace.Item) []string { return item.Given() }

func contractChanged(old, item *workspace.Item) bool {
	return old.Digest != item.Digest && !slices.Equal(old.Clauses(), item.Clauses())
}

func inputChanged(old, item *workspace.Item) bool {
	return old.Digest != item.Digest && !slices.Equal(old.Given(), item.Given())
}
