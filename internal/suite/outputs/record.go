package outputs

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// Store records versions in a set.
type Store struct {
	Ledger  *ledger.Ledger
	Traffic *traffic.Store
}

// Record redacts a pipeline's rows into the cache, and commits the digest and the claim of each.
// Recording a version again with the same rows only fills the cache.
func (s Store) Record(reviews []deck.Review, req deck.Recording, progress func(done int)) (deck.Recorded, error) {
	unlock, err := s.Traffic.Lock()
	if err != nil {
		return deck.Recorded{}, err
	}
	defer unlock()
	r := &reader{ws: s.Ledger.Workspace, reviews: reviews, progress: progress}
	recorded, err := s.save(pipelinesFolder, req.Version, func(cache io.Writer) ([]Output, error) {
		return r.read(req, cache)
	})
	recorded.Ignored = slices.Sorted(maps.Keys(r.ignored))
	return recorded, err
}

// save commits the outputs that write returns as a version, and caches the text that it writes.
func (s Store) save(folder, name string, write func(io.Writer) ([]Output, error)) (deck.Recorded, error) {
	ws := s.Ledger.Workspace
	if err := s.CheckName(name); err != nil {
		return deck.Recorded{}, err
	}
	var outputs []Output
	pending := CacheFile(ws, RowsFolder, "pending")
	err := files.WriteWith(pending, func(w io.Writer) (err error) {
		outputs, err = write(w)
		return err
	})
	if err != nil {
		return deck.Recorded{}, err
	}
	defer func() { _ = os.Remove(pending) }() // it is gone if all went well

	tasks := map[string]bool{}
	for _, o := range outputs {
		tasks[o.Task] = true
	}
	body := manifestBody(outputs)
	v := Version{content: digest(body)}
	v.Version = deck.Version{Name: name, Tasks: slices.Sorted(maps.Keys(tasks)), Outputs: len(outputs)}
	outcome, err := commit(s.Ledger, folder, v, body)
	if err != nil {
		return deck.Recorded{}, err
	}
	recorded := deck.Recorded{Version: v.Version, Commit: outcome.Commit, Staged: outcome.Staged}
	cached := CacheFile(ws, RowsFolder, v.content)
	if _, err := os.Stat(cached); err == nil {
		return recorded, nil // a customer may have been erased from the copy that is there
	}
	return recorded, os.Rename(pending, cached)
}

func commit(l *ledger.Ledger, folder string, v Version, body []byte) (ledger.Outcome, error) {
	earlier, err := versionsIn(l.Workspace, folder)
	if err != nil {
		return ledger.Outcome{}, err
	}
	message := fmt.Sprintf("Record %s of version %s", display.Count(v.Outputs, "output"), v.Name)
	taken := false
	for _, old := range earlier {
		if old.RecordedAs(v.Name) && old.content == v.content {
			if _, err := old.Read(l.Workspace); err != nil {
				return ledger.Outcome{}, err
			}
			return l.Commit(message, nil, old.path)
		}
		taken = taken || old.RecordedAs(v.Name)
		v.order = old.order
	}
	if taken {
		return ledger.Outcome{}, hint.With(fmt.Errorf("%w: %s has other outputs", deck.ErrRecorded, v.Name),
			"give these another --version; the same rows differ, too, once redaction has changed")
	}
	v.order++
	manifest := gate.File{Path: l.Workspace.Path(folder, v.fileName()), Data: append(v.header(), body...)}
	return l.Commit(message, []gate.File{manifest})
}

// CheckName says why nothing could be recorded under a version's name.
func (s Store) CheckName(version string) error {
	return CheckName(s.Ledger.Workspace, "version", version)
}

// CheckForm says why text cannot name a task, a label or a version.
func CheckForm(noun, name string) error {
	const maxName = 100
	printable := utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
	if name == "" || len(name) > maxName || name != strings.TrimSpace(name) || !printable {
		return fmt.Errorf("a %s's name is 1 to %d bytes of printable text, with no space at either end", noun, maxName)
	}
	return nil
}

// CheckName is [CheckForm] for a name that is about to be committed, and so must hold no personal data.
func CheckName(ws *workspace.Workspace, noun, name string) error {
	if err := CheckForm(noun, name); err != nil {
		return err
	}
	return traffic.CheckText(ws, "the "+noun+"'s name", name)
}
