package tui

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

const (
	minWidth, minHeight = 30, 10
	maxWidth            = 110 // longer lines are hard to read
	minRoom             = 3   // lines of the body
)

// A view is one screen of a review or a deck.
type view interface {
	// draw fills the screen's sections. It is called for every key, and changes nothing that shows.
	draw(*sections)
	bindings() []binding
}

// sections are the parts of a screen. Only the body scrolls.
type sections struct {
	title, counts     string // the counts are left out of a narrow screen
	body, panel, keys *page
}

// A frame runs the views of cases and of decks. It scrolls, shows messages, tells keys
// from words, takes a line of text, and knows which lines have been on screen.
type frame struct {
	program       *tea.Program // nil until it runs
	view          view
	done          bool // a view sets it to leave
	width, height int

	scroll  int             // the first line of the body that is on screen
	seen    map[string]bool // the lines that have been on screen
	message string          // about the last key, until the next
	tone    tone
	asking  *question
	field   textinput.Model

	presses      int               // how many keys have been pressed
	held         []tea.KeyPressMsg // characters that may yet turn out to be a word
	droppingWord bool              // a word is being typed that has no field to go to
}

func newFrame() *frame {
	f := &frame{seen: map[string]bool{}, field: textinput.New()}
	f.field.Prompt = ""
	f.field.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this would run a clipboard program
	f.field.SetVirtualCursor(false)
	f.field.Focus()
	return f
}

// run takes over the terminal until a view is done, or the person presses Ctrl+C.
func (f *frame) run(in io.Reader, out io.Writer) error {
	f.program = tea.NewProgram(f, tea.WithInput(in), tea.WithOutput(out))
	_, err := f.program.Run()
	return err
}

// releasing does some work with the terminal back to normal, for its progress and for a passphrase.
func (f *frame) releasing(work func()) {
	if f.program != nil && f.program.ReleaseTerminal() == nil {
		defer func() { f.failed(f.program.RestoreTerminal()) }()
	}
	work()
}

// turnTo shows a view from its top.
func (f *frame) turnTo(v view) {
	f.view = v
	f.scroll = 0
	f.asking = nil
}

// say shows a message until the next key.
func (f *frame) say(message string) { f.message, f.tone = message, doubtful }

// failed shows an error, if there is one.
func (f *frame) failed(err error) bool {
	if err == nil {
		return false
	}
	f.message, f.tone = err.Error(), bad
	if advice := hint.Of(err); advice != "" {
		f.message += "; " + advice
	}
	return true
}

// readOrScroll reports whether every line that [page.mustRead] added to the body
// has been on screen. If not, it scrolls to the first that has not.
func (f *frame) readOrScroll() bool {
	body := f.arrange().body
	at := f.firstUnread(body)
	if at >= 0 {
		f.scroll = max(0, at-1) // with the line above, which may be its heading
	}
	return at < 0
}

// scrollToSelected scrolls as little as it takes to show what is selected, or its start if it does not fit.
func (f *frame) scrollToSelected() {
	a := f.arrange()
	f.scroll = min(max(f.scroll, a.body.selected.end-a.room), a.body.selected.start)
}

// firstUnread returns the first required line of a page that has not been on screen, or -1.
func (f *frame) firstUnread(p *page) int {
	for _, at := range p.required {
		if !f.seen[ansi.Strip(p.lines[at])] {
			return at
		}
	}
	return -1
}

func (f *frame) Init() tea.Cmd { return nil }

func (f *frame) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		f.width, f.height = msg.Width, msg.Height
	case tea.PasteMsg:
		if f.asking != nil {
			f.input(tea.PasteMsg{Content: pictured(msg.Content)})
		}
	case tea.KeyPressMsg:
		next = f.take(msg)
	case pause:
		if int(msg) == f.presses {
			f.release()
		}
	}
	if f.done {
		return f, tea.Quit
	}
	f.noteSeen()
	return f, next
}

// noteSeen keeps the scroll in range, and notes the lines that are on screen.
func (f *frame) noteSeen() {
	if !f.fits() {
		return
	}
	a := f.arrange()
	f.scroll = max(0, min(f.scroll, len(a.body.lines)-a.room))
	for _, line := range f.window(a) {
		f.seen[ansi.Strip(line)] = true
	}
}

func (f *frame) fits() bool { return f.width >= minWidth && f.height >= minHeight }

func (f *frame) page() *page { return &page{width: max(minWidth, min(f.width, maxWidth))} }

// An arrangement is a view's sections, fitted to the terminal.
type arrangement struct {
	head, foot []string
	body       *page
	room       int // lines of the body that fit
	cursor     *tea.Cursor
}

func (f *frame) arrange() arrangement {
	s := sections{body: f.page(), panel: f.page(), keys: f.page()}
	f.view.draw(&s)
	if f.message != "" {
		s.panel.text(f.tone, f.message)
	}
	var cursor *tea.Cursor
	if f.asking != nil {
		s.keys = f.page()
		cursor = f.drawQuestion(s.panel, s.keys)
	}
	head := f.page()
	title := strong.on(s.title)
	if ansi.StringWidth(title+s.counts)+5 <= head.width && s.counts != "" {
		title += faint.on("  " + s.counts)
	}
	head.rule(title)

	// On a small screen the keys stay, and the panel gives way from its top.
	const rules = 2
	over := rules + minRoom + len(s.panel.lines) + len(s.keys.lines) - f.height
	cut := min(len(s.panel.lines), max(0, over))
	a := arrangement{head: head.lines, body: s.body, foot: slices.Concat(s.panel.lines[cut:], s.keys.lines)}
	a.room = max(1, f.height-rules-len(a.foot))
	if cursor != nil && cursor.Y >= cut {
		cursor.Y += rules + a.room - cut
		a.cursor = cursor
	}
	return a
}

func (f *frame) window(a arrangement) []string {
	lines := make([]string, a.room)
	copy(lines, a.body.lines[min(f.scroll, len(a.body.lines)):])
	return lines
}

func (f *frame) View() tea.View {
	if !f.fits() {
		text := fmt.Sprintf("The review needs %d columns and %d rows. Press q to quit.", minWidth, minHeight)
		return tea.View{AltScreen: true, Content: ansi.Wrap(text, max(1, f.width), "")}
	}
	a := f.arrange()
	label := ""
	if below := len(a.body.lines) - f.scroll - a.room; below > 0 {
		label = "↓ " + display.Count(below, "more line")
		if f.asking == nil {
			label += ": space scrolls"
		}
		label = doubtful.on(label)
	}
	edge := f.page()
	edge.rule(label)
	lines := slices.Concat(a.head, f.window(a), edge.lines, a.foot)
	return tea.View{AltScreen: true, Content: strings.Join(lines, "\n"), Cursor: a.cursor}
}
