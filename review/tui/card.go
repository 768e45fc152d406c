package tui

import (
	"errors"
	"slices"
	"strconv"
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
	v.card, v.trial, v.selected = card, card.Trial, len(card.Assertions)-1
	v.answer = max(0, min(v.answer, len(card.Trial.Outputs)-1))
}

func (v *cardView) press(key string) {
	switch key {
	case "left":
		if v.at == 0 {
			v.say("This is the first card.")
		}
		v.show(v.at - 1)
	case "right":
		v.show(v.at + 1)
	case "t":
		v.showTable(v.at)
	case "c", "enter":
		v.confirm()
	case "s":
		v.decide(review.Skipped)
	case "r":
		v.decide(review.Rejected)
	case "g":
		v.mark(review.Good)
	case "b":
		v.mark(review.Bad)
	case "v":
		v.answer = (v.answer + 1) % max(1, len(v.trial.Outputs))
	case "o":
		v.depth = (v.depth + 1) % (foldDepth(v.card.Parts) + 1)
	case "l":
		v.leaveOut()
	case "x":
		v.askToMask()
	case "+":
		v.askToAllow()
	default:
		v.contractKey(key)
		v.pressAnywhere(key)
	}
}

func (v *cardView) contractKey(key string) {
	contract := v.card.Assertions
	offer, _ := strconv.Atoi(key)
	switch {
	case key == "m" || key == "a":
		v.edit(review.Typing{Clause: review.Clause{Kind: casefile.MustClaim}, Replaces: -1})
	case key == "n":
		v.edit(review.Typing{Clause: review.Clause{Kind: casefile.MustNotClaim}, Replaces: -1})
	case offer >= 1 && offer <= len(v.card.Offers):
		v.save(append(slices.Clone(contract), v.card.Offers[offer-1].Clause))
	case key == "0" && v.card.Mend != nil:
		v.save(v.card.Mend)
	case key == "h" && v.trial.Hidden != nil:
		v.save(v.trial.Hidden)
	case len(contract) == 0:
		if key == "e" || key == "d" {
			v.say("There is no assertion yet. Press a to add one.")
		}
	case key == "tab":
		v.selected = (v.selected + 1) % len(contract)
	case key == "shift+tab":
		v.selected = (v.selected + len(contract) - 1) % len(contract)
	case key == "e":
		v.edit(review.Typing{Clause: contract[v.selected], Replaces: v.selected, Was: &contract[v.selected]})
	case key == "d" || key == "delete":
		v.save(slices.Delete(slices.Clone(contract), v.selected, v.selected+1))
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
		v.say("The folded parts go into git too. Enter reads on; l leaves them out of the case.")
	default:
		v.say("All of a card goes into git, so see it to the end first. Enter reads on.")
	}
}

func (v *cardView) decide(state review.State) {
	if _, err := v.session.Decide(v.card.Ref, state); !v.refused(err) {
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
}

func (v *cardView) leaveOut() {
	var keys, titles []string
	for _, fold := range v.unopened(v.card.Parts) {
		keys, titles = append(keys, fold.Key), append(titles, fold.Title)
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
