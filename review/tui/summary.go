package tui

import (
	"fmt"

	"goldset/internal/base/display"
	"goldset/review"
)

// A summaryView shows what the signature will cover.
type summaryView struct {
	*reviewer
	batch   *review.Batch
	laidOut page // kept from key to key, since a batch may have thousands of cards
}

func (r *reviewer) summarize() {
	batch, err := r.session.Batch()
	if r.failed(err) {
		batch = &review.Batch{}
	}
	r.turnTo(&summaryView{reviewer: r, batch: batch})
}

// maySign is also true of a batch of rejections, which needs no right to confirm.
func (v *summaryView) maySign() bool { return v.signer.MaySign || len(v.batch.Accepted) == 0 }

func (v *summaryView) bindings() []binding {
	return append([]binding{
		opening("y", "sign and commit", v.askToSign),
		opening("p", "commit the cases unconfirmed, for a pull request", v.askToPropose),
		on("left esc b", "go back", func() { v.show(v.at) }),
		on("o", "go to the first open card", func() { v.advance(0) }),
	}, v.reviewKeys()...)
}

func (v *summaryView) askToSign() {
	if !v.batch.Empty() && v.maySign() {
		v.askWord("sign", "This commits the batch, and history is permanent.", func() { v.leave(Sign) })
	}
}

func (v *summaryView) askToPropose() {
	if len(v.batch.Accepted) > 0 {
		v.askWord("propose", "This commits the cases unconfirmed, and history is permanent.", func() { v.leave(Propose) })
	}
}

func (v *summaryView) leave(action Action) {
	v.choice = Choice{action, v.batch.Token}
	v.done = true
}

func (v *summaryView) draw(s *sections) {
	s.title = "Summary"
	s.counts = v.counts()
	if v.laidOut.width != s.body.width {
		v.drawBatch(s.body)
		v.laidOut = *s.body
	}
	*s.body = v.laidOut
	var keys []string
	switch {
	case !v.maySign():
		keys = []string{"p", "propose for a pull request"}
	case !v.batch.Empty():
		keys = []string{"y", "sign and commit"}
	}
	if v.batch.Left > 0 {
		keys = append(keys, "o", "open cards")
	}
	s.keys.keys(append(keys, "←", "back", "u", "undo", "q", "quit, keep drafts")...)
}

func (v *summaryView) drawBatch(p *page) {
	b := v.batch
	for _, lapse := range b.Lapsed {
		p.text(doubtful, fmt.Sprintf("! %q has left the batch: %s.", display.Line(lapse.Title, 60), lapse.Why))
	}
	if b.Empty() {
		p.text(strong, "No card is marked to confirm or to reject, so there is nothing to sign.")
	}
	if len(b.Accepted) > 0 {
		p.text(strong, "One signature will confirm "+display.Count(len(b.Accepted), "case")+", with these assertions:")
	}
	for _, card := range b.Accepted {
		drawSignee(p, card)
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
	if !b.Empty() {
		p.heading(normal, v.signer.About)
	}
}

func drawSignee(p *page, card review.Signee) {
	const indent = "    "
	p.line(good.on("✓ ") + card.Title)
	for _, c := range card.Assertions {
		p.add(normal, indent, c.String())
	}
	if card.Good+card.Bad > 0 {
		p.add(faint, indent, fmt.Sprintf("examples: %d good, %d bad", card.Good, card.Bad))
	}
	for _, warning := range card.Warnings {
		p.add(doubtful, indent, "! "+warning)
	}
	for _, personal := range card.Personal {
		p.add(bad, indent, personalWarning(personal)+" Press h on its card to hide it.")
	}
}
