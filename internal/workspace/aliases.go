package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"goldset/internal/base/files"
)

const aliasFile = "aliases"

// Settled returns the ids under which nothing may be mined although no file has
// them: those that were rejected, and the aliases.
func (w *Workspace) Settled() (map[string]bool, error) {
	settled, err := w.Rejected()
	if err != nil {
		return nil, err
	}
	aliases, err := w.Aliases()
	for alias := range aliases {
		settled[alias] = true
	}
	return settled, err
}

// Aliases maps the id that a conversation would get today to the id of the case
// that it became under laxer redaction.
func (w *Workspace) Aliases() (map[string]string, error) {
	data, err := os.ReadFile(w.File(Cache, aliasFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	aliases := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if alias, id, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			aliases[alias] = id
		}
	}
	return aliases, nil
}

// SetAliases replaces the aliases. The caller holds the lock.
func (w *Workspace) SetAliases(aliases map[string]string) error {
	var data []byte
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		data = append(data, alias+" "+aliases[alias]+"\n"...)
	}
	return files.Write(w.File(Cache, aliasFile), data)
}
