package logs

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"goldset/internal/base/parallel"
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

// File describes a log that was read.
type File struct {
	Path    string            `json:"path"`
	Shapes  []string          `json:"shapes"`
	Mapping map[string]string `json:"mapping,omitempty"` // a record's field, and the log's
}

// Summary says what became of the rows that gave no entry.
type Summary struct {
	Files   []File
	Invalid int            // rows passed over under SkipInvalid
	Errors  []error        // of the first few of them
	NoInput int            // exchanges in which the user wrote nothing, or whose text was not logged
	Unread  map[string]int // by field, values that were left out because they were not understood
}

// reported is how many skipped rows have their errors kept.
const reported = 5

// reader is what the files of one call share.
type reader struct {
	options    Options
	mapping    mapping
	whole      bool // rows are wanted as they stand: JSON alone, and no wrapper opened
	bytesRead  atomic.Int64
	extractors sync.Pool
	spentParts chan []part // to be filled again
}

// Read gives emit the entries of the logs at paths, which [Files] has listed,
// in batches and in order. Parts of one exchange are joined across the files.
// An entry with no input is feedback, or an answer, for a record that is elsewhere.
func Read(ctx context.Context, paths []string, options Options, emit func([]Entry) error) (Summary, error) {
	mapped, err := newMapping(options.Map)
	if err != nil {
		return Summary{}, err
	}
	r, joined := &reader{options: options, mapping: mapped, spentParts: make(chan []part, 4)}, newJoiner()
	summary, total := Summary{Unread: map[string]int{}}, totalSize(paths)
	for _, path := range paths {
		summary.Files = append(summary.Files, File{Path: path, Shapes: []string{}, Mapping: map[string]string{}})
	}
	err = parallel.Stream(func(send func(batch) error) error {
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
		if len(x.invalid) > 0 && !options.SkipInvalid {
			return x.invalid[0]
		}
		summary.add(x, options.Redact)
		if options.Progress != nil {
			options.Progress(r.bytesRead.Load(), total)
		}
		err := joined.add(x.parts, emit)
		select {
		case r.spentParts <- x.parts:
		default:
		}
		return err
	})
	if err == nil {
		err = joined.release(emit)
	}
	if err != nil {
		return Summary{}, err
	}
	const heldBatch = 256
	var held []Entry
	err = joined.finish(func(e Entry) error {
		if held = append(held, e); len(held) < heldBatch {
			return nil
		}
		full := held
		held = make([]Entry, 0, heldBatch)
		return cmp.Or(ctx.Err(), emit(full))
	})
	if err == nil && len(held) > 0 {
		err = emit(held)
	}
	summary.NoInput = joined.noInput
	return summary, err
}

func (r *reader) source(path string, index int) *source {
	if path == Stdin {
		path = "stdin"
	}
	return &source{reader: r, name: path, index: index}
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

func (s *Summary) add(x *extracted, redact func(string) string) {
	s.Invalid += len(x.invalid)
	s.Errors = append(s.Errors, x.invalid[:min(len(x.invalid), reported-len(s.Errors))]...)
	for f, name := range Fields {
		if x.unread[f] > 0 {
			s.Unread[name] += x.unread[f]
		}
	}
	file := &s.Files[x.index]
	for _, name := range x.shapes {
		if !slices.Contains(file.Shapes, name) {
			file.Shapes = append(file.Shapes, name)
		}
	}
	for name, path := range x.paths {
		if file.Mapping[name] == "" {
			file.Mapping[name] = redact(path)
		}
	}
}
