package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/display"
	"goldset/review"
)

// tableRows is the most rows of a table, one for each digit key.
const tableRows = 9

// A tableView shows several short cards whole, so that they can be confirmed together.
type tableView struct {
	*reviewer
	cards []*review.Card
	held  map[string]bool // rows that the person has unticked
}

// showTable shows the waiting cards from an index on, or else the summary.
func (r *reviewer) showTable(from int) {
	v := &tableView{reviewer: r, held: map[string]bool{}}
	for _, id := range r.ids[from:] {
		if !r.waits(id) || len(v.cards) == tableRows {
			continue
		}
		if card, err := r.session.Card(id); !r.failed(err) {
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

func (v *tableView) ticked(card *review.Card) bool { return card.NeedsCard == "" && !v.held[card.ID] }

func (v *tableView) press(key string) {
	rows := v.fitting()
	next := slices.Index(v.ids, rows[len(rows)-1].ID) + 1
	row, _ := strconv.Atoi(key)
	switch {
	case row >= 1 && row <= len(rows):
		v.held[rows[row-1].ID] = !v.held[rows[row-1].ID]
	case key == "c" || key == "enter":
		v.confirm(rows, next)
	case key == "s" || key == "right":
		v.showTable(next)
	case key == "t" || key == "esc":
		v.show(v.at)
	default:
		v.pressAnywhere(key)
	}
}

func (v *tableView) confirm(rows []*review.Card, next int) {
	if !v.readOrScroll() {
		v.say("All of a row goes into git, so see it to the end first. Enter reads on.")
		return
	}
	var refs []review.Ref
	for _, card := range rows {
		if v.ticked(card) {
			refs = append(refs, card.Ref)
		}
	}
	if _, err := v.session.DecideAll(refs, review.Accepted); v.failed(err) {
		next = v.at
	}
	v.showTable(next)
}

func (v *tableView) draw(s *sections) {
	rows, ticked := v.fitting(), 0
	s.title, s.counts = fmt.Sprintf("Table, from card %d of %d", v.at+1, len(v.ids)), v.counts()
	for i, card := range rows {
		v.drawRow(s.body, i, card)
		if v.ticked(card) {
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
	if !v.ticked(card) {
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
