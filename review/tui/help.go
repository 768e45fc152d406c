package tui

import (
	"fmt"
	"strings"

	"goldset/casefile"
)

// A noticeView tells what the person should know before the first card.
type noticeView struct {
	*reviewer
	text  string
	start func()
}

func (v *noticeView) draw(s *sections) {
	s.title = "Before you start"
	s.body.text(doubtful, v.text)
	s.keys.keys("enter", "start", "q", "quit")
}

func (v *noticeView) press(key string) {
	v.done = key == "q"
	v.start()
}

// A helpView lists the keys and the kinds of assertion, until any key.
type helpView struct {
	*reviewer
	back view
}

var keyHelp = [][2]string{
	{"g, b", "mark the answer as a good or a bad example"},
	{"v", "select the next answer"},
	{"1 to 9", "add an assertion that is on offer"},
	{"0", "make the change that gets every example right"},
	{"m, n", "type what a good answer must, or must not, claim"},
	{"a", "type an assertion; tab changes its kind"},
	{"tab", "select the next assertion"},
	{"e, d", "edit or delete the selected one"},
	{"o", "open or close the folded parts"},
	{"l", "leave the unread folded parts out of the case"},
	{"c, enter", "mark the card to confirm"},
	{"s, r", "skip it, or mark it to reject"},
	{"←, →", "go back or forward"},
	{"t", "show several cards as a table"},
	{"u", "undo"},
	{"x", "mask personal data that is still showing"},
	{"h", "hide personal data in the assertions"},
	{"+", "allow a value that is wrongly hidden"},
	{"↑↓ space", "scroll"},
	{"f", "see the summary, and sign"},
	{"q", "quit, and keep the drafts"},
}

func (v *helpView) draw(s *sections) {
	s.title = "Keys"
	s.body.text(normal, "A logged output may be wrong. Say what a good answer must hold, then confirm the card. "+
		"Your work is saved as you type, and nothing is golden until you sign at the end.\n")
	for _, row := range keyHelp {
		s.body.text(normal, fmt.Sprintf("%-10s%s", row[0], row[1]))
	}
	s.body.heading(strong, "Kinds of assertion")
	for _, kind := range casefile.Kinds {
		s.body.text(normal, fmt.Sprintf("%-18s%s", kind, strings.ReplaceAll(kind.Spec().Help, "`", "")))
	}
	s.keys.keys("↑↓", "scroll", "esc", "back")
}

func (v *helpView) press(string) { v.turnTo(v.back) }
