package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/workspace"
)

// compareItem adds the changes to one item, which may be nil on either side.
func (d *Diff) compareItem(before, after *state, old, item *workspace.Item, hidden bool) {
	was, is := before.golden(old), after.golden(item)
	if was {
		d.GoldenBefore++
	}
	if is {
		d.GoldenAfter++
	}
	shown := cmp.Or(item, old)
	add := func(kind Kind, weakens bool, detail string, from, to []string) {
		change := Change{Kind: kind, ID: shown.ID, Path: shown.Path, Weakens: weakens, Detail: detail, Hidden: hidden}
		if !hidden {
			change.Input, change.Words = shown.Text(), Words(strings.Join(from, "\n"), strings.Join(to, "\n"))
		}
		d.Changes = append(d.Changes, change)
	}
	if item == nil {
		detail := "a candidate"
		if was {
			detail = "it was golden"
		}
		add(Removed, was, detail, nil, nil)
		return
	}
	var contractBefore, contractAfter []string
	switch {
	case old == nil && is:
		add(Added, false, "", nil, nil)
		contractAfter = contract(item)
	case old == nil:
		add(Added, false, "a candidate", nil, contract(item))
	case old.Digest != item.Digest:
		from, to := contract(old), contract(item)
		if !slices.Equal(from, to) {
			add(ContractChanged, was && slices.ContainsFunc(from, func(clause string) bool { return !slices.Contains(to, clause) }), "", from, to)
		}
		if from, to := conversation(old), conversation(item); !slices.Equal(from, to) {
			add(InputChanged, was, "", from, to)
		}
	case is && !was:
		contractBefore, contractAfter = contract(item), contract(item)
	}
	if old != nil && old.Role != item.Role {
		leavesExport := was && after.trust.Hides(item) && !before.trust.Hides(old)
		add(RoleMoved, leavesExport, fmt.Sprintf("%s → %s", cmp.Or(old.Role, "none"), cmp.Or(item.Role, "none")), nil, nil)
	}
	switch {
	case is && (!was || old.Digest != item.Digest || old.Tier != item.Tier):
		backing, _ := after.trust.Backing(item)
		downgraded := was && old.Tier == casefile.HumanConfirmed && item.Tier == casefile.OracleConfirmed
		add(Confirmed, downgraded, fmt.Sprintf("%s by %s", item.Tier, after.trust.Chain.NameOf(backing.Receipt.Signer)), contractBefore, contractAfter)
	case !is && item.Tier.Confirmed() && (was || old != item):
		_, reason := after.trust.Backing(item)
		add(Unbacked, true, cmp.Or(reason, "its role is locked"), nil, nil)
	case was && !is:
		if revocation := after.trust.Revocation(item.ID); revocation != nil {
			add(Revoked, true, fmt.Sprintf("by %s: %s", after.trust.Chain.NameOf(revocation.Receipt.Signer), revocation.Receipt.Get("reason")), nil, nil)
		} else {
			add(Unconfirmed, true, "set back by hand", nil, nil)
		}
	}
}

// contract returns an item's assertions, one a line.
func contract(item *workspace.Item) (lines []string) {
	if item.Case == nil {
		return jsonLines(item.Scenario.Assertions)
	}
	for _, a := range item.Case.Assertions {
		lines = append(lines, a.String())
	}
	return lines
}

// conversation returns all that a runner sends, one turn a line.
func conversation(item *workspace.Item) (lines []string) {
	if item.Case == nil {
		return jsonLines(item.Scenario.Turns)
	}
	for _, turn := range item.Case.History {
		lines = append(lines, turn.Role+": "+turn.Content)
	}
	return append(lines, item.Case.Input)
}

func jsonLines[T any](values []T) (lines []string) {
	for _, value := range values {
		line, _ := json.Marshal(value) // it was read from YAML, so it has a JSON form
		lines = append(lines, string(line))
	}
	return lines
}
