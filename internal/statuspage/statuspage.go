// Package statuspage draws a set's coverage, gaps, roles and growth as one HTML
// page that needs no script and no network.
package statuspage

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/report"
)

//go:embed page.html
var pageHTML string

// drawnVersions is how many of the newest versions fit on a narrow screen.
const drawnVersions = 7

// Page is what the overview shows.
type Page struct {
	Name, Commit, Pin   string
	Golden, Waiting     int
	Roles               map[casefile.Role]int
	Locked, Compromised bool
	Inspections         int
	Problems            int
	Coverage            *report.Coverage // nil if there are no intents
	Versions            []report.Version
}

// Column is the golden set at one version, or now.
type Column struct {
	Label, Note string
	Golden      int
	Parts       []Part
}

// Part is the golden cases of one role.
type Part struct {
	Role  string
	Count int
}

func column(label, note string, golden int, roles map[casefile.Role]int) Column {
	c := Column{Label: label, Note: note, Golden: golden}
	unassigned := golden
	for _, role := range casefile.Roles {
		c.Parts = append(c.Parts, Part{string(role), roles[role]})
		unassigned -= roles[role]
	}
	if unassigned > 0 {
		c.Parts = append(c.Parts, Part{"unassigned", unassigned})
	}
	return c
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	data := struct {
		Page
		Now     Column
		Growth  []Column
		Earlier int // versions that are not drawn
		Tallest int
		Gaps    []report.IntentCoverage
		Busiest float64
	}{Page: p, Now: column("now", "", p.Golden, p.Roles), Tallest: max(1, p.Golden)}
	// A tag that goldset did not sign has no counts.
	versions := slices.DeleteFunc(slices.Clone(p.Versions), func(v report.Version) bool { return v.Digest == "" })
	data.Earlier = max(0, len(versions)-drawnVersions)
	for _, v := range versions[data.Earlier:] {
		data.Growth = append(data.Growth, column(v.Version, v.Reason, v.Golden, v.Roles))
		data.Tallest = max(data.Tallest, v.Golden)
	}
	data.Growth = append(data.Growth, data.Now)
	if p.Coverage != nil {
		for _, row := range p.Coverage.Intents {
			data.Busiest = max(data.Busiest, row.Share)
			if row.Golden == 0 {
				data.Gaps = append(data.Gaps, row)
			}
		}
	}
	page, err := template.New("page").Funcs(template.FuncMap{
		"count":   display.Count,
		"percent": func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
		"width":   func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share/max(data.Busiest, 1e-9)) },
		"height":  func(n int) string { return fmt.Sprintf("%.1fpx", 150*float64(n)/float64(data.Tallest)) },
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, data)
}
