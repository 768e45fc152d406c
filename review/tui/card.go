package tui

import (
	"errors"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/review"
)

// A cardView shows one card, and takes the keys that change or decide it.
type cardView struct {
	*reviewer
	card     *review.Card
	trial    review.Trial // with what is being typed
	selected int          // the clause that e and d act on
	answer   int          // the output that g and b act on
	depth    int          // how many levels of folds are open
	laidOut  laidOutParts
}

func (r *reviewer) showCard(card *review.Card) {
	v := &cardView{reviewer: r}
	v.hold(card)
	v.answer = max(0, slices.IndexFunc(card.Trial.Outputs, awaitsGrade))
	r.turnTo(v)
	if card.Typing != nil {
		v.edit(*card.Typing)
	}
}

func awaitsGrade(o review.Output) bool {
	return o.Origin == review.FromRun && o.Grade == review.Ungraded
}

func (v *cardView) hold(card *review.Card) {
	v.card, v.trial = card, card.Trial
	v.selected = len(card.Assertions) - 1
	v.answer = max(0, min(v.answer, len(card.Trial.Outputs)-1))
}

func (v *cardView) bindings() []binding {
	const grading = "mark the answer as a good or a bad example"
	return slices.Concat(
		[]binding{
			on("g", grading, func() { v.mark(review.Good) }),
			on("b", grading, func() { v.mark(review.Bad) }),
			on("v", "select the next answer", v.selectAnswer),
		},
		numbered("add an assertion that is on offer", v.takeOffer),
		v.kindKeys(),
		[]binding{
			opening("a", "type an assertion; tab changes its kind", func() { v.startTyping("") }),
			on("0", "make the change that gets every example right", func() { v.replaceContract(v.card.Mend) }),
			on("tab", "select another assertion", func() { v.selectClause(1) }),
			on("shift+tab", "select another assertion", func() { v.selectClause(-1) }),
			on("e", "edit the selected one", v.editSelected),
			on("d delete", "delete it", v.deleteSelected),
			on("o", "open or close the folded parts", v.toggleFolds),
			on("l", "leave the unread folded parts out of the case", v.leaveOut),
			on("c enter", "mark the card to confirm", v.confirm),
			on("s", "skip it", func() { v.decide(review.Skipped) }),
			on("r", "mark it to reject", func() { v.decide(review.Rejected) }),
			on("left", "go back or forward", v.back),
			on("right", "go back or forward", func() { v.show(v.at + 1) }),
			on("t", "show several cards as a table", func() { v.showTable(v.at) }),
			opening("x", "mask personal data that is still showing", v.maskValue),
			on("h", "hide personal data in the assertions", func() { v.replaceContract(v.trial.Hidden) }),
			opening("+", "allow a value that is wrongly hidden", v.askToAllow),
		},
		v.reviewKeys(),
	)
}

// kindKeys start an assertion of each kind that has a key of its own.
func (v *cardView) kindKeys() (bindings []binding) {
	for _, spec := range specsWithKeys() {
		start := func() { v.edit(review.Typing{Clause: review.Clause{Kind: spec.Kind}, Replaces: -1}) }
		bindings = append(bindings, opening(spec.Key, "type what a good answer "+strings.ToLower(spec.Label), start))
	}
	return bindings
}

func specsWithKeys() (specs []casefile.Spec) {
	for _, kind := range casefile.Kinds {
		if kind.Spec().Key != "" {
			specs = append(specs, kind.Spec())
		}
	}
	return specs
}

func (v *cardView) startTyping(text string) {
	v.edit(review.Typing{Clause: review.Clause{Kind: casefile.Kinds[0], Value: text}, Replaces: -1})
}

func (v *cardView) back() {
	if v.at == 0 {
		v.say("This is the first card.")
	}
	v.show(v.at - 1)
}

func (v *cardView) selectAnswer() {
	v.answer = (v.answer + 1) % max(1, len(v.trial.Outputs))
	v.scrollToSelected()
}

func (v *cardView) toggleFolds() { v.depth = (v.depth + 1) % (foldDepth(v.card.Parts) + 1) }

func (v *cardView) takeOffer(number int) {
	at := slices.IndexFunc(v.card.Offers, func(offer review.Offer) bool { return offer.Number == number })
	if at < 0 {
		v.say("No assertion on offer has that number. Press a to type one.")
		return
	}
	v.save(append(slices.Clone(v.card.Assertions), v.card.Offers[at].Clause))
}

// replaceContract saves a contract that the session proposed. It is nil if there is none.
func (v *cardView) replaceContract(proposed []review.Clause) {
	if proposed != nil {
		v.save(proposed)
	}
}

func (v *cardView) hasContract() bool {
	if len(v.card.Assertions) == 0 {
		v.say("There is no assertion yet. Press a to add one.")
	}
	return len(v.card.Assertions) > 0
}

func (v *cardView) selectClause(step int) {
	if n := len(v.card.Assertions); n > 0 {
		v.selected = (v.selected + n + step) % n
	}
}

func (v *cardView) editSelected() {
	if v.hasContract() {
		clause := v.card.Assertions[v.selected]
		v.edit(review.Typing{Clause: clause, Replaces: v.selected, Was: &clause})
	}
}

func (v *cardView) deleteSelected() {
	if v.hasContract() {
		v.save(slices.Delete(slices.Clone(v.card.Assertions), v.selected, v.selected+1))
	}
}

func (v *cardView) confirm() {
	if len(v.card.Assertions) == 0 || v.trial.Blocked() {
		v.decide(review.Accepted) // the session says what is missing
		return
	}
	unopened := len(v.unopened(v.card.Parts)) > 0
	if unopened {
		v.depth = foldDepth(v.card.Parts)
	}
	switch {
	case v.readOrScroll():
		v.decide(review.Accepted)
	case unopened:
		v.say("The folded parts go into git too. Enter goes on; l leaves out what is unread.")
	default:
		v.say("All of a card goes into git, so see it to the end first. Enter reads on.")
	}
}

func (v *cardView) decide(state review.State) {
	_, err := v.session.Decide(v.card.Ref, state)
	if !v.refused(err) {
		v.advance(v.at + 1)
	}
}

func (v *cardView) save(contract []review.Clause) { v.changed(v.session.Edit(v.card.Ref, contract)) }

// mark grades the selected answer, or takes the same grade back.
func (v *cardView) mark(grade review.Grade) {
	if len(v.trial.Outputs) == 0 {
		v.say("No answer is known for this card, so there is none to grade.")
		return
	}
	output := v.trial.Outputs[v.answer]
	if output.Grade == grade {
		grade = review.Ungraded
	}
	v.changed(v.session.Mark(v.card.Ref, output.Key, grade))
	if next := slices.IndexFunc(v.trial.Outputs, awaitsGrade); next >= 0 && grade != review.Ungraded {
		v.answer = next
	}
	v.scrollToSelected()
}

func (v *cardView) leaveOut() {
	var keys, titles []string
	for _, fold := range v.unopened(v.card.Parts) {
		keys = append(keys, fold.Key)
		titles = append(titles, fold.Title)
	}
	if len(keys) == 0 {
		v.say("No folded part of this card is unread.")
		return
	}
	if v.changed(v.session.LeaveOut(v.card.Ref, keys)) {
		v.say("Left out of the case, and so of its replay: " + strings.Join(titles, "; ") + ". u undoes that.")
	}
}

// changed shows a card after a change, or else the error.
func (v *cardView) changed(card *review.Card, err error) (ok bool) {
	if v.refused(err) {
		return false
	}
	if card.Lapsed && !v.card.Lapsed {
		v.say("The card has changed, and so has left the batch. Decide on it again.")
	}
	v.hold(card)
	return true
}

// refused is [frame.failed] for a change to the card, which is shown anew if its file has changed.
func (v *cardView) refused(err error) bool {
	if errors.Is(err, review.ErrChanged) || errors.Is(err, review.ErrNoCard) {
		v.show(v.at)
	}
	return v.failed(err)
}
