// Package split splits a set into dev, regression and holdout.
//
// The split depends only on ids, intents and text, in integer arithmetic, so
// every clone computes the same one. Near duplicates, and turns of one
// conversation, share a role: otherwise a dev case would give the holdout away.
package split

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"goldset/casefile"
	"goldset/internal/workspace"
)

// Member is an item that needs a role, or whose role others must respect.
type Member struct {
	Item     *workspace.Item
	Role     casefile.Role
	Fixed    bool // the role cannot change
	Released bool // people may have run it, so it cannot enter the holdout
}

// order is the order in which roles win ties.
var order = []casefile.Role{casefile.Regression, casefile.Dev, casefile.Holdout}

func percents(config workspace.HoldoutConfig) map[casefile.Role]int {
	return map[casefile.Role]int{
		casefile.Regression: 100 - config.Percent - config.DevPercent,
		casefile.Dev:        config.DevPercent,
		casefile.Holdout:    config.Percent,
	}
}

// Split gives every member a role, keeping those that they have where it can.
// It deals the groups of one intent after another to whichever role is furthest
// behind its share, which keeps both each intent and the whole in proportion.
func Split(members []Member, config workspace.HoldoutConfig) {
	share, dealt, total := percents(config), map[casefile.Role]int{}, 0
	groups := groupsOf(members)
	slices.SortStableFunc(groups, func(a, b group) int { // those with a role count first within their intent
		return cmp.Or(
			cmp.Compare(a[0].Item.Intent, b[0].Item.Intent),
			cmp.Compare(b.settled(), a.settled()),
			cmp.Compare(a.lot(), b.lot()),
		)
	})
	for _, g := range groups {
		total += len(g)
		role := g.settled()
		if role == "" {
			role = slices.MaxFunc(g.allowed(), func(a, b casefile.Role) int {
				return cmp.Compare(share[a]*total-100*dealt[a], share[b]*total-100*dealt[b])
			})
		}
		dealt[role] += len(g)
		g.set(role)
	}
}

// Extend gives a role to the members that are not fixed, each by its own id or
// its near duplicates alone, so that parallel branches need not agree on a count.
func Extend(members []Member, config workspace.HoldoutConfig) {
	share := percents(config)
	for _, g := range groupsOf(members) {
		role, lot := g.settled(), int(g.lot()%100)
		for _, next := range g.allowed() {
			lot -= share[next]
			if role == "" && lot < 0 {
				role = next
			}
		}
		g.set(cmp.Or(role, casefile.Regression))
	}
}

func (g group) lot() uint64 {
	sum := sha256.Sum256([]byte(g[0].Item.ID))
	return binary.BigEndian.Uint64(sum[:])
}

func (g group) allowed() []casefile.Role {
	if slices.ContainsFunc(g, func(m *Member) bool { return m.Released }) {
		return order[:len(order)-1]
	}
	return order
}

// settled returns the role that the group has already, or "". A twin of a case
// in the locked holdout follows it there.
func (g group) settled() casefile.Role {
	for _, role := range slices.Backward(order) {
		if slices.ContainsFunc(g, func(m *Member) bool { return m.Fixed && m.Role == role }) {
			return role
		}
	}
	for _, role := range g.allowed() {
		if slices.ContainsFunc(g, func(m *Member) bool { return m.Role == role }) {
			return role
		}
	}
	return ""
}

func (g group) set(role casefile.Role) {
	for _, m := range g {
		if m.Fixed {
			continue
		}
		m.Role = role
		if role == casefile.Holdout && m.Released {
			m.Role = casefile.Regression
		}
	}
}

// Retire moves to regression the holdout members that were seen, with their near duplicates.
func Retire(members []Member, seen func(id string) bool) {
	for _, g := range groupsOf(members) {
		if !slices.ContainsFunc(g, func(m *Member) bool { return seen(m.Item.ID) }) {
			continue
		}
		for _, m := range g {
			if m.Role == casefile.Holdout {
				m.Role = casefile.Regression
			}
		}
	}
}
