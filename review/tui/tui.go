// Package tui reviews cases and grades decks in a full-screen terminal.
//
// It never signs a batch: it returns what the person chose, so that the caller can
// sign with the terminal back to normal, where ssh-keygen can ask for a passphrase.
package tui

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/review"
)

// Options say who is reviewing, and on which terminal.
type Options struct {
	In     io.Reader
	Out    io.Writer
	Signer review.Signer // one who may not sign is told so before the first card
	Table  bool          // start with a table of cards, and not with the first card
}

// Action is what the person chose on leaving.
type Action int

// The actions.
const (
	Quit Action = iota // leave the decisions for a later session
	Sign
	Propose
)

// Choice is an action, and the token of the batch that was on screen.
type Choice struct {
	Action Action
	Token  string
}

// Run shows the session's cards until the person leaves.
func Run(session *review.Session, opts Options) (Choice, error) {
	r, err := newReviewer(session, opts)
	if err != nil {
		return Choice{}, err
	}
	err = r.run(opts.In, opts.Out)
	return r.choice, err
}

// A reviewer is what the views of a review of cases have in common.
type reviewer struct {
	*frame
	session *review.Session
	signer  review.Signer
	choice  Choice
	ids     []string
	at      int
}

func newReviewer(session *review.Session, opts Options) (*reviewer, error) {
	r := &reviewer{frame: newFrame(), session: session, signer: opts.Signer}
	if err := r.list(); err != nil {
		return nil, err
	}
	start := func() { r.advance(0) }
	if opts.Table {
		start = func() { r.showTable(0) }
	}
	notes := session.Broken()
	for i, cause := range notes {
		notes[i] = "Left out, since it cannot be read: " + cause
	}
	if !opts.Signer.MaySign {
		notes = append(notes, opts.Signer.About,
			"You can review all the same. Your work is saved, to be signed later or proposed in a pull request.")
	}
	if len(notes) > 0 {
		r.turnTo(&noticeView{r.frame, strings.Join(notes, "\n\n"), start})
	} else {
		start()
	}
	return r, nil
}

// A noticeView tells what the person should know before the first card.
type noticeView struct {
	*frame
	text  string
	start func()
}

func (v *noticeView) draw(s *sections) {
	s.title = "Before you start"
	s.body.text(doubtful, v.text)
	s.keys.keys("enter", "start", "q", "quit")
}

func (v *noticeView) bindings() []binding {
	return append(v.commonKeys(nil), on("enter", "start", v.start))
}

func (r *reviewer) list() error {
	rows, err := r.session.Rows(review.Filter{})
	r.ids = r.ids[:0]
	for _, row := range rows {
		r.ids = append(r.ids, row.ID)
	}
	return err
}

// show goes to a card, as its file is now, and back into whatever was being typed on it.
func (r *reviewer) show(at int) {
	if max(0, at) >= len(r.ids) {
		r.summarize()
		return
	}
	r.at = max(0, at)
	card, err := r.session.Card(r.ids[r.at])
	switch {
	case errors.Is(err, review.ErrNoCard):
		r.ids = slices.Delete(r.ids, r.at, r.at+1)
		r.show(r.at)
	case err != nil:
		r.summarize()
	default:
		r.showCard(card)
	}
	r.failed(err)
}

// waits reports whether a card awaits a decision.
func (r *reviewer) waits(id string) bool {
	state := r.session.State(id)
	return state == review.Undecided || state == review.Skipped
}

// advance goes to the first card from an index on that awaits a decision, or else to the summary.
func (r *reviewer) advance(from int) {
	if next := slices.IndexFunc(r.ids[from:], r.waits); next >= 0 {
		r.show(from + next)
	} else {
		r.summarize()
	}
}

func (r *reviewer) undo() {
	rows, err := r.session.Undo()
	if !r.failed(err) {
		r.show(slices.Index(r.ids, rows[0].ID))
		r.say("Undone.")
	}
}

// reviewKeys are the keys that every view of the review has.
func (r *reviewer) reviewKeys() []binding {
	own := []binding{on("u", "undo", r.undo), on("f", "see the summary, and sign", r.summarize)}
	return append(own, r.commonKeys(explainReview)...)
}

func explainReview(p *page) {
	p.heading(normal, "A logged output may be wrong. Say what a good answer must hold, then confirm the card. "+
		"Your work is saved as you type, and nothing is golden until you sign at the end.")
	p.heading(strong, "Kinds of assertion")
	for _, kind := range casefile.Kinds {
		p.text(normal, fmt.Sprintf("%-18s%s", kind, helpOf(kind)))
	}
}

func helpOf(kind casefile.Kind) string { return strings.ReplaceAll(kind.Spec().Help, "`", "") }

func (r *reviewer) counts() string {
	p := r.session.Progress()
	return fmt.Sprintf("%d to confirm, %d to reject, %d skipped", p.Accepted, p.Rejected, p.Skipped)
}
