// Package export writes a suite in the formats that eval runners read, and
// checks such a file against the golden cases again.
//
// It takes only a [gate.Suite], so it cannot write what the gate did not pass.
// The bytes depend on the suite alone: no clock, path or map order gets in.
package export

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/suite/check"
	"goldset/internal/traffic/standin"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/report"
)

type item = workspace.Item

// origin is what an export says about itself, and the values that it fills in.
type origin struct {
	name, setID, commit, version string
	golden                       bool
	standIns                     *standin.Values
}

// File is an export that is ready to write.
type File struct {
	Summary report.Exported
	codec   codec
	origin  origin
	items   []*item
}

// Prepare decides what goes into an export. It refuses an empty one, which runners would pass.
func Prepare(suite *gate.Suite, format report.Format, only check.Only) (*File, error) {
	c, err := codecOf(format)
	if err != nil {
		return nil, err
	}
	items, err := only.Of(suite)
	if err != nil {
		return nil, err
	}
	found := suite.Report()
	standIns, err := check.StandIns(found)
	if err != nil {
		return nil, err
	}
	from := origin{found.Name(), found.Trust.Chain.ID(), found.Commit, suite.Version(), suite.Golden(), standIns}
	f := &File{codec: c, origin: from, Summary: report.Exported{
		Format: c.format, Golden: from.golden, Commit: from.commit, Version: from.version, Caveat: found.Caveat(),
		Enforced: map[casefile.Kind]int{}, NotEnforced: map[casefile.Kind]int{}, AsksGoldset: map[casefile.Kind]int{},
		LeftOut:      report.ExportLeftOut{Candidates: suite.LeftOut().Candidates, Holdout: suite.LeftOut().Holdout},
		RevokedSince: found.RevokedSince,
	}}
	for _, it := range items {
		f.add(it)
	}
	if len(f.items) == 0 {
		err := fmt.Errorf("%w that the %s format can hold: it has no place for scenarios", gate.ErrNothingGolden, c.format)
		return nil, hint.With(err, "scenarios export to %s and %s", Promptfoo, JSONL)
	}
	return f, nil
}

func (f *File) add(it *item) {
	s := &f.Summary
	switch {
	case it.IsCase():
		s.Cases++
	case f.codec.scenarios:
		s.Scenarios++
	default:
		s.LeftOut.Scenarios++
		return
	}
	f.items = append(f.items, it)
	if !it.HasContract {
		s.NoContract++
	}
	if len(it.History()) > 0 {
		s.WithHistory++
	}
	for n, a := range it.Rules() {
		if !f.codec.enforces(it.Case, n) {
			s.NotEnforced[a.Kind]++
			continue
		}
		s.Enforced[a.Kind]++
		if f.codec.format == Promptfoo && asksGoldset(a) {
			s.AsksGoldset[a.Kind]++
		}
	}
}

// Items returns the cases and scenarios that the export holds.
func (f *File) Items() []*workspace.Item { return f.items }

// Write writes the export.
func (f *File) Write(w io.Writer) error { return encode(w, f.codec, f.origin, f.items) }

// entry is an item as it is exported: with the stand-ins filled in, and with the Digest that was signed.
type entry struct {
	item
	origin   *origin
	enforces func(*casefile.Case, int) bool
	// definesScript is set for the first entry that needs promptfoo's script. The later ones refer to it.
	definesScript bool
}

func (e entry) digest() string { return check.DigestPrefix + e.Digest }

// label is how a row or a test names its case.
type label struct {
	ID     string         `json:"goldset_id"`
	Digest string         `json:"goldset_digest"`
	Golden bool           `json:"golden"`
	Tier   casefile.Tier  `json:"trust_tier"`
	Role   *casefile.Role `json:"set_role"`
	Intent string         `json:"intent,omitempty"`
}

func (e entry) label() label {
	return label{e.ID, e.digest(), e.origin.golden, e.Tier, e.role(), e.Intent}
}

// encode writes a file. Only the header depends on the revision, so a test stays the same for as long as its case does.
func encode(w io.Writer, c codec, from origin, items []*item) error {
	if c.header != nil {
		if _, err := io.WriteString(w, c.header(from)); err != nil {
			return err
		}
	}
	var firstWithScript *item
	if at := slices.IndexFunc(items, needsScript); at >= 0 {
		firstWithScript = items[at]
	}
	const batch = 1024
	for some := range slices.Chunk(items, batch) {
		encoded, errs := make([][]byte, len(some)), make([]error, len(some))
		parallel.For(len(some), func(i int) {
			e := entry{item: *some[i], origin: &from, enforces: c.enforces, definesScript: some[i] == firstWithScript}
			if e.IsCase() {
				e.Case = from.standIns.Case(e.Case)
			} else {
				e.Scenario = from.standIns.Scenario(e.Scenario)
			}
			encoded[i], errs[i] = c.encode(e)
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		if _, err := w.Write(slices.Concat(encoded...)); err != nil {
			return err
		}
	}
	return nil
}

// line makes a format of JSON lines from a function that gives a row.
func line(row func(entry) any) func(entry) ([]byte, error) {
	return func(e entry) ([]byte, error) {
		var text bytes.Buffer
		err := display.WriteJSON(&text, row(e), "")
		return text.Bytes(), err
	}
}

// jsonText returns a value as compact JSON that is safe to print.
func jsonText(value any) (string, error) {
	var text strings.Builder
	err := display.WriteJSON(&text, value, "")
	return strings.TrimSuffix(text.String(), "\n"), err
}
