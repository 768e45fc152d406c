package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/parallel"
)

// InboxPath returns where a mined candidate waits.
func (w *Workspace) InboxPath(id string) string { return w.Path(Inbox, id+".yaml") }

// AddToInbox writes mined candidates, and replaces none that is there.
func (w *Workspace) AddToInbox(cases []casefile.Case) error {
	if _, err := w.Private(Inbox); err != nil {
		return err
	}
	errs := make([]error, len(cases))
	parallel.For(len(cases), func(i int) {
		file := w.Repo.File(w.InboxPath(cases[i].ID))
		if _, err := os.Stat(file); err != nil {
			errs[i] = files.Write(file, casefile.Marshal(&cases[i]))
		}
	})
	return errors.Join(errs...)
}

// RejectionPath returns the file that marks an id as rejected. It holds no
// text, and there is one for each id so that branches never conflict.
func (w *Workspace) RejectionPath(id string) string { return w.Path(Rejections, shard(id), id) }

// Rejected returns the ids that must not be mined again.
func (w *Workspace) Rejected() (map[string]bool, error) {
	paths, err := w.List(Rejections)
	rejected := make(map[string]bool, len(paths))
	for _, marker := range paths {
		rejected[path.Base(marker)] = true
	}
	return rejected, err
}

// Existing returns the path of the file that goldset wrote for a case id, or "".
func (w *Workspace) Existing(id string) string {
	for _, path := range []string{w.CasePath(id), w.InboxPath(id)} {
		if _, err := os.Stat(w.Repo.File(path)); err == nil {
			return path
		}
	}
	return ""
}

// aliasFile, in the cache, has a line for each of the [Workspace.Aliases].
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
