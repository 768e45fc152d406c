package tui

import (
	"fmt"
	"slices"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review"
	"goldset/review/deck"
)

// RunDeck has a person grade a deck, and keeps each verdict as a draft. It returns the drafts
// that they chose to sign, which the caller does once the terminal is free for a passphrase.
func RunDeck(set *goldset.Set, curation *deck.Curation, d *deck.Deck, opts Options) ([]deck.Shown, error) {
	s := newDeckScreen(set, curation, d, opts)
	err := s.run(opts.In, opts.Out)
	return s.toSign, err
}

// deckScreen is the view of a deck's cards.
type deckScreen struct {
	*frame
	set      *goldset.Set
	curation *deck.Curation
	deck     *deck.Deck
	signer   review.Signer
	at       int
	toSign   []deck.Shown
}

func newDeckScreen(set *goldset.Set, curation *deck.Curation, d *deck.Deck, opts Options) *deckScreen {
	s := &deckScreen{frame: newFrame(), set: set, curation: curation, deck: d, signer: opts.Signer, at: -1}
	s.advance()
	if d.Newer != "" {
		s.say("Version " + d.Newer + " is newer than this deck; --version deals it.")
	}
	return s
}

func (s *deckScreen) card() *deck.Card  { return &s.deck.Claims[s.at] }
func (s *deckScreen) draft() deck.Draft { return s.deck.Drafts[s.card().ID] }

func (s *deckScreen) show(at int) {
	s.at = max(0, min(at, len(s.deck.Claims)-1))
	s.turnTo(s)
}

// advance goes to the next card without a verdict, or after the last to the summary.
func (s *deckScreen) advance() {
	for at, card := range s.deck.Claims {
		if at > s.at && s.deck.Graded[card.ID] == nil && s.deck.Drafts[card.ID].Label == "" {
			s.show(at)
			return
		}
	}
	s.show(s.at)
	s.turnTo(deckSummary{s.frame, s})
}

func (s *deckScreen) draw(out *sections) {
	card := s.card()
	out.title = fmt.Sprintf("Card %d of %d", s.at+1, len(s.deck.Claims))
	out.counts = display.Line(card.Task+", version "+card.Version, 0)
	if instructions := s.curation.Review.Instructions; instructions != "" {
		out.body.text(faint, instructions)
	}
	for _, part := range append(card.Question(), deck.PartOf("output", card.Output)) {
		out.body.heading(accent, part.Title)
		out.body.mustRead(normal, "  ", part.Text)
	}
	if e := card.Earlier; e != nil {
		out.body.heading(doubtful, "changed: in version "+e.Version+" this was "+e.Label)
		out.body.add(faint, "  ", deck.PartOf("", e.Output).Text)
	}
	for _, like := range s.deck.Similar[card.ID] {
		out.body.heading(faint, "like "+display.Line(like.Claim.Subject(), 60))
		out.body.add(faint, "  ", like.Verdicts[0].String())
	}
	s.drawChoices(out.panel)
	if draft := s.draft(); draft.Label != "" {
		out.panel.text(strong, "Your draft: "+draft.String())
	} else if s.deck.Graded[card.ID] != nil {
		out.panel.text(faint, "This card has a signed verdict.")
	}
	out.keys.keys("g", "good", "b", "bad", "r", "reason", "d", "discard draft", "s", "skip", "←", "back",
		"x", "mask", "f", "summary", "q", "quit")
}

func (s *deckScreen) drawChoices(p *page) {
	var pairs []string
	for i, choice := range s.choices() {
		pairs = append(pairs, fmt.Sprint(i+1), display.Line(choice, 0))
	}
	switch {
	case len(pairs) == 0:
		return
	case s.card().Kind == deck.Transformation:
		p.text(faint, "Mark a field as wrong:")
	default:
		p.text(faint, "Choose the true label:")
	}
	p.keys(pairs...)
}

// choices returns what the digits stand for: the fields that can be marked wrong, or the labels of a wide choice.
func (s *deckScreen) choices() (choices []string) {
	if len(s.card().Labels) > 2 {
		choices = s.card().Labels
	}
	for _, field := range s.card().Fields() {
		choices = append(choices, field.Path)
	}
	return choices[:min(len(choices), digitKeys)]
}

func (s *deckScreen) bindings() []binding {
	return slices.Concat(numbered("mark a field as wrong, or choose a label", s.pick), []binding{
		on("g", "good, and on to the next card", func() { s.choose(s.card().LabelIf(true)) }),
		opening("b", "bad; then type why", func() { s.choose(s.card().LabelIf(false)) }),
		opening("r", "give a reason", func() { s.startTyping("") }),
		on("d", "discard the draft", func() { s.save(deck.Draft{}) }),
		on("s enter", "go to the next ungraded card", s.advance),
		on("left", "go back or forward", func() { s.show(s.at - 1) }),
		on("right", "go back or forward", func() { s.show(s.at + 1) }),
		opening("x", "mask personal data, for good", func() { s.askToMask("", s.curation.PreviewMask, s.mask) }),
		on("f", "see the summary, and sign", func() { s.turnTo(deckSummary{s.frame, s}) }),
	}, s.commonKeys(nil))
}

func (s *deckScreen) save(next deck.Draft) bool {
	if next.Label != "" && !s.readOrScroll() {
		s.say("All of a card is saved with its verdict, and this part has not been on screen yet.")
		return false
	}
	stored, err := s.curation.SaveDraft(s.deck.ID, s.card().ID, s.draft(), next)
	if s.failed(err) {
		return false
	}
	s.deck.Drafts[s.card().ID] = stored
	return true
}

// choose stays on a card that is found wrong, since what is typed next is its reason.
func (s *deckScreen) choose(label string) {
	next := s.draft()
	next.Label = label
	if label != deck.Bad {
		next.Fields = nil
	}
	switch {
	case label == "":
		s.say("Choose the true label, by its number.")
	case !s.save(next):
	case label == s.card().Claimed():
		s.advance()
	default:
		s.askReason("", s.advance)
	}
}

func (s *deckScreen) pick(number int) {
	if number > len(s.choices()) {
		return
	}
	choice := s.choices()[number-1]
	if s.card().Kind != deck.Transformation {
		s.choose(choice)
		return
	}
	next := s.draft()
	next.Label = deck.Bad
	if at := slices.Index(next.Fields, choice); at >= 0 {
		next.Fields = slices.Delete(slices.Clone(next.Fields), at, at+1)
	} else {
		next.Fields = append(slices.Clip(next.Fields), choice)
	}
	s.save(next)
}

func (s *deckScreen) startTyping(text string) { s.askReason(text, func() {}) }

// askReason saves the reason only when the question closes, so that half of an address never escapes redaction.
func (s *deckScreen) askReason(typed string, then func()) {
	submit := func(text string) {
		next := s.draft()
		next.Reason = text
		if s.save(next) {
			then()
		}
	}
	s.ask(&question{label: "Reason, if you like", submit: submit}, s.draft().Reason+typed)
}

func (s *deckScreen) mask(value string) {
	_, err := s.set.Mask(value)
	if s.failed(err) {
		return
	}
	masked, err := s.curation.Open(s.deck.Version)
	if s.failed(err) {
		return
	}
	if len(masked.Claims) == 0 { // the deck was finished meanwhile
		s.done = true
		return
	}
	s.deck = masked
	s.show(s.at)
}

// deckSummary is the view of what a signature would cover.
type deckSummary struct {
	*frame
	cards *deckScreen
}

func (s deckSummary) ready() (shown []deck.Shown) {
	for _, card := range s.cards.deck.Claims {
		if draft := s.cards.deck.Drafts[card.ID]; draft.Label != "" {
			shown = append(shown, deck.Shown{Card: card.ID, Seal: card.Seal, Draft: draft})
		}
	}
	return shown
}

func (s deckSummary) draw(out *sections) {
	out.title = "Summary"
	out.body.text(normal, display.Count(len(s.ready()), "verdict")+" to sign. "+s.cards.signer.About)
	for _, card := range s.cards.deck.Claims {
		if draft := s.cards.deck.Drafts[card.ID]; draft.Label != "" {
			out.body.heading(normal, display.Line(card.Subject(), 100))
			out.body.mustRead(strong, "  ", draft.String())
		}
	}
	out.keys.keys("y", "sign", "←", "back", "q", "quit, and keep the drafts")
}

func (s deckSummary) bindings() []binding {
	return append([]binding{
		opening("y", "sign and commit", s.askToSign),
		on("left esc", "go back", func() { s.cards.show(s.cards.at) }),
	}, s.commonKeys(nil)...)
}

func (s deckSummary) askToSign() {
	switch {
	case len(s.ready()) == 0:
		s.say("No card has a verdict to sign.")
	case !s.cards.signer.MaySign:
		s.say(s.cards.signer.About)
	case !s.readOrScroll():
		s.say("This part has not been on screen yet.")
	default:
		s.askWord("sign", "History is permanent. Each verdict is committed with its card's text.", func() {
			s.cards.toSign = s.ready()
			s.done = true
		})
	}
}
