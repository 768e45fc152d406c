// Package tui is the full-screen terminal face of a review.
//
// It never signs: it returns what the person chose, so that the caller can sign
// with the terminal back to normal, where ssh-keygen can ask for a passphrase.
package tui

import (
	"io"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"goldset/internal/base/hint"
	"goldset/review"
)

// Options say who is reviewing, and on which terminal.
type Options struct {
	In     io.Reader
	Out    io.Writer
	Signer review.Signer // one who may not sign is told so before the first card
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
	m, err := newModel(session, opts)
	if err != nil {
		return Choice{}, err
	}
	_, err = tea.NewProgram(m, tea.WithInput(opts.In), tea.WithOutput(opts.Out)).Run()
	return m.choice, err
}

type screen int

const (
	onCard screen = iota
	onEditor
	onMask
	onSummary
	onHelp
	onNotice
)

type model struct {
	session *review.Session
	opts    Options
	choice  Choice

	screen        screen
	width, height int
	scroll        int    // the first line of the body that is on screen
	reached       int    // how many lines of the body have been
	message       string // about the last key, until the next
	alarming      bool

	ids      []string
	at       int
	card     *review.Card        // nil if its file cannot be read
	selected int                 // the clause that e and d act on
	shown    map[review.Ref]bool // the cards that have been on screen to their end
	wrapped  struct {
		card *review.Card
		page
	}

	typing review.Typing
	field  textinput.Model
	trial  review.Trial // with what is being typed
	batch  *review.Batch
}

func newModel(session *review.Session, opts Options) (*model, error) {
	m := &model{session: session, opts: opts, shown: map[review.Ref]bool{}, field: textinput.New()}
	m.field.Prompt = ""
	m.field.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this would run a clipboard program
	m.field.SetVirtualCursor(false)
	m.field.Focus()
	if err := m.list(); err != nil {
		return nil, err
	}
	m.at = -1
	if m.advance(); !opts.Signer.MaySign {
		m.turnTo(onNotice)
	}
	return m, nil
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width != m.width {
			m.scroll, m.reached = 0, 0 // lines break elsewhere now, and none may be passed over
		}
		m.width, m.height = msg.Width, msg.Height
	case tea.PasteMsg:
		if m.screen == onEditor || m.screen == onMask {
			m.input(tea.PasteMsg{Content: pictured(msg.Content)})
		}
	case tea.KeyPressMsg:
		m.message = ""
		if msg.String() == "ctrl+c" || m.press(msg) {
			return m, tea.Quit
		}
	}
	m.settle()
	return m, nil
}

// press handles a key, and reports whether the review is over.
func (m *model) press(msg tea.KeyPressMsg) (done bool) {
	key := msg.String()
	if m.scrollBy(key) {
		return false
	}
	switch m.screen {
	case onEditor:
		m.editorKey(msg)
	case onMask:
		m.maskKey(msg)
	case onSummary:
		return m.summaryKey(key)
	case onCard:
		return m.cardKey(key)
	case onHelp, onNotice:
		if key == "q" && m.screen == onNotice {
			return true
		}
		m.show(m.at)
	}
	return false
}

func (m *model) scrollBy(key string) bool {
	typing := m.screen == onEditor || m.screen == onMask
	switch page := max(1, m.layout().room-1); {
	case key == "down" || key == "j" && !typing:
		m.scroll++
	case key == "up" || key == "k" && !typing:
		m.scroll--
	case key == "pgdown" || key == "space" && !typing:
		m.scroll += page
	case key == "pgup":
		m.scroll -= page
	default:
		return false
	}
	return true
}

// turnTo shows another screen from its top.
func (m *model) turnTo(s screen) { m.screen, m.scroll, m.reached = s, 0, 0 }

// failed shows an error, if there is one.
func (m *model) failed(err error) bool {
	if err != nil {
		m.message, m.alarming = err.Error(), true
		if advice := hint.Of(err); advice != "" {
			m.message += "; " + advice
		}
	}
	return err != nil
}

func (m *model) say(message string) { m.message, m.alarming = message, false }
