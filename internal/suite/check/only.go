package check

import (
	"fmt"

	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Only narrows a suite to its cases or its scenarios. The zero value keeps both.
type Only string

// The values of Only.
const (
	OnlyCases     Only = "cases"
	OnlyScenarios Only = "scenarios"
)

// Validate returns an error for any other value.
func (o Only) Validate() error {
	if o != "" && o != OnlyCases && o != OnlyScenarios {
		return fmt.Errorf("--only takes %s or %s, not %q", OnlyCases, OnlyScenarios, string(o))
	}
	return nil
}

// Of returns the items of a suite that o keeps. It never returns none.
func (o Only) Of(suite *gate.Suite) ([]*workspace.Item, error) {
	var items []*workspace.Item
	for _, it := range suite.Items() {
		if o == "" || (o == OnlyCases) == it.IsCase() {
			items = append(items, it)
		}
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("%w among the %s", gate.ErrNothingGolden, o)
	}
	return items, nil
}
