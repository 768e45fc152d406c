package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/display"
	"goldset/review"
)

// A tableView shows several short cards whole, so that they can be confirmed together.
type tableView struct {
	*reviewer
	cards    []*review.Card
	unticked map[int]bool // by row number
}

// showTable shows the waiting cards from an index on, or else the summary.
func (r *reviewer) showTable(from int) {
	v := &tableView{reviewer: r, unticked: map[int]bool{}}
	for _, id := range r.ids[from:] {
		if !r.waits(id) || len(v.cards) == digitKeys {
			continue
		}
		card, err := r.session.Card(id)
		if !r.failed(err) {
			v.cards = append(v.cards, card)
		}
	}
	if len(v.cards) == 0 {
		r.summarize()
		return
	}
	r.at = slices.Index(r.ids, v.cards[0].ID)
	r.turnTo(v)
}

// fitting returns the rows that fit on the screen together, and at least one.
func (v *tableView) fitting() []*review.Card {
	const frameLines = 4
	p := v.page()
	for i, card := range v.cards {
		v.drawRow(p, i, card)
		if len(p.lines) > v.height-frameLines {
			return v.cards[:max(1, i)]
		}
	}
	return v.cards
}

func (v *tableView) ticked(at int) bool { return v.cards[at].NeedsCard == "" && !v.unticked[at+1] }

func (v *tableView) bindings() []binding {
	rows := v.fitting()
	next := slices.Index(v.ids, rows[len(rows)-1].ID) + 1
	toggle := func(number int) { v.unticked[number] = !v.unticked[number] }
	return slices.Concat(numbered("untick or tick a row", toggle), []binding{
		on("c enter", "mark the ticked rows to confirm", func() { v.confirm(rows, next) }),
		on("s right", "skip these rows", func() { v.showTable(next) }),
		on("t esc", "show one card at a time", func() { v.show(v.at) }),
	}, v.reviewKeys())
}

func (v *tableView) confirm(rows []*review.Card, next int) {
	if !v.readOrScroll() {
		v.say("All of a row goes into git, so see it to the end first. Enter reads on.")
		return
	}
	var refs []review.Ref
	for i, card := range rows {
		if v.ticked(i) {
			refs = append(refs, card.Ref)
		}
	}
	_, err := v.session.DecideAll(refs, review.Accepted)
	if v.failed(err) {
		next = v.at
	}
	v.showTable(next)
}

func (v *tableView) draw(s *sections) {
	ticked := 0
	s.title = fmt.Sprintf("Table, from card %d of %d", v.at+1, len(v.ids))
	s.counts = v.counts()
	for i, card := range v.fitting() {
		v.drawRow(s.body, i, card)
		if v.ticked(i) {
			ticked++
		}
	}
	s.keys.keys("c", "confirm "+display.Count(ticked, "ticked row"), "1-9", "untick or tick", "s", "skip", "t", "cards",
		"u", "undo", "f", "finish", "q", "quit")
}

func (v *tableView) drawRow(p *page, at int, card *review.Card) {
	const indent = "      "
	number := accent.on(strconv.Itoa(at + 1))
	if card.NeedsCard != "" {
		p.line(number + "  -  " + card.Title)
		p.add(doubtful, indent, "Open its card: "+card.NeedsCard)
		return
	}
	box := good.on(" [✓] ")
	if !v.ticked(at) {
		box = " [ ] "
	}
	p.marked = underlining(card.Names)
	first := len(p.lines)
	for _, part := range card.Parts {
		if part.Kind == review.InputPart {
			p.mustRead(strong, indent, part.Text)
		} else {
			p.mustRead(faint, indent, part.Title+": "+part.Text)
		}
	}
	p.lines[first] = number + box + strings.TrimPrefix(p.lines[first], indent)
	if card.Intent != "" {
		p.mustRead(faint, indent, "intent: "+card.Intent)
	}
	for _, output := range card.Trial.Outputs {
		drawSavedOutput(p, indent, output)
	}
	for _, c := range card.Assertions {
		p.mustRead(good, indent, c.String())
	}
	for _, warning := range card.Trial.Warnings {
		p.add(doubtful, indent, "! "+warning)
	}
}

func drawSavedOutput(p *page, indent string, output review.Output) {
	if !output.Saved {
		return
	}
	label := "logged output: "
	if output.Grade != review.Ungraded {
		label = string(output.Grade) + " example: "
	}
	for _, action := range output.Actions {
		p.mustRead(faint, indent, action.Title+": "+action.Text)
	}
	p.mustRead(normal, indent, label+output.Text)
}
