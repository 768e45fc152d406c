package tui

import (
	"slices"
	"strings"

	"goldset/review"
)

// foldDepth returns how many levels of folds there are among parts.
func foldDepth(parts []review.Part) (depth int) {
	for _, part := range parts {
		if part.Kind == review.FoldPart {
			depth = max(depth, 1+foldDepth(part.Parts))
		}
	}
	return depth
}

// drawParts shows parts with that many levels of their folds open.
func drawParts(p *page, parts []review.Part, open int) {
	for _, part := range parts {
		switch {
		case part.Kind != review.FoldPart:
			drawPart(p, part)
		case open > 0:
			p.text(accent, "▾ "+part.Title)
			drawParts(p, part.Parts, open-1)
		default:
			p.text(accent, "▸ "+part.Title+" (o opens; l leaves out what is unread)")
		}
	}
}

func drawPart(p *page, part review.Part) {
	switch part.Kind {
	case review.InputPart:
		p.heading(strong, part.Title)
		p.mustRead(strong, accent.on("┃ "), part.Text)
	case review.UserPart, review.ReplyPart:
		p.mustRead(faint, "", "Earlier, "+part.Title)
		p.mustRead(normal, faint.on("│ "), part.Text)
	default: // with no margin, or it would seem to belong to the turn above
		p.mustRead(faint, "", part.Title+": "+part.Text)
	}
}

// unopened returns the folds whose own text has not all been on screen.
func (v *cardView) unopened(parts []review.Part) (folds []review.Part) {
	if v.card.Golden {
		return nil
	}
	for _, part := range parts {
		if part.Kind != review.FoldPart {
			continue
		}
		own := v.page()
		drawParts(own, part.Parts, 0)
		if v.firstUnread(own) >= 0 {
			folds = append(folds, part)
		} else {
			folds = append(folds, v.unopened(part.Parts)...)
		}
	}
	return folds
}

// laidOutParts keeps the lines of a card's parts from key to key, since they may be very long.
type laidOutParts struct {
	card  *review.Card
	depth int
	page  page
}

func (v *cardView) drawConversation(p *page) {
	if kept := v.laidOut; kept.card != v.card || kept.depth != v.depth || kept.page.width != p.width {
		p.marked = underlining(v.card.Names)
		drawAbout(p, v.card)
		if len(v.card.Names) > 0 {
			p.text(doubtful, "Might be a name (x hides one): "+strings.Join(v.card.Names, ", "))
		}
		drawParts(p, v.card.Parts, v.depth)
		if v.card.Golden {
			p.required = nil
		}
		v.laidOut = laidOutParts{v.card, v.depth, *p}
	}
	*p = v.laidOut.page
	p.lines, p.required = slices.Clip(p.lines), slices.Clip(p.required)
}
