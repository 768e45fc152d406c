package tui

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// A binding is what some keys do in a view.
type binding struct {
	keys       []string
	help       string // for the list of keys
	run        func()
	opensField bool // it runs at once, so that what is typed next goes into its field
}

// on binds keys, such as "c enter".
func on(keys, help string, run func()) binding {
	return binding{keys: strings.Fields(keys), help: help, run: run}
}

// opening is [on] for keys that ask a question.
func opening(keys, help string, run func()) binding {
	return binding{keys: strings.Fields(keys), help: help, run: run, opensField: true}
}

// digitKeys is how many things can be picked by number.
const digitKeys = 9

// numbered binds the digits from 1 to 9.
func numbered(help string, pick func(number int)) (bindings []binding) {
	for number := 1; number <= digitKeys; number++ {
		bindings = append(bindings, on(strconv.Itoa(number), help, func() { pick(number) }))
	}
	return bindings
}

func (f *frame) bindingOf(key string) (b binding, found bool) {
	for _, b := range f.view.bindings() {
		if slices.Contains(b.keys, key) {
			return b, true
		}
	}
	return binding{}, false
}

// A word that was meant for a field must not act as keys, so a character waits to see whether more follow.
// The page has the same rules, in keys.js.
const (
	letterGap = 350 * time.Millisecond // characters that follow each other this closely may be a word
	wordGap   = time.Second            // a word with no field to go to is over after this pause
)

// A pause says that time has passed since the key press of that number.
type pause int

// A typist is a view that has a field for a word that is typed outside any.
type typist interface {
	startTyping(text string)
}

// take handles a key press, or holds it back.
func (f *frame) take(msg tea.KeyPressMsg) tea.Cmd {
	f.presses++
	character := msg.Text != "" && f.asking == nil
	switch {
	case f.droppingWord && (character || msg.Code == tea.KeyEnter):
		return f.pauseAfter(wordGap)
	case character && (len(f.held) > 0 || !f.actsAtOnce(msg.String())):
		f.held = append(f.held, msg)
		if !f.heldIsWord() {
			return f.pauseAfter(letterGap)
		}
		f.typeHeld()
		return f.pauseAfter(wordGap)
	}
	f.release()
	f.press(msg)
	return nil
}

func (f *frame) pauseAfter(gap time.Duration) tea.Cmd {
	last := pause(f.presses)
	return tea.Tick(gap, func(time.Time) tea.Msg { return last })
}

func (f *frame) actsAtOnce(key string) bool {
	b, _ := f.bindingOf(key)
	return b.opensField || key == "space" || key == "j" || key == "k"
}

// heldIsWord reports whether two held characters in a row are different letters, or one of them is no key.
func (f *frame) heldIsWord() bool {
	if len(f.held) < 2 {
		return false
	}
	previous, last := f.held[len(f.held)-2], f.held[len(f.held)-1]
	_, previousIsKey := f.bindingOf(previous.String())
	_, lastIsKey := f.bindingOf(last.String())
	twoLetters := unicode.IsLetter(previous.Code) && unicode.IsLetter(last.Code) && previous.Code != last.Code
	return twoLetters || !previousIsKey || !lastIsKey
}

// typeHeld puts the held characters into the view's field, where the rest of the word then follows.
func (f *frame) typeHeld() {
	text := ""
	for _, msg := range f.held {
		text += msg.Text
	}
	f.held = nil
	f.message = ""
	if v, ok := f.view.(typist); ok {
		v.startTyping(text)
	}
	if f.asking == nil {
		f.droppingWord = true
		f.say("Words do nothing here. Press one key at a time; ? lists them.")
	}
}

// release presses the held characters, which have turned out to be keys.
func (f *frame) release() {
	for _, msg := range f.held {
		f.press(msg)
	}
	f.held = nil
	f.droppingWord = false
}

func (f *frame) press(msg tea.KeyPressMsg) {
	key := msg.String()
	if f.done || f.scrollBy(key) {
		return
	}
	f.message = ""
	b, bound := f.bindingOf(key)
	switch {
	case key == "ctrl+c":
		f.done = true
	case f.asking != nil:
		f.answer(msg)
	case bound:
		b.run()
	case msg.Text != "":
		f.say("That key does nothing here; ? lists those that do.")
	}
}

func (f *frame) scrollBy(key string) bool {
	typing := f.asking != nil
	switch {
	case key == "down" || key == "j" && !typing:
		f.scroll++
	case key == "up" || key == "k" && !typing:
		f.scroll--
	case key == "pgdown" || key == "space" && !typing:
		f.scroll += max(1, f.arrange().room-1)
	case key == "pgup":
		f.scroll -= max(1, f.arrange().room-1)
	default:
		return false
	}
	return true
}
