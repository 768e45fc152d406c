package catalog

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"goldset/internal/workspace"
)

// An Eraser says what must leave the intents.
type Eraser struct {
	// Logged reports whether a word that came from a log must go.
	Logged func(word string) bool
	// Typed is the same for a word of a name that a person chose.
	Typed func(word string) bool
	// Redact hides what must go in a description or a comment.
	Redact func(text string) string
}

// Name returns an intent's name without the words that must go.
func (e Eraser) Name(name string, chosen bool) string {
	gone := e.Logged
	if chosen {
		gone = e.Typed
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	if !slices.ContainsFunc(words, gone) {
		return name
	}
	return cmp.Or(strings.Join(slices.DeleteFunc(words, gone), "-"), Unnamed)
}

func (e Eraser) intent(i Intent) Intent {
	former := i.Formerly
	i.Name = e.Name(i.Name, i.Chosen)
	i.Formerly = nil
	for _, name := range former {
		i.Inherit(e.Name(name, false))
	}
	i.Keywords = slices.DeleteFunc(slices.Clone(i.Keywords), e.Logged)
	i.Description = e.Redact(i.Description)
	i.comment = e.Redact(i.comment)
	return i
}

// erase reports whether it changed c. Intents that are left with one name become one.
func (e Eraser) erase(c *Catalog) bool {
	before, intents := string(c.Marshal()), c.Intents
	c.Intents = nil
	for _, intent := range intents {
		c.add(e.intent(intent))
	}
	maps.DeleteFunc(c.Tools, func(tool string, _ int) bool { return e.Name(tool, true) != tool })
	return string(c.Marshal()) != before
}

// Erase takes words out of every file that holds intents. It commits
// nothing, and reports whether it changed a file outside the cache.
func Erase(ws *workspace.Workspace, e Eraser) (bool, error) {
	s, err := readShared(ws.Place)
	if err != nil {
		return false, err
	}
	var changes []File
	for _, snap := range s.snapshots {
		if e.erase(snap.Catalog) {
			changes = append(changes, File{Path: snap.path, Data: snap.Marshal()})
		}
	}
	for _, d := range s.decisions {
		clean := e.intent(d.Intent)
		if d.file.Path == "" || string(clean.marshal()) == string(d.marshal()) {
			continue
		}
		changes = append(changes, File{Path: d.file.Path}, clean.file(ws.Place))
	}
	for _, file := range changes {
		err = errors.Join(err, put(ws.Place, file))
	}
	return len(changes) > 0, errors.Join(err, e.eraseLocal(ws))
}

func (e Eraser) eraseLocal(ws *workspace.Workspace) error {
	local, err := readLocal(ws.Place)
	if err != nil {
		return os.Remove(ws.File(localFile))
	}
	if local != nil && e.erase(local) {
		if err := Save(ws, local); err != nil {
			return err
		}
	}
	seen, err := readShown(ws.Place)
	if err != nil || len(seen) == 0 {
		return err
	}
	kept := shown{}
	for word := range seen {
		kept[e.Name(word, false)] = true
	}
	return kept.write(ws.Place)
}

// LocalKeywords lists the keywords of the last clustering here, if that was of this corpus.
func LocalKeywords(ws *workspace.Workspace, corpus string) (words []string) {
	if local, err := readLocal(ws.Place); err == nil && local != nil && local.Corpus == corpus && corpus != "" {
		for _, intent := range local.Intents {
			words = append(words, intent.Keywords...)
		}
	}
	return words
}
