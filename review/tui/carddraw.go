package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"goldset/internal/base/display"
	"goldset/review"
)

var stateMarks = map[review.State]string{
	review.Accepted: " ✓ to confirm", review.Rejected: " ✗ to reject", review.Skipped: " skipped",
}

var verdictMarks = map[string]string{"pass": "  answer passes", "fail": "  answer fails"}

func (v *cardView) draw(s *sections) {
	s.title = fmt.Sprintf("Card %d of %d%s", v.at+1, len(v.ids), stateMarks[v.card.State])
	s.counts = v.counts()
	v.drawConversation(s.body)
	v.drawAnswers(s.body)
	v.drawWholeContract(s.body)
	v.drawOffers(s)
	v.drawPrecedents(s.body)
	v.drawContract(s.panel)
	v.drawAdvice(s.panel)
	if s.keys.width < 60 || v.height < 16 {
		s.keys.keys("a", "add", "c", "confirm", "s", "skip", "r", "reject", "?", "keys", "q", "quit")
		return
	}
	good, bad := "good answer", "bad answer"
	if slices.ContainsFunc(v.trial.Outputs, isFromRun) {
		good, bad = "actually fine", "really wrong"
	}
	keys := []string{"g", good, "b", bad}
	for _, spec := range specsWithKeys() {
		keys = append(keys, spec.Key, strings.ToLower(spec.Label))
	}
	s.keys.keys(append(keys, "x", "mask", "?", "keys")...)
	s.keys.keys("c", "confirm", "s", "skip", "r", "reject", "←", "back", "u", "undo", "f", "finish and sign", "q", "quit")
}

func isFromRun(o review.Output) bool { return o.Origin == review.FromRun }

func drawAbout(p *page, c *review.Card) {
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
	p.mustRead(faint, "", strings.Join(about, " · "))
	if len(c.Reasons) == 0 {
		return
	}
	why := make([]string, len(c.Reasons))
	t := normal
	for i, reason := range c.Reasons {
		why[i] = reason.Text
		if reason.Failure {
			t = bad
		}
	}
	if c.Count > 0 {
		why = append(why, "stands for "+display.Count(c.Count, "request"))
	}
	p.text(t, "Why picked: "+strings.Join(why, "; "))
}

var originTitles = map[review.Origin]string{
	review.FromCase:    "Logged output: only a suggestion, and it may be wrong",
	review.FromRun:     "This answer failed in the run",
	review.FromLog:     "Another logged answer",
	review.FromExample: "Example",
}

func (v *cardView) drawAnswers(p *page) {
	outputs := v.trial.Outputs
	if len(outputs) == 0 && !v.card.Scenario {
		p.heading(faint, "The log has no output for it, so there is no suggestion.")
	}
	for i, output := range outputs {
		title := originTitles[output.Origin]
		if len(outputs) > 1 && i == v.answer {
			title = "▸ " + title + " (v: next)"
		}
		p.heading(doubtful, title)
		first, required := len(p.lines)-1, len(p.required)
		drawAnswer(p, output)
		if i == v.answer {
			p.selected = span{first, len(p.lines)}
		}
		signed := v.card.Golden && (output.Origin == review.FromCase || output.Origin == review.FromExample)
		if !output.Saved || signed {
			p.required = p.required[:required]
		}
	}
}

func drawAnswer(p *page, o review.Output) {
	margin := doubtful.on("┆ ")
	for _, action := range o.Actions {
		p.mustRead(faint, margin, action.Title+": "+action.Text)
	}
	if o.Text != "" {
		p.mustRead(normal, margin, o.Text)
	}
	if o.Complaint {
		p.text(bad, "It went wrong, says the log. "+o.Note)
	} else if o.Note != "" {
		p.text(faint, "Noted in the log: "+o.Note)
	}
	switch o.Grade {
	case review.Good:
		p.text(good, "✓ A good example")
	case review.Bad:
		p.text(bad, "✗ A bad example")
	}
	if o.Why != "" {
		p.text(faint, "It fails "+o.Why)
	}
}

func clause(c review.Clause) string {
	return faint.on(string(c.Kind)+":") + " " + display.Text(pictured(c.Value))
}

// room is how many lines the panel has for assertions, and how many for offers.
func (v *cardView) room() int { return max(1, v.height/8) }

// drawWholeContract spells out a contract that the panel has to cut, since nobody should sign what they have not read.
func (v *cardView) drawWholeContract(p *page) {
	const beside = len("▸   answer passes")
	contract := v.card.Assertions
	cut := func(c review.Clause) bool { return ansi.StringWidth(clause(c))+beside > p.width }
	if len(contract) <= v.room() && !slices.ContainsFunc(contract, cut) {
		return
	}
	p.heading(strong, "Assertions in full")
	for _, c := range contract {
		p.mustRead(normal, "  ", c.String())
	}
}

func (v *cardView) drawPrecedents(p *page) {
	if len(v.card.Similar) > 0 {
		p.heading(faint, "Similar golden cases")
	}
	for _, similar := range v.card.Similar {
		p.line("• " + similar.Title)
		for _, c := range similar.Assertions {
			p.line("    " + clause(c))
		}
	}
}

// drawOffers puts as many offers as fit in the panel. The body has the others, and those that the panel cuts.
func (v *cardView) drawOffers(s *sections) {
	if v.asking != nil || v.card.Mend != nil {
		return
	}
	var pairs []string
	var rest []review.Offer
	fitted := v.page()
	for _, offer := range v.card.Offers {
		number, text := fmt.Sprint(offer.Number), faint.on("adds ")+clause(offer.Clause)
		pairs = append(pairs, number, text)
		longer := v.page()
		longer.keys(pairs...)
		fits := len(longer.lines) <= v.room()
		if fits {
			fitted = longer
		}
		if !fits || ansi.StringWidth(number+" "+text) > longer.width {
			rest = append(rest, offer)
		}
	}
	s.panel.lines = append(s.panel.lines, fitted.lines...)
	if len(rest) > 0 {
		s.body.heading(faint, "On offer")
	}
	for _, offer := range rest {
		s.body.text(normal, fmt.Sprint(offer.Number, " adds ", offer.Clause))
	}
}

// drawContract shows the assertions around the selected one, and how the selected answer fares.
func (v *cardView) drawContract(p *page) {
	contract := v.card.Assertions
	room := v.room()
	if v.asking == nil && len(contract) == 0 {
		p.text(strong, "No assertions yet. What must a good answer hold?")
	}
	first := max(0, min(v.selected-room/2, len(contract)-room))
	for i := first; i < min(len(contract), first+room); i++ {
		pointer, verdict := "  ", ""
		if i == v.selected {
			pointer = accent.on("▸ ")
		}
		if outputs := v.card.Trial.Outputs; len(outputs) > 0 && p.width >= 60 {
			verdict = verdictMarks[outputs[v.answer].Clauses[i]]
		}
		if len(contract) > room && i == v.selected {
			verdict += fmt.Sprintf("  %d/%d", i+1, len(contract))
		}
		p.line(ansi.Truncate(pointer+clause(contract[i]), p.width-len(verdict), "…") + faint.on(verdict))
	}
}

// drawAdvice shows what is wrong with the contract, and the keys that put it right.
func (v *cardView) drawAdvice(p *page) {
	for _, warning := range v.trial.Warnings {
		p.text(doubtful, "! "+warning)
	}
	if v.trial.Malformed != "" && v.message == "" {
		p.text(faint, v.trial.Malformed)
	}
	for _, personal := range v.trial.Personal {
		p.text(bad, personalWarning(personal))
	}
	switch {
	case len(v.trial.Personal) > 0 && v.asking != nil:
		p.keys("ctrl+x", "hide it", "ctrl+o", "it is not personal")
	case len(v.trial.Personal) > 0:
		p.keys("h", "hide it", "+", "it is not personal")
	}
	if v.card.Mend != nil && v.asking == nil {
		p.keys("0", "makes this change, which gets every example right:")
		drawMissing(p, bad, "- ", v.card.Assertions, v.card.Mend)
		drawMissing(p, good, "+ ", v.card.Mend, v.card.Assertions)
	}
}

func personalWarning(p review.Personal) string {
	return fmt.Sprintf("! %q looks like personal data (%s).", p.Value, p.Kind)
}

// drawMissing shows the clauses of one contract that another lacks.
func drawMissing(p *page, t tone, sign string, from, in []review.Clause) {
	for _, c := range from {
		if !slices.Contains(in, c) {
			p.add(t, "  ", sign+c.String())
		}
	}
}
