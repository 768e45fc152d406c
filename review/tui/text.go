package tui

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset/internal/base/display"
)

// A tone is a style from the terminal's own palette, which suits light and dark alike.
type tone int

const (
	normal tone = iota
	strong
	faint
	accent
	good
	doubtful
	bad
)

var styles = [...]lipgloss.Style{
	strong:   lipgloss.NewStyle().Bold(true),
	faint:    lipgloss.NewStyle().Faint(true),
	accent:   lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Cyan),
	good:     lipgloss.NewStyle().Foreground(lipgloss.Green),
	doubtful: lipgloss.NewStyle().Foreground(lipgloss.Yellow),
	bad:      lipgloss.NewStyle().Foreground(lipgloss.Red),
}

func (t tone) on(text string) string { return styles[t].Render(text) }

// underlining returns a replacer that underlines words, and leaves a line's other styles as they are.
func underlining(words []string) *strings.Replacer {
	var pairs []string
	for _, word := range words {
		pairs = append(pairs, word, ansi.Style{}.Underline(true).String()+word+ansi.Style{}.Underline(false).String())
	}
	return strings.NewReplacer(pairs...)
}

// A page collects lines that fit a width. All text reaches the screen through
// it, so none is cut off unseen, and none can steer the terminal.
type page struct {
	width    int
	lines    []string
	required []int             // the lines that hold text which would be committed
	marked   *strings.Replacer // highlights words in those lines; may be nil
	selected span              // the lines of what the keys act on
}

type span struct{ start, end int }

// mustRead is [page.add] for text that has to be on screen before it is committed; see [frame.readOrScroll].
func (p *page) mustRead(t tone, margin, text string) {
	first := len(p.lines)
	p.add(t, margin, text)
	for at := first; at < len(p.lines); at++ {
		p.required = append(p.required, at)
		if p.marked != nil {
			p.lines[at] = margin + p.marked.Replace(p.lines[at][len(margin):])
		}
	}
}

// add wraps text, with a styled margin before each of its lines.
func (p *page) add(t tone, margin, text string) {
	room := max(2, p.width-ansi.StringWidth(margin))
	for line := range strings.SplitSeq(strings.ReplaceAll(display.Text(text), "\t", "    "), "\n") {
		for part := range strings.SplitSeq(ansi.Hardwrap(ansi.Wrap(line, room, ""), room, true), "\n") {
			p.lines = append(p.lines, margin+t.on(part))
		}
	}
}

func (p *page) text(t tone, text string) { p.add(t, "", text) }

func (p *page) heading(t tone, text string) {
	if len(p.lines) > 0 {
		p.lines = append(p.lines, "")
	}
	p.text(t, text)
}

// line adds styled text that is ours, or that is shown in full elsewhere, and cuts it to fit.
func (p *page) line(styled string) { p.lines = append(p.lines, ansi.Truncate(styled, p.width, "…")) }

// keys lays out pairs of a key and what it does, and breaks no pair.
func (p *page) keys(pairs ...string) {
	line := ""
	for i := 0; i < len(pairs); i += 2 {
		pair := accent.on(pairs[i]) + " " + pairs[i+1]
		switch {
		case line == "":
			line = pair
		case ansi.StringWidth(line+"  "+pair) <= p.width:
			line += "  " + pair
		default:
			p.line(line)
			line = pair
		}
	}
	p.line(line)
}

// rule adds a line across the page, with a label in it.
func (p *page) rule(label string) {
	if label != "" {
		label = faint.on("─ ") + label + " "
	}
	p.line(label + faint.on(strings.Repeat("─", max(0, p.width-ansi.StringWidth(label)))))
}
