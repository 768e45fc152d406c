package tui

import (
	"fmt"
	"strings"
)

// commonKeys are the keys that every view has. The list of keys ends with what about adds, which may be nil.
func (f *frame) commonKeys(about func(*page)) []binding {
	return []binding{
		on("?", "list the keys", func() { f.turnTo(&helpView{f, f.view, about}) }),
		on("q", "quit, and keep the drafts", func() { f.done = true }),
	}
}

// A helpView lists the keys of another view.
type helpView struct {
	*frame
	back  view
	about func(*page)
}

func (v *helpView) bindings() []binding {
	return []binding{on("esc enter ? q left", "go back", func() { v.turnTo(v.back) })}
}

var arrows = strings.NewReplacer("left", "←", "right", "→")

func (v *helpView) draw(s *sections) {
	s.title = "Keys"
	row := func(keys, help string) { s.body.text(normal, fmt.Sprintf("%-16s%s", keys, help)) }
	bindings := v.back.bindings()
	var keys []string
	for i, b := range bindings {
		keys = append(keys, b.keys...)
		if i+1 < len(bindings) && bindings[i+1].help == b.help {
			continue
		}
		if len(keys) == digitKeys {
			keys = []string{"1 to 9"}
		}
		row(arrows.Replace(strings.Join(keys, ", ")), b.help)
		keys = nil
	}
	row("↑, ↓, space", "scroll")
	if v.about != nil {
		v.about(s.body)
	}
	s.keys.keys("↑↓", "scroll", "esc", "back")
}
