package goldset

import (
	"context"
	"errors"
	"io"
	"slices"

	"goldset/casefile"
	"goldset/internal/statuspage"
)

// Status is where a set stands, and what to do next.
type Status struct {
	Name       string                `json:"name"`
	Commit     string                `json:"commit"`
	Version    string                `json:"version,omitempty"` // the newest
	Pin        string                `json:"pin"`               // the newest policy's hash
	Records    int                   `json:"records"`
	Intents    int                   `json:"intents"`
	Inbox      int                   `json:"inbox"`
	Candidates int                   `json:"candidates"` // unconfirmed, and out of the inbox
	Unbacked   int                   `json:"unbacked"`   // claim a tier, but are not golden at HEAD as they stand
	Golden     int                   `json:"golden"`
	Roles      map[casefile.Role]int `json:"roles"` // of the golden ones
	Holdout    HoldoutStatus         `json:"holdout"`
	Problems   []Problem             `json:"problems"`
	Next       string                `json:"next"` // a command
}

// HoldoutStatus says how honest the holdout still is.
type HoldoutStatus struct {
	Locked      bool `json:"locked"`
	Inspections int  `json:"inspections"`
	Compromised bool `json:"compromised"` // inspected more often than the config allows
}

// Status describes the working tree and HEAD. A failing gate is no error here; see Problems.
func (s *Set) Status() (*Status, error) {
	items, report, err := s.list()
	if err != nil {
		return nil, err
	}
	records, errRecords := s.corpus()
	catalog, errCatalog := s.catalog()
	versions, errVersions := s.ledger.Versions()
	if err := errors.Join(errRecords, errCatalog, errVersions); err != nil {
		return nil, err
	}
	inspections := len(report.Trust.Inspections())
	status := &Status{
		Name: s.Name(), Commit: report.Commit, Records: records.Len(), Intents: len(catalog.Intents),
		Roles:    map[casefile.Role]int{casefile.Dev: 0, casefile.Regression: 0, casefile.Holdout: 0},
		Holdout:  HoldoutStatus{report.Trust.Locked(), inspections, inspections > s.ws.Config.Holdout.MaxInspections},
		Problems: append([]Problem{}, report.Problems...),
	}
	if chain := report.Trust.Chain; len(chain) > 0 {
		status.Pin = chain.Head().Hash
	}
	if len(versions) > 0 {
		status.Version = versions[len(versions)-1].Tag
	}
	for _, item := range items {
		status.count(item)
	}
	status.Next = status.next(items)
	return status, nil
}

func (s *Status) count(item Item) {
	switch {
	case item.Golden:
		if s.Golden++; item.Role != "" {
			s.Roles[item.Role]++
		}
	case item.Inbox:
		s.Inbox++
	case item.Tier.Confirmed():
		s.Unbacked++
	default:
		s.Candidates++
	}
}

func (s *Status) next(items []Item) string {
	first := func(test func(Item) bool) string {
		if i := slices.IndexFunc(items, test); i >= 0 {
			return items[i].ID
		}
		return ""
	}
	waiting := func(i Item) bool { return !i.Tier.Confirmed() && !i.Hidden }
	edited, scenario := first(func(i Item) bool { return i.Tier.Confirmed() && !i.Golden }), first(waiting)
	switch {
	case len(s.Problems) > 0:
		return "goldset verify"
	case edited != "":
		return "goldset confirm " + edited
	case s.Holdout.Compromised:
		return "goldset roles --rotate"
	case first(func(i Item) bool { return waiting(i) && i.Case != nil }) != "":
		return "goldset label"
	case scenario != "":
		return "goldset confirm " + scenario
	case s.Golden > 0 && !s.Holdout.Locked:
		return "goldset roles --lock"
	case s.Golden > 0:
		return "goldset export --out suite.yaml"
	case s.Records == 0:
		return "goldset start LOG"
	case s.Intents == 0:
		return "goldset cluster"
	}
	return "goldset select"
}

// WriteOverview writes one self-contained HTML page that charts coverage, gaps,
// roles and growth by version. It holds no case's text.
func (s *Set) WriteOverview(ctx context.Context, w io.Writer) error {
	status, err := s.Status()
	if err != nil {
		return err
	}
	page := statuspage.Page{
		Name: status.Name, Commit: status.Commit, Pin: status.Pin, Golden: status.Golden, Waiting: status.Inbox + status.Candidates, Roles: status.Roles,
		Locked: status.Holdout.Locked, Inspections: status.Holdout.Inspections, Compromised: status.Holdout.Compromised, Problems: len(status.Problems),
	}
	if page.Coverage, err = s.Coverage(ctx, CoverageOptions{Cached: true}); err != nil && !errors.Is(err, ErrNoIntents) {
		return err
	}
	if page.Versions, err = s.ledger.Versions(); err != nil {
		return err
	}
	return page.Write(w)
}
