package demo

import (
	_ "embed" // for the page
	"html/template"
	"io"

	"goldset/scenarios"
)

//go:embed page.html
var page string

// WriteHTML writes the report as one page that loads nothing else.
func (r *Report) WriteHTML(w io.Writer) error {
	busiest := 1
	for _, intent := range r.Intents {
		busiest = max(busiest, intent.Records)
	}
	width := func(records int) int { return 100 * records / busiest }
	t, err := template.New("page").Funcs(template.FuncMap{"width": width}).Parse(page)
	if err != nil {
		return err
	}
	held, total := r.Counts()
	return t.Execute(w, map[string]any{"Report": r, "Held": held, "Total": total, "Classes": scenarios.Classes})
}
