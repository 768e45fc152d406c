package logs

import (
	"maps"
	"slices"

	"goldset/internal/traffic/tree"
	"goldset/report"
)

// rating is numeric feedback. Whether it is bad depends on the scale.
type rating struct {
	name  string
	value float64
}

// spread sums up the ratings of one name.
type spread struct {
	count                   int
	above1, above5, above10 int
	low                     float64
}

// scale returns the smallest usual scale that holds all but one in a hundred of
// the ratings, so that a slip such as 44 for 4 does not turn the rest bad.
func (s spread) scale(name string) report.RatingScale {
	scale := func(low, high, badBelow float64) report.RatingScale {
		return report.RatingScale{Name: name, Low: low, High: high, BadBelow: badBelow}
	}
	slips := s.count / 100
	switch {
	case s.above10 > slips:
		return scale(0, 100, 41)
	case s.above5 > slips:
		return scale(min(s.low, 1), 10, 4.5)
	case s.above1 > slips && s.low >= 0, s.low == 1 && starNames.Has(name):
		return scale(min(s.low, 1), 5, 2.5)
	case s.low < 0:
		return scale(s.low, -s.low, 0)
	}
	return scale(0, 1, 0.5)
}

// starNames tell what a rating of 1 is where there are no others: the worst of five, and not a thumb up.
var starNames = tree.NamesOf("rating user_rating stars star_rating csat customer_rating customer_satisfaction_rating")

// conventions are what only a whole log shows: the scale of its ratings, and
// whether its dates have the day or the month first.
type conventions struct {
	spreads map[string]spread
	orders  map[int]dateOrder // by file
}

func newConventions() *conventions {
	return &conventions{spreads: map[string]spread{}, orders: map[int]dateOrder{}}
}

// observe learns from parts, and reports whether later rows could change what one of them means.
func (c *conventions) observe(parts []part) (undecided bool) {
	for i := range parts {
		p := &parts[i]
		if p.date != nil && c.orders[p.Log] == eitherOrder {
			c.orders[p.Log] = p.date.order
			undecided = undecided || p.date.order == eitherOrder
		}
		if p.role == roleExchange && p.Input == "" && p.turns == nil {
			continue // it makes no record
		}
		for _, r := range p.ratings {
			c.observeRating(r)
			undecided = true
		}
	}
	return undecided
}

func (c *conventions) observeRating(r rating) {
	s, seen := c.spreads[r.name]
	if !seen || r.value < s.low {
		s.low = r.value
	}
	s.count++
	if r.value > 1 {
		s.above1++
	}
	if r.value > 5 {
		s.above5++
	}
	if r.value > 10 {
		s.above10++
	}
	c.spreads[r.name] = s
}

// apply judges a part's ratings and settles its date. It reports false if the date could be either of two.
func (c *conventions) apply(p *part) bool {
	for _, r := range p.ratings {
		p.Signals.ThumbsDown = p.Signals.ThumbsDown || r.value < c.spreads[r.name].scale(r.name).BadBelow
	}
	p.ratings = nil
	if p.date == nil || p.date.order != eitherOrder {
		return true
	}
	switch c.orders[p.Log] {
	case dayFirst:
		p.Time = p.date.ifDayFirst
	case monthFirst:
		p.Time = p.date.ifMonthFirst
	case eitherOrder:
		p.Party += p.date.ifDayFirst.String() // it still tells this record from its like
		return false
	}
	return true
}

func (c *conventions) scales(redact func(string) string) (scales []report.RatingScale) {
	for _, name := range slices.Sorted(maps.Keys(c.spreads)) {
		scale := c.spreads[name].scale(name)
		scale.Name = redact(name)
		scales = append(scales, scale)
	}
	return scales
}
