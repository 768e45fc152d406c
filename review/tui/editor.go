package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"goldset/casefile"
	"goldset/review"
)

// An editor is the question that takes an assertion, and tries it as it is typed.
type editor struct {
	*cardView
	typing   review.Typing
	question question
}

func (v *cardView) edit(typing review.Typing) {
	if v.card.Scenario {
		v.say("A scenario is edited in its file, " + v.card.Path + ".")
		return
	}
	e := &editor{cardView: v, typing: typing}
	e.question = question{
		keys: []string{"tab", "other kind"}, submit: e.submit, changed: e.retype, cancel: e.cancel, press: e.pressKey,
	}
	v.ask(&e.question, typing.Value)
	e.retype(typing.Value)
}

func (e *editor) retype(text string) {
	kind := e.typing.Kind
	e.typing.Value = text
	e.question.label = string(kind)
	e.question.help = helpOf(kind) + "; as in: " + kind.Spec().Example
	trial, err := e.session.Type(e.card.ID, &e.typing)
	if !e.refused(err) {
		e.trial = trial
	}
}

func (e *editor) submit(string) {
	if e.typing.Value == "" {
		e.cancel()
		return
	}
	card, err := e.session.Edit(e.card.Ref, e.typing.Into(e.card.Assertions))
	// After a change on disk the card is shown anew, with the draft. After any other error the text stays.
	if !e.changed(card, err) && e.view == e.cardView {
		e.ask(&e.question, e.typing.Value)
	}
}

func (e *editor) cancel() {
	_, err := e.session.Type(e.card.ID, nil)
	e.trial = e.card.Trial
	e.failed(err)
}

func (e *editor) pressKey(key string) (taken bool) {
	switch {
	case key == "tab":
		e.turnKind(1)
	case key == "shift+tab":
		e.turnKind(len(casefile.Kinds) - 1)
	case key == "ctrl+j" && e.typing.Kind.Spec().Multiline:
		e.input(tea.PasteMsg{Content: pictured("\n")})
	case key == "ctrl+x" && e.trial.Hidden != nil:
		e.asking = nil
		e.save(e.trial.Hidden)
	case key == "ctrl+o" && len(e.trial.Personal) > 0:
		e.askToAllow()
	default:
		return false
	}
	return true
}

func (e *editor) turnKind(step int) {
	kinds := casefile.Kinds
	e.typing.Kind = kinds[(slices.Index(kinds, e.typing.Kind)+step)%len(kinds)]
	e.retype(e.typing.Value)
}

func (v *cardView) maskValue() {
	offered := ""
	if len(v.card.Names) == 1 {
		offered = v.card.Names[0]
	}
	v.askToMask(offered, v.session.PreviewMask, func(value string) { v.redacted(v.session.Mask(v.card.Ref, value)) })
}

func (v *cardView) askToAllow() {
	offered := ""
	if len(v.trial.Personal) > 0 {
		offered = v.trial.Personal[0].Value
	}
	const help = "Type what should not be hidden, such as a product's name. It is committed to the team's allow-list."
	allow := func(value string) {
		v.releasing(func() { v.redacted(v.session.Allow(v.card.Ref, value)) })
	}
	v.ask(&question{label: "allow", help: help, submit: allow}, offered)
}

// redacted follows the card to its new id after a value was masked or allowed.
func (v *cardView) redacted(result review.Masked, err error) {
	if v.refused(err) || v.failed(v.list()) {
		return
	}
	if at := slices.Index(v.ids, result.ID); at >= 0 {
		v.at = at
	}
	v.say(result.Message)
	v.show(v.at)
}
