package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/review"
)

// conversation shows all the logged text of a card.
func conversation(p *page, c *review.Card) {
	about := []string{"Case " + c.ID}
	if c.Scenario {
		about[0] = "Scenario " + c.ID
	}
	if c.Intent != "" {
		about = append(about, "intent "+c.Intent)
	}
	if c.IntentShare >= 0.001 {
		about = append(about, fmt.Sprintf("%.1f%% of traffic", 100*c.IntentShare))
	}
	if c.Entry != "" {
		about = append(about, "log entry "+c.Entry)
	}
	p.text(faint, strings.Join(about, " · "))
	if len(c.Reasons) > 0 {
		why, t := make([]string, len(c.Reasons)), normal
		for i, reason := range c.Reasons {
			if why[i] = reason.Text; reason.Failure {
				t = bad
			}
		}
		if c.Count > 0 {
			why = append(why, "stands for "+display.Count(c.Count, "request"))
		}
		p.text(t, "Why picked: "+strings.Join(why, "; "))
	}
	for _, turn := range c.History {
		p.heading(faint, "Earlier, "+turn.Role)
		p.add(normal, faint.on("│ "), turn.Content)
	}
	if c.Scenario {
		return
	}
	p.heading(strong, "Input")
	p.add(strong, accent.on("┃ "), c.Input)
	if c.Suggestion == "" && len(c.ToolCalls) == 0 {
		p.heading(faint, "The log has no output for it, so there is no suggestion.")
		return
	}
	p.heading(doubtful, "Logged output: only a suggestion, and it may be wrong")
	for _, call := range c.ToolCalls {
		p.add(faint, doubtful.on("┆ "), "called "+call)
	}
	if c.Suggestion != "" {
		p.add(normal, doubtful.on("┆ "), c.Suggestion)
	}
}

// context shows what the log and other cases have to teach.
func (m *model) context(p *page) {
	if outputs := m.card.Trial.Outputs; len(outputs) > 0 && outputs[0].Note != "" {
		p.text(faint, "Noted in the log: "+outputs[0].Note)
	}
	if len(m.card.Offers) > 0 {
		p.heading(faint, "Assertions of this intent; a digit adds one")
	}
	for i, offer := range m.card.Offers {
		p.line(accent.on(fmt.Sprint(i+1)) + " " + clause(offer.Clause))
	}
	for _, output := range m.card.Trial.Outputs {
		if output.Complaint && output.Text != m.card.Suggestion {
			p.heading(faint, "Another logged answer to it, which went wrong")
			p.add(normal, bad.on("┆ "), display.Line(output.Text, 400))
		}
	}
	if len(m.card.Similar) > 0 {
		p.heading(faint, "Similar golden cases")
	}
	for _, similar := range m.card.Similar {
		p.line("• " + similar.Title)
		for _, c := range similar.Assertions {
			p.line("    " + clause(c))
		}
	}
}

func clause(c review.Clause) string {
	return faint.on(string(c.Kind)+":") + " " + display.Text(pictured(c.Value))
}

func (m *model) contractRoom() int { return max(1, m.height/5) }

// wholeContract spells out a contract that the panel has to cut, since nobody should sign what they have not read.
func (m *model) wholeContract(p *page) {
	const beside = len("▸   logged output passes")
	contract := m.card.Assertions
	if len(contract) <= m.contractRoom() && !slices.ContainsFunc(contract, func(c review.Clause) bool {
		return ansi.StringWidth(clause(c))+beside > p.width
	}) {
		return
	}
	p.heading(strong, "Assertions in full")
	for _, c := range contract {
		p.add(normal, "  ", string(c.Kind)+": "+c.Value)
	}
}

// contract shows the assertions around the selected one, and the field if there is one.
func (m *model) contract(p *page) (cursor *tea.Cursor) {
	contract, trial := m.card.Assertions, m.card.Trial
	if m.screen == onCard && len(contract) == 0 {
		p.text(strong, "No assertions yet. What must a good answer hold?")
	}
	room := m.contractRoom()
	first := max(0, min(m.selected-room/2, len(contract)-room))
	for i := first; i < min(len(contract), first+room); i++ {
		pointer, verdict := "  ", ""
		if i == m.selected {
			pointer = accent.on("▸ ")
		}
		if len(trial.Outputs) > 0 && m.card.Suggestion != "" && p.width >= 60 {
			verdict = map[string]string{"pass": "  logged output passes", "fail": "  logged output fails"}[trial.Outputs[0].Clauses[i]]
		}
		if len(contract) > room && i == m.selected {
			verdict += fmt.Sprintf("  %d/%d", i+1, len(contract))
		}
		p.line(ansi.Truncate(pointer+clause(contract[i]), p.width-len(verdict), "…") + faint.on(verdict))
	}
	if m.screen == onEditor {
		trial = m.trial
	}
	for _, warning := range trial.Warnings {
		p.text(doubtful, "! "+warning)
	}
	switch m.screen {
	case onEditor:
		p.line(faint.on(kindHelp[m.typing.Kind]))
		return m.prompt(p, string(m.typing.Kind))
	case onMask:
		p.text(faint, "Type the personal value that redaction missed. This cannot be undone.")
		return m.prompt(p, "mask")
	}
	return nil
}

// prompt shows the part of the field around its cursor, counting in columns so that wide characters fit.
func (m *model) prompt(p *page, label string) *tea.Cursor {
	label += ": "
	value := []rune(m.field.Value())
	before, after := display.Text(string(value[:m.field.Position()])), display.Text(string(value[m.field.Position():]))
	if over := len(label) + ansi.StringWidth(before) + 4 - p.width; over > 0 {
		before = ansi.TruncateLeft(before, over, "…")
	}
	p.line(accent.on(label) + before + after)
	return tea.NewCursor(len(label)+ansi.StringWidth(before), len(p.lines)-1)
}

func (m *model) cardKeys(p *page) {
	switch {
	case m.screen == onEditor:
		p.keys("enter", "save", "tab", "other kind", "esc", "cancel", "↑↓", "scroll")
	case m.screen == onMask:
		p.keys("enter", "mask", "esc", "cancel")
	case p.width < 60 || m.height < 16:
		p.keys("a", "add", "c", "confirm", "s", "skip", "r", "reject", "?", "keys", "q", "quit")
	default:
		p.keys("a", "add assertion", "n", "must not claim", "e", "edit", "d", "delete", "tab", "select", "x", "mask", "?", "help")
		p.keys("c", "confirm", "s", "skip", "r", "reject", "b", "back", "u", "undo", "f", "finish and sign", "q", "quit")
	}
}

func (m *model) summary(p, keys *page) {
	b := m.batch
	if b.Empty() {
		p.text(strong, "No card is marked to confirm or to reject, so there is nothing to sign.")
	}
	if len(b.Accepted) > 0 {
		p.text(strong, "One signature will confirm "+display.Count(len(b.Accepted), "case")+", with exactly these assertions:")
	}
	for _, card := range b.Accepted {
		p.line(good.on("✓ ") + card.Title)
		for _, c := range card.Assertions {
			p.add(normal, "    ", string(c.Kind)+": "+c.Value)
		}
		for _, warning := range card.Warnings {
			p.add(doubtful, "    ", "! "+warning)
		}
	}
	if len(b.Rejected) > 0 {
		p.heading(strong, display.Count(len(b.Rejected), "case")+" will be rejected, and not mined again:")
	}
	for _, card := range b.Rejected {
		p.line(bad.on("✗ ") + card.Title)
	}
	if b.Left > 0 {
		p.heading(faint, display.Count(b.Left, "card")+" will wait for another review.")
	}
	var pairs []string
	switch {
	case b.Empty():
	case m.opts.Signer.MaySign || len(b.Accepted) == 0:
		pairs = []string{"y", "sign and commit"}
	default:
		pairs = []string{"p", "propose for a pull request"}
	}
	if !b.Empty() {
		p.heading(normal, m.opts.Signer.About)
	}
	if b.Left > 0 {
		pairs = append(pairs, "o", "open cards")
	}
	keys.keys(append(pairs, "b", "back", "u", "undo", "q", "quit, keep drafts")...)
}

func (m *model) notice(p, keys *page) {
	p.text(doubtful, m.opts.Signer.About)
	p.heading(normal, "You can review all the same. Your work is saved, to be signed later or proposed in a pull request.")
	keys.keys("enter", "start", "q", "quit")
}

func help(p, keys *page) {
	p.text(normal, "A logged output may be wrong. Say what a good answer must hold, then confirm the card. "+
		"Your work is saved as you type, and nothing is golden until you sign at the end.")
	p.heading(strong, "Keys")
	for _, row := range [][2]string{
		{"a, m", "add an assertion; tab changes its kind"},
		{"n", "add a must_not_claim"},
		{"1 to 9", "add an assertion that is offered"},
		{"tab", "select the next assertion"},
		{"e, d", "edit or delete the selected one"},
		{"c, enter", "mark the card to confirm"},
		{"s, r", "skip it, or mark it to reject"},
		{"b, ←, →", "go back or forward"},
		{"u", "undo"},
		{"x", "mask personal data that redaction missed"},
		{"↑↓ space", "scroll"},
		{"f", "see the summary, and sign"},
		{"q", "quit, and keep the drafts"},
	} {
		p.add(normal, "", fmt.Sprintf("%-10s%s", row[0], row[1]))
	}
	p.heading(strong, "Kinds of assertion")
	for _, kind := range casefile.Kinds {
		p.text(normal, fmt.Sprintf("%-18s%s", kind, kindHelp[kind]))
	}
	keys.keys("↑↓", "scroll", "esc", "back to the card")
}
