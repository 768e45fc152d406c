package deck

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
)

// ErrRecorded means that a version is recorded already, with other outputs.
var ErrRecorded = errors.New("a recorded version never changes")

// Recording asks for a version's outputs to be recorded.
type Recording struct {
	Version string
	Files   []string  // of JSON rows; "-" is Stdin
	Stdin   io.Reader // may be nil
}

// Recorded says what [Store.Record] did.
type Recorded struct {
	Version
	Ignored []string `json:"ignored_fields,omitempty"` // fields of the rows that were left out
	Commit  string   `json:"commit,omitempty"`
	Staged  bool     `json:"staged,omitempty"`
}

// Record redacts rows into the cache, and commits the digest and the claim of
// each. Recording a version again with the same rows only fills the cache.
func (s Store) Record(req Recording, progress func(done int)) (Recorded, error) {
	l := s.Ledger
	unlock, err := s.Lock()
	if err != nil {
		return Recorded{}, err
	}
	defer unlock()
	if err := checkName("version", req.Version); err != nil {
		return Recorded{}, err
	}
	reviews, err := Reviews(l.Workspace)
	if err != nil {
		return Recorded{}, err
	}
	redactor, err := traffic.Redactor(l.Workspace)
	if err != nil {
		return Recorded{}, err
	}
	r := &recorder{redactor: redactor, reviews: reviews, progress: progress, tasks: map[string]string{}, ignored: map[string]bool{}}
	pending := cacheOf(l.Workspace).file(rowsFolder, "pending")
	if err := files.WriteWith(pending, func(w io.Writer) error { return r.read(req, w) }); err != nil {
		return Recorded{}, err
	}
	defer func() { _ = os.Remove(pending) }() // it is gone if all went well

	body := manifestBody(r.outputs)
	v := Version{Name: req.Version, Tasks: slices.Sorted(maps.Keys(r.tasks)), Outputs: len(r.outputs), content: digest(body)}
	outcome, err := commitVersion(l, &v, body)
	if err != nil {
		return Recorded{}, err
	}
	result := Recorded{Version: v, Ignored: slices.Sorted(maps.Keys(r.ignored)), Commit: outcome.Commit, Staged: outcome.Staged}
	if _, err := os.Stat(cacheOf(l.Workspace).file(rowsFolder, v.content)); err == nil {
		return result, nil // the copy that is there may have had a value masked
	}
	return result, os.Rename(pending, cacheOf(l.Workspace).file(rowsFolder, v.content))
}

func commitVersion(l *ledger.Ledger, v *Version, body []byte) (ledger.Outcome, error) {
	versions, err := Versions(l.Workspace)
	if err != nil {
		return ledger.Outcome{}, err
	}
	message, taken := fmt.Sprintf("Record %s of version %s", display.Count(v.Outputs, "output"), v.Name), false
	for _, old := range versions {
		if old.recordedAs(v.Name) && old.content == v.content {
			if _, err := old.outputs(l.Workspace); err != nil {
				return ledger.Outcome{}, err
			}
			return l.Commit(message, nil, old.path)
		}
		taken, v.order = taken || old.recordedAs(v.Name), old.order
	}
	if taken {
		return ledger.Outcome{}, hint.With(fmt.Errorf("%w: %s has other outputs", ErrRecorded, v.Name),
			"give these another --version; the same rows differ, too, once redaction has changed")
	}
	v.order++
	return l.Commit(message, []gate.File{{Path: l.Workspace.Path(outputsFolder, v.fileName()), Data: append(v.header(), body...)}})
}
