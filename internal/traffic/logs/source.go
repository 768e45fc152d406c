package logs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// maxBuffered bounds a Parquet file that must be held in memory because it
// comes through a pipe or compressed. A temporary file would put PII on disk.
const maxBuffered = 1 << 30

// source is one file being read.
type source struct {
	*reader
	name  string
	index int
}

// Files lists the logs that paths name: each file, and under each folder those
// with a log's extension, in order of name, leaving out hidden files and the
// markers of Spark and Hadoop.
func Files(paths []string) (found []string, err error) {
	for _, path := range paths {
		if path == Stdin {
			found = append(found, path)
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			found = append(found, path)
			continue
		}
		below, err := logsBelow(path)
		if err != nil {
			return nil, err
		}
		found = append(found, below...)
	}
	return found, nil
}

func logsBelow(folder string) (found []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// Excel's "~$" marks a workbook that is open.
		switch hidden := name != "." && strings.ContainsAny(entry.Name()[:1], "._~"); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && formatOf(name) != "":
			found = append(found, filepath.Join(folder, name))
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	if found == nil {
		return nil, hint.With(fmt.Errorf("%s holds no log", folder),
			"in a folder, a log ends in .jsonl, .ndjson, .json, .csv, .tsv, .xlsx or .parquet; "+
				"name any other file itself")
	}
	return found, nil
}

// formatOf returns the format that a file's name promises, if any.
func formatOf(name string) string {
	for _, extension := range slices.Backward(strings.Split(strings.ToLower(filepath.Base(name)), ".")[1:]) {
		switch extension {
		case "jsonl", "ndjson", "json":
			return "json"
		case "csv", "tsv", "xlsx", "parquet":
			return extension
		case "gz", "gzip", "zst", "zstd":
		default:
			if strings.Trim(extension, "0123456789-") != "" { // app.jsonl.1 is a rotated log
				return ""
			}
		}
	}
	return ""
}

// split sends the rows of a file, whose first bytes tell its format.
func (src *source) split(path string, send func(batch) error) error {
	in := src.options.Stdin
	var file *os.File
	if path != Stdin {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	} else if in == nil {
		return errors.New("there is no standard input to read")
	}
	w := newWindow(src, send)
	plain, compressed, err := decompress(counted{in, &src.bytesRead})
	if err != nil {
		return w.fail(err)
	}
	defer plain.Close()
	r := bufio.NewReaderSize(plain, windowBytes)
	magic, _ := r.Peek(4)
	switch string(magic) {
	case "PAR1":
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && !compressed {
			return splitParquet(w, file, info.Size())
		}
		return splitBufferedParquet(w, r)
	case "PK\x03\x04":
		return splitWorkbook(w, r)
	case "\xd0\xcf\x11\xe0":
		return w.fail(errors.New("this is an .xls workbook, or one with a password; save it as .xlsx or CSV"))
	}
	w.r, w.held = files.Text(r), r.Buffered
	return splitText(w)
}

func splitBufferedParquet(w *window, r io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(r, maxBuffered+1))
	if len(data) > maxBuffered {
		err = fmt.Errorf("%w of %d GiB for Parquet that is piped or compressed", ErrLimit, maxBuffered>>30)
	}
	if err != nil {
		return w.fail(err)
	}
	return splitParquet(w, bytes.NewReader(data), int64(len(data)))
}

func splitText(w *window) error {
	s := splitter{w}
	for strings.TrimSpace(w.rest) == "" && !w.eof {
		w.take(strings.LastIndexByte(w.rest, '\n') + 1)
		if err := w.more(); err != nil {
			return err
		}
	}
	start := strings.TrimLeft(w.rest, " \t\r\n\x1e")
	switch {
	case strings.Contains(start[:min(len(start), 64)], "\x00"):
		return w.fail(errors.New("the file is binary, or UTF-16 without a byte order mark; save it as UTF-8"))
	case w.whole && !w.anyTable || formatOf(w.name) == "json":
		return s.run()
	case strings.HasPrefix(strings.TrimLeft(start, "[ \t\r\n"), "{") || strings.HasPrefix(start, "[]"):
		return s.run()
	case !w.whole && (strings.HasSuffix(w.name, ".yaml") || strings.HasSuffix(w.name, ".yml")):
		return w.fail(hint.With(errors.New("YAML is not a format of logs"), "%s", importAdvice))
	case formatOf(w.name) == "" && strayFirstLine(start):
		return s.run()
	}
	return splitTable(w)
}

// strayFirstLine reports whether JSON starts on the second line, as it does
// below a comment, or when tail has cut the first.
func strayFirstLine(s string) bool {
	_, second, _ := strings.Cut(s, "\n")
	return strings.HasPrefix(second, `{"`) || strings.HasPrefix(second, "[\n")
}
