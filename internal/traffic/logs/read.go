package logs

import (
	"context"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"goldset/internal/base/parallel"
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

// reader is what the files of one pass share.
type reader struct {
	options    Options
	mapping    mapping
	whole      bool // rows are wanted as they stand: JSON alone, and no wrapper opened
	anyTable   bool // as whole, but a table is read too, whatever its columns
	bytesRead  atomic.Int64
	extractors sync.Pool
	spentParts chan []part // to be filled again
}

// Read gives emit the entries of the logs at paths, which [Files] has listed, in
// batches of whole conversations. Parts of one exchange are joined across the files.
// An entry with no input is feedback, or an answer, for a record that is elsewhere.
func Read(
	ctx context.Context, paths []string, options Options, emit func([]Entry) error,
) (report.LogReport, error) {
	mapped, err := newMapping(options.Map)
	if err != nil {
		return report.LogReport{}, err
	}
	r := &reading{
		reader: &reader{options: options, mapping: mapped, spentParts: make(chan []part, 4)},
		paths:  paths, size: totalSize(paths), conventions: newConventions(),
	}
	summary := newSummary(r.reader, paths)
	r.joiner = newJoiner(summary, options.SkipInvalid, func(entries []Entry) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return emit(entries)
	})
	err = r.scan(ctx, paths, func(x *extracted) error {
		if len(x.invalid) > 0 && !options.SkipInvalid {
			return x.invalid[0]
		}
		summary.add(x)
		if options.Progress != nil {
			options.Progress(r.bytesRead.Load(), r.size)
		}
		return r.take(ctx, x.parts)
	})
	if err == nil {
		err = r.finish()
	}
	if err != nil {
		return report.LogReport{}, err
	}
	return summary.LogReport, nil
}

// scan gives visit what each batch of the files says, in order. It takes the parts back afterwards.
func (r *reader) scan(ctx context.Context, paths []string, visit func(*extracted) error) error {
	return parallel.Stream(func(send func(batch) error) error {
		for i, path := range paths {
			if err := r.source(path, i).split(path, send); err != nil {
				return err
			}
		}
		return nil
	}, r.extract, func(x *extracted) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := visit(x)
		select {
		case r.spentParts <- x.parts:
		default:
		}
		return err
	})
}

// waitingBatches is how many batches, some megabytes, wait for a log's conventions to
// show. Past that, files are read ahead for them. A pipe cannot be, so all of it waits.
const waitingBatches = 64

// reading is one call of [Read].
type reading struct {
	*reader
	paths       []string
	size        int64 // 0 if a file cannot be read twice
	joiner      *joiner
	conventions *conventions
	settled     bool // the conventions are those of the whole log
	waiting     [][]part
}

func (r *reading) take(ctx context.Context, parts []part) error {
	if r.settled {
		return r.join(parts)
	}
	open := r.conventions.observe(parts)
	if !open && r.waiting == nil {
		return r.join(parts)
	}
	r.waiting = append(r.waiting, slices.Clone(parts))
	if len(r.waiting) < waitingBatches || r.size == 0 {
		return nil
	}
	r.conventions = newConventions()
	ahead := &reader{options: r.options, mapping: r.mapping, spentParts: r.spentParts}
	err := ahead.scan(ctx, r.paths, func(x *extracted) error {
		r.conventions.observe(x.parts)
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
			r.joiner.summary.leaveOut(ambiguousDate, 1)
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
	summary := r.joiner.summary
	summary.Scales = r.conventions.scales(r.showKey)
	summary.listUnused()
	if r.joiner.emitted == 0 && !r.options.SkipInvalid {
		return summary.nothingRecognised()
	}
	return nil
}

func (r *reader) source(path string, index int) *source {
	return &source{reader: r, name: nameOf(path), index: index}
}

// nameOf returns how messages name a file.
func nameOf(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

func totalSize(paths []string) (total int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == Stdin || err != nil || !info.Mode().IsRegular() {
			return 0
		}
		total += info.Size()
	}
	return total
}
