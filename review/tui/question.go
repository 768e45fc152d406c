package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset/internal/base/display"
)

// A question takes a line of text under the view. No key reaches the view meanwhile.
type question struct {
	label, help string
	keys        []string // pairs for [page.keys], beside enter and esc
	// submit gets the text on enter. The question is closed first; ask again to keep it.
	submit func(text string)
	// These may be nil.
	changed func(text string)
	cancel  func()
	press   func(key string) (taken bool) // is offered each key before the field
}

// ask opens a question, with some text in its field.
func (f *frame) ask(q *question, text string) {
	f.asking = q
	f.field.SetValue(pictured(text))
	f.field.CursorEnd()
}

// askWord runs then only if the person types a word, such as "sign". No stray key or other word can.
func (f *frame) askWord(word, about string, then func()) {
	submit := func(text string) {
		if strings.EqualFold(strings.TrimSpace(text), word) {
			then()
		} else {
			f.say("Nothing was done.")
		}
	}
	f.ask(&question{label: "Type " + word, help: about, submit: submit}, "")
}

// askToMask takes a value, says how much masking it would change, and asks again.
func (f *frame) askToMask(offered string, preview func(value string) (string, error), mask func(value string)) {
	confirm := func(value string) {
		effect, err := preview(value)
		if !f.failed(err) {
			f.askWord("hide", effect, func() { f.releasing(func() { mask(value) }) })
		}
	}
	f.ask(&question{label: "mask", help: "Type the personal value that is still showing.", submit: confirm}, offered)
}

func (f *frame) answer(msg tea.KeyPressMsg) {
	q := f.asking
	key := msg.String()
	switch {
	case q.press != nil && q.press(key):
	case key == "enter" || key == "ctrl+j": // programs that type for a person end a line with the second
		f.asking = nil
		q.submit(unpictured(f.field.Value()))
	case key == "esc":
		f.asking = nil
		if q.cancel != nil {
			q.cancel()
		}
	default:
		f.input(msg)
	}
}

func (f *frame) input(msg tea.Msg) {
	before := f.field.Value()
	f.field, _ = f.field.Update(msg)
	if f.asking.changed != nil && f.field.Value() != before {
		f.asking.changed(unpictured(f.field.Value()))
	}
}

// drawQuestion shows the part of the field around its cursor, counting in columns so that wide characters fit.
func (f *frame) drawQuestion(panel, keys *page) *tea.Cursor {
	keys.keys(append([]string{"enter", "done", "esc", "cancel"}, f.asking.keys...)...)
	if f.asking.help != "" {
		panel.text(faint, f.asking.help)
	}
	label := f.asking.label + ": "
	value := []rune(f.field.Value())
	at := f.field.Position()
	before, after := display.Text(string(value[:at])), display.Text(string(value[at:]))
	if over := len(label) + ansi.StringWidth(before) + 4 - panel.width; over > 0 {
		before = ansi.TruncateLeft(before, over, "…")
	}
	panel.line(accent.on(label) + before + after)
	return tea.NewCursor(len(label)+ansi.StringWidth(before), len(panel.lines)-1)
}

// A one-line field would drop line ends and tabs, so it holds Unicode's pictures of them.
const controlPictures = '␀'

func pictured(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' {
			return controlPictures + r
		}
		return r
	}, text)
}

func unpictured(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= controlPictures && r < controlPictures+' ' {
			return r - controlPictures
		}
		return r
	}, text)
}
