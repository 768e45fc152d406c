// Package traffic redacts again what a workspace keeps out of git: the cache of
// records and the inbox. It runs when redaction has changed, or when a reviewer
// has pointed out a value that it missed.
//
// A case's id comes from its redacted text, so stricter redaction gives the same
// conversation a new one. Inbox candidates move to it. For a case or a rejection,
// whose id is fixed, the new id is noted so that it is not mined.
package traffic

import (
	"cmp"
	"errors"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/parallel"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Result says what was redacted again.
type Result struct {
	Records    int               `json:"records"`           // cached records that changed
	Candidates int               `json:"candidates"`        // inbox candidates that changed
	Renamed    map[string]string `json:"renamed,omitempty"` // their new ids, by their old ones
	Rejections int               `json:"rejections"`        // new files in rejected/, to be committed
	Exposed    []*workspace.Item `json:"-"`                 // cases and scenarios that hold what is now hidden
}

// Job is one pass over a workspace, whose lock the caller holds. A job that is
// interrupted leaves every file whole, and running it again finishes it.
type Job struct {
	Workspace *workspace.Workspace
	Redactor  *redact.Redactor
	Records   *corpus.Corpus // nil if they have been through Redactor already
	Progress  func(stage string, done, total int64)
}

type pass struct {
	Job
	Result
	cases    map[string]bool // the ids in cases/
	rejected map[string]bool
	aliases  map[string]string
}

// Run does the job. It changes no case or scenario outside the inbox.
func (j Job) Run() (Result, error) {
	p := &pass{Job: j, Result: Result{Renamed: map[string]string{}}, cases: map[string]bool{}}
	items, err := j.Workspace.Items()
	if err != nil {
		return Result{}, err
	}
	if p.rejected, err = j.Workspace.Rejected(); err != nil {
		return Result{}, err
	}
	if p.aliases, err = j.Workspace.Aliases(); err != nil {
		return Result{}, err
	}
	clean, errs := make([]*workspace.Item, len(items)), make([]error, len(items))
	const step = 256
	for first := 0; first < len(items); first += step {
		j.Progress("Checking cases", int64(first), int64(len(items)))
		parallel.For(min(step, len(items)-first), func(i int) {
			clean[first+i], errs[first+i] = Redacted(j.Workspace.Place, items[first+i], j.Redactor)
		})
	}
	if err := errors.Join(errs...); err != nil {
		return Result{}, err
	}
	if err := p.noteCases(items, clean); err != nil {
		return Result{}, err
	}
	if err := p.rewriteRecords(); err != nil {
		return Result{}, err
	}
	return p.Result, p.rewriteInbox(items, clean)
}

func currentID(c *casefile.Case) string { return casefile.NewID(c.Input, c.History) }

// noteCases finds the exposed cases. Their own text gives their aliases, so a
// new clone knows those too.
func (p *pass) noteCases(items, clean []*workspace.Item) error {
	for i, item := range items {
		if item.InInbox {
			continue
		}
		if p.cases[item.ID] = true; clean[i] != item {
			p.Exposed = append(p.Exposed, item)
		}
		if item.Case != nil && currentID(clean[i].Case) != item.ID {
			p.aliases[currentID(clean[i].Case)] = item.ID
		}
	}
	return p.Workspace.SetAliases(p.aliases)
}

func (p *pass) rewriteRecords() error {
	records := p.Job.Records
	if records == nil || records.Len() == 0 {
		return nil
	}
	done := 0
	changed, err := records.Rewrite(p.Redactor.Fingerprint(), func(batch []logs.Record) ([]redact.Clean, error) {
		clean := p.redact(batch)
		done += len(batch)
		p.Progress("Redacting again", int64(done), int64(records.Len()))
		if err := p.Redactor.Err(); err != nil {
			return nil, err
		}
		// The old text, and so the old id, is gone once the rewrite ends.
		return clean, p.follow(batch, clean)
	})
	p.Result.Records = changed
	return err
}

func (p *pass) redact(batch []logs.Record) []redact.Clean {
	const chunk = 512
	clean := make([]redact.Clean, len(batch))
	parallel.For((len(batch)+chunk-1)/chunk, func(i int) {
		copy(clean[i*chunk:], p.Redactor.Records(batch[i*chunk:min(len(batch), (i+1)*chunk)]))
	})
	return clean
}

// follow carries what was decided about each conversation over to its new id.
func (p *pass) follow(batch []logs.Record, clean []redact.Clean) error {
	known := len(p.aliases)
	for i, old := range batch {
		now := clean[i].Record()
		if now.Input == old.Input && slices.EqualFunc(now.History, old.History, casefile.Turn.Equal) {
			continue
		}
		from, to := casefile.NewID(old.Input, old.History), casefile.NewID(now.Input, now.History)
		switch id := cmp.Or(p.aliases[from], from); {
		case p.cases[to] || p.rejected[to]:
		case p.cases[id]:
			p.aliases[to] = id
		case p.rejected[id]:
			if err := files.Write(p.Workspace.Repo.File(p.Workspace.RejectionPath(to)), nil); err != nil {
				return err
			}
			p.rejected[to] = true
			p.Rejections++
		}
	}
	if len(p.aliases) == known {
		return nil
	}
	return p.Workspace.SetAliases(p.aliases)
}
