package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset/internal/base/display"
	"goldset/review"
)

const (
	minWidth, minHeight = 30, 10
	maxWidth            = 110 // longer lines are hard to read
	minRoom             = 3
)

// A layout is a screen in three parts. Only the body scrolls.
type layout struct {
	head, body, foot []string
	room             int // lines of the body that fit
	logged           int // lines of the body that hold the card's own text
	cursor           *tea.Cursor
}

func (m *model) page() *page { return &page{width: max(minWidth, min(m.width, maxWidth))} }

func (m *model) fits() bool { return m.width >= minWidth && m.height >= minHeight }

func (m *model) layout() layout {
	var l layout
	head, body, panel, keys := m.page(), m.page(), m.page(), m.page()
	m.header(head)
	switch m.screen {
	case onSummary:
		m.summary(body, keys)
	case onHelp:
		help(body, keys)
	case onNotice:
		m.notice(body, keys)
	default:
		if m.card != nil {
			body.lines = slices.Clip(m.wrappedCard())
			m.wholeContract(body)
			l.logged = len(body.lines)
			m.context(body)
			l.cursor = m.contract(panel)
		}
		m.cardKeys(keys)
	}
	if m.message != "" {
		tone := doubtful
		if m.alarming {
			tone = bad
		}
		panel.text(tone, m.message)
	}
	// On a small screen the keys stay, and the panel gives way from its top.
	l.head, l.body = head.lines, body.lines
	cut := min(len(panel.lines), max(0, len(l.head)+minRoom+1+len(panel.lines)+len(keys.lines)-m.height))
	l.foot = slices.Concat(panel.lines[cut:], keys.lines)
	l.room = max(1, m.height-len(l.head)-1-len(l.foot))
	if l.cursor != nil {
		if l.cursor.Y < cut {
			l.cursor = nil
		} else {
			l.cursor.Y += len(l.head) + l.room + 1 - cut
		}
	}
	return l
}

// wrappedCard wraps a card's text once for each width, since it may be very long.
func (m *model) wrappedCard() []string {
	if p := m.page(); m.wrapped.card != m.card || m.wrapped.width != p.width {
		conversation(p, m.card)
		m.wrapped.card, m.wrapped.page = m.card, *p
	}
	return m.wrapped.lines
}

// settle keeps the scroll in range, lets it pass over no line that has not been
// on screen, and notes when a card has been shown to its end.
func (m *model) settle() {
	if !m.fits() {
		return
	}
	l := m.layout()
	m.scroll = max(0, min(m.scroll, len(l.body)-l.room, m.reached))
	if m.reached = max(m.reached, m.scroll+l.room); l.logged > 0 && m.reached >= l.logged {
		m.shown[m.card.Ref] = true
	}
}

func (m *model) View() tea.View {
	view := tea.View{AltScreen: true}
	if !m.fits() {
		view.Content = ansi.Wrap(fmt.Sprintf("The review needs %d columns and %d rows. Press q to quit.", minWidth, minHeight), max(1, m.width), "")
		return view
	}
	l := m.layout()
	window := make([]string, l.room)
	shown := copy(window, l.body[min(m.scroll, len(l.body)):])
	edge, label := m.page(), ""
	if below := len(l.body) - m.scroll - shown; below > 0 {
		label = doubtful.on("↓ " + display.Count(below, "more line") + ": space scrolls")
		if l.cursor != nil {
			label = doubtful.on("↓ " + display.Count(below, "more line"))
		}
	}
	edge.rule(label)
	view.Content, view.Cursor = strings.Join(slices.Concat(l.head, window, edge.lines, l.foot), "\n"), l.cursor
	return view
}

func (m *model) header(p *page) {
	progress := m.session.Progress()
	title := map[screen]string{onSummary: "Summary", onHelp: "Keys", onNotice: "Before you start"}[m.screen]
	if title == "" {
		title = fmt.Sprintf("Card %d of %d", m.at+1, len(m.ids))
	}
	title = strong.on(title)
	if m.card != nil && m.screen <= onMask {
		title += map[review.State]string{
			review.Accepted: good.on(" ✓ to confirm"), review.Rejected: bad.on(" ✗ to reject"), review.Skipped: faint.on(" skipped"),
		}[m.card.State]
	}
	if counts := fmt.Sprintf("  %d to confirm, %d to reject, %d skipped", progress.Accepted, progress.Rejected, progress.Skipped); ansi.StringWidth(title+counts)+3 <= p.width {
		title += faint.on(counts)
	}
	p.rule(title)
}
