// Package export writes a suite in the formats that eval runners read, and
// checks such a file against the golden cases again.
//
// It takes only a [gate.Suite], so it cannot write what the gate did not pass.
// The bytes depend on the suite alone: no clock, path or map order gets in.
package export

import (
	"fmt"
	"io"

	"goldset/casefile"
	"goldset/internal/base/hint"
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
		if o == "" || (o == OnlyCases) == (it.Case != nil) {
			items = append(items, it)
		}
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("%w among the %s", gate.ErrNothingGolden, o)
	}
	return items, nil
}

// Summary says what an export holds, and what it does not.
type Summary struct {
	Format    Format `json:"format"`
	Golden    bool   `json:"golden"`
	Commit    string `json:"commit"`
	Version   string `json:"version,omitempty"`
	Cases     int    `json:"cases"`
	Scenarios int    `json:"scenarios"`
	// Enforced and NotEnforced count the cases' assertions by whether the runner
	// checks them unaided. The file carries both.
	Enforced    map[casefile.Kind]int `json:"enforced"`
	NotEnforced map[casefile.Kind]int `json:"not_enforced"`
	NoContract  int                   `json:"no_contract"` // candidates with no assertions, which nothing can pass
	WithHistory int                   `json:"with_history"`
	LeftOut     LeftOut               `json:"left_out"`
	Caveat      string                `json:"caveat,omitempty"` // what the gate could not see
}

// LeftOut counts what an export does not hold.
type LeftOut struct {
	gate.LeftOut
	Scenarios int `json:"scenarios"` // that the format cannot hold
}

// File is an export that is ready to write. Nothing but the writer can fail it.
type File struct {
	Summary Summary
	codec   codec
	origin  origin
	items   []*item
}

// Prepare decides what goes into an export. It refuses an empty one, which runners would pass.
func Prepare(suite *gate.Suite, format Format, only Only) (*File, error) {
	c, err := codecOf(format)
	if err != nil {
		return nil, err
	}
	items, err := only.Of(suite)
	if err != nil {
		return nil, err
	}
	report := suite.Report()
	f := &File{codec: c, origin: origin{report.Name(), report.Trust.Chain.ID(), report.Commit, suite.Version(), suite.Golden()}}
	f.Summary = Summary{
		Format: c.format, Golden: suite.Golden(), Commit: report.Commit, Version: suite.Version(), Caveat: report.Caveat(),
		Enforced: map[casefile.Kind]int{}, NotEnforced: map[casefile.Kind]int{}, LeftOut: LeftOut{LeftOut: suite.LeftOut()},
	}
	for _, it := range items {
		f.add(it)
	}
	if len(f.items) == 0 {
		return nil, hint.With(fmt.Errorf("%w that the %s format can hold: it has no place for scenarios", gate.ErrNothingGolden, c.format),
			"scenarios export to %s and %s", Promptfoo, JSONL)
	}
	return f, nil
}

func (f *File) add(it *item) {
	s := &f.Summary
	if it.Case == nil && f.codec.scenario == nil {
		s.LeftOut.Scenarios++
		return
	}
	if f.items = append(f.items, it); !it.HasContract {
		s.NoContract++
	}
	if it.Case == nil {
		s.Scenarios++
		return
	}
	if s.Cases++; len(it.Case.History) > 0 {
		s.WithHistory++
	}
	for n, a := range it.Case.Assertions {
		if f.codec.enforces(it.Case, n) {
			s.Enforced[a.Kind]++
		} else {
			s.NotEnforced[a.Kind]++
		}
	}
}

// Items returns the cases and scenarios that the export holds.
func (f *File) Items() []*workspace.Item { return f.items }

// Write writes the export.
func (f *File) Write(w io.Writer) error { return encode(w, f.codec, f.origin, f.items) }
