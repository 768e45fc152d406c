package logs

import (
	"slices"

	"goldset/internal/traffic/tree"
)

// These methods make the settings a [rows.Layout] for logs.

// IsHeader reports whether a row names a known shape. Below what may be a header
// itself, one cell that says "question" is not enough: it is likely to be data.
func (s *settings) IsHeader(header []*tree.Node, doubtful bool) bool {
	p := newPlan(header, s.mapping)
	if p.shape == nil || !doubtful {
		return p.shape != nil
	}
	known := map[int]bool{}
	for _, r := range slices.Concat(p.routes[:]...) {
		known[r.member] = true
	}
	_, remapped := s.mapping[fieldInput]
	loneInput := len(header) == 1 && tree.NamesOf("input prompt").Has(header[0].Key)
	return len(known)+len(p.signals) > 1 || remapped || loneInput
}

// NoHeader says that the table has no input.
func (s *settings) NoHeader(widest []*tree.Node) error { return s.noInput(widest) }

// TimeColumns returns the columns that may hold the timestamp.
func (s *settings) TimeColumns(header []*tree.Node) (columns []int) {
	for _, r := range newPlan(header, s.mapping).routes[fieldTime] {
		if r.member != flattened {
			columns = append(columns, r.member)
		}
	}
	return columns
}

// IsWrapper reports whether the last member has the name of a list of rows, and the object is no row itself.
func (s *settings) IsWrapper(members []*tree.Node) bool {
	return len(members) > 0 && listKeys.Has(members[len(members)-1].Key) && newPlan(members, s.mapping).shape == nil
}
