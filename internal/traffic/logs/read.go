package logs

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/traffic/rows"
	"goldset/report"
)

// Options say how to read logs.
type Options struct {
	// Map gives, for names among [Fields], the dotted path at which a log has
	// that field. An empty path turns the field off.
	Map map[string]string
	// SkipInvalid passes over rows that cannot be read, and counts them.
	SkipInvalid bool
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Redact is applied to the names of a log's fields before they are shown.
	Redact func(string) string
	// Progress, if set, is told how many bytes have been read, of how many (0 if unknown).
	Progress func(done, total int64)
}

// settings are the options, with the mapping checked.
type settings struct {
	Options
	mapping mapping
}

// waitingBatches is how many batches, some megabytes, wait for a log's conventions to
// show. Past that, files are read ahead for them. A pipe cannot be, so all of it waits.
const waitingBatches = 64

// reading is one call of [Read].
type reading struct {
	*settings
	paths       []string
	size        int64 // 0 if a file cannot be read twice
	summary     *summary
	joiner      *joiner
	conventions *conventions
	settled     bool // the conventions are those of the whole log
	waiting     [][]part
}

// Read gives emit the entries of the logs at paths, which [rows.Files] has listed, in
// batches of whole conversations. Parts of one exchange are joined across the files.
// An entry with no input is feedback, or an answer, for a record that is elsewhere.
func Read(ctx context.Context, paths []string, options Options, emit func([]Entry) error) (report.LogReport, error) {
	mapped, err := newMapping(options.Map)
	if err != nil {
		return report.LogReport{}, err
	}
	r := &reading{settings: &settings{options, mapped}, paths: paths, conventions: newConventions()}
	_, r.size = rows.Stat(paths...)
	r.summary = newSummary(r.settings, paths)
	r.joiner = newJoiner(r.summary, func(entries []Entry) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return emit(entries)
	})
	err = r.scan(ctx, func(found *findings, bytesRead int64) error {
		if err := r.summary.add(found); err != nil {
			return err
		}
		if options.Progress != nil {
			options.Progress(bytesRead, r.size)
		}
		return r.take(ctx, found.parts)
	})
	if err == nil {
		err = r.finish()
	}
	if err != nil {
		return report.LogReport{}, err
	}
	return r.summary.LogReport, nil
}

// scan gives visit what each batch of the files says, in order. visit must not keep the slice of parts.
func (r *reading) scan(ctx context.Context, visit func(found *findings, bytesRead int64) error) error {
	reader := rows.Reader{Stdin: r.Stdin, Layout: r.settings}
	split := func(send func(batch) error) error {
		for log, path := range r.paths {
			if extension := filepath.Ext(path); extension == ".yaml" || extension == ".yml" {
				cause := hint.With(errors.New("YAML is not a format of logs"), "%s", importAdvice)
				return &report.LogError{File: path, Line: 1, Err: cause, Fatal: true}
			}
			if err := reader.Split(path, func(b rows.Batch) error { return send(batch{b, log}) }); err != nil {
				return err
			}
		}
		return nil
	}
	extractors := sync.Pool{New: func() any { return &extractor{settings: r.settings} }}
	return parallel.Stream(split, func(b batch) *extractor {
		x, _ := extractors.Get().(*extractor)
		x.extract(b)
		return x
	}, func(x *extractor) error {
		defer extractors.Put(x)
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(&x.findings, reader.BytesRead.Load())
	})
}

// take joins parts, or holds them back while later rows could change what they mean.
func (r *reading) take(ctx context.Context, parts []part) error {
	if r.settled {
		return r.join(parts)
	}
	undecided := r.conventions.observe(parts)
	if !undecided && r.waiting == nil {
		return r.join(parts)
	}
	r.waiting = append(r.waiting, slices.Clone(parts))
	if len(r.waiting) < waitingBatches || r.size == 0 {
		return nil
	}
	r.conventions = newConventions()
	err := r.scan(ctx, func(found *findings, _ int64) error {
		r.conventions.observe(found.parts)
		return nil
	})
	if err != nil {
		return err
	}
	return r.settle()
}

func (r *reading) settle() error {
	r.settled = true
	for i, parts := range r.waiting {
		r.waiting[i] = nil
		if err := r.join(parts); err != nil {
			return err
		}
	}
	r.waiting = nil
	return nil
}

func (r *reading) join(parts []part) error {
	for i := range parts {
		if !r.conventions.apply(&parts[i]) {
			r.summary.leaveOut(ambiguousDate, 1)
		}
	}
	return r.joiner.add(parts)
}

func (r *reading) finish() error {
	if err := r.settle(); err != nil {
		return err
	}
	if err := r.joiner.finish(); err != nil {
		return err
	}
	r.summary.Scales = r.conventions.scales(r.showKey)
	r.summary.listUnused()
	if r.joiner.emitted == 0 && !r.SkipInvalid {
		return r.summary.nothingRecognised()
	}
	return nil
}
