package outputs

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// RowsFolder is the cache's folder with a file for each version. A line has a card's id, its task and its row.
const RowsFolder = "rows"

// CacheFile returns where a file of the decks' cache lies. All text in it is redacted.
func CacheFile(ws *workspace.Workspace, names ...string) string {
	return ws.File(append([]string{workspace.Cache, "decks"}, names...)...)
}

// Damaged is the error for a file of the cache that cannot be read.
func Damaged(file string) error {
	return hint.With(fmt.Errorf("%s is damaged", file), "it is part of the cache: delete it, and run the command again")
}

type cachedRow struct {
	deck.Row
	Traces []byte `json:"traces,omitempty"`
}

func cachedLine(id string, row *deck.Row, traces []byte) string {
	return id + "\t" + row.Task + "\t" + Line(cachedRow{*row, traces}) + "\n"
}

// Rows is a version's text in the cache. A row is read only when it is asked for.
type Rows struct {
	Index []Cached
	file  *os.File
}

// Cached says where a row lies.
type Cached struct {
	ID, Task string
	offset   int64
	size     int
}

// OpenRows indexes the version's text. The caller closes it.
func (v *Version) OpenRows(ws *workspace.Workspace) (*Rows, error) {
	rows, err := openRows(CacheFile(ws, RowsFolder, v.content))
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return rows, err
	case v.Run:
		return nil, hint.With(fmt.Errorf("version %s: %w", v.Name, deck.ErrNotCached),
			"git holds only digests; `goldset run` or `goldset check RESULTS` brings a run's answers here")
	}
	return nil, hint.With(fmt.Errorf("version %s: %w", v.Name, deck.ErrNotCached),
		"git holds only digests; run `goldset outputs add FILE --version %s` with the same rows,\n"+
			"or ask whoever has them for the file that `goldset deck export` writes", display.Shell(v.Name))
}

func openRows(path string) (*Rows, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	rows := &Rows{file: file}
	if err := rows.index(); err != nil {
		rows.Close()
		return nil, err
	}
	return rows, nil
}

func (r *Rows) index() error {
	lines := bufio.NewScanner(r.file)
	lines.Buffer(make([]byte, 256<<10), 1<<30)
	var lineStart int64
	for lines.Scan() {
		id, rest, _ := bytes.Cut(lines.Bytes(), []byte("\t"))
		task, row, complete := bytes.Cut(rest, []byte("\t"))
		if !complete || len(id) != 2*shortDigest {
			return Damaged(r.file.Name())
		}
		lineEnd := lineStart + int64(len(lines.Bytes()))
		r.Index = append(r.Index, Cached{string(id), string(task), lineEnd - int64(len(row)), len(row)})
		lineStart = lineEnd + 1
	}
	return lines.Err()
}

// Read returns a row.
func (r *Rows) Read(at Cached) (*deck.Row, error) {
	row, err := r.read(at)
	return &row.Row, err
}

func (r *Rows) read(at Cached) (row cachedRow, err error) {
	data := make([]byte, at.size)
	if _, err := r.file.ReadAt(data, at.offset); err != nil {
		return row, err
	}
	if json.Unmarshal(data, &row) != nil || row.Check() != nil {
		return row, Damaged(r.file.Name())
	}
	return row, nil
}

// Close closes the file.
func (r *Rows) Close() { _ = r.file.Close() } // it was only read

// Rewrite redacts a file of rows again. Rows keep their ids. It leaves out a forgotten customer's,
// and adds their ids to erased.
func Rewrite(path string, change traffic.Change, erased map[string]bool) error {
	const batchSize = 512
	return files.WriteWith(path, func(w io.Writer) error {
		cached, err := openRows(path)
		if err != nil {
			return err
		}
		defer cached.Close() // before the new file takes its place, as Windows requires
		for batch := range slices.Chunk(cached.Index, batchSize) {
			rows := make([]*deck.Row, len(batch))
			traces := make([][]byte, len(batch))
			holds := make([]bool, len(batch)) // asked before redaction hides the value
			for i, at := range batch {
				row, err := cached.read(at)
				if err != nil {
					return err
				}
				rows[i], traces[i] = &row.Row, row.Traces
				holds[i] = Holds(&row.Row, change.Forgets)
			}
			forgotten, err := redactTraced(change.Redactor, rows, traces)
			if err != nil {
				return err
			}
			for i, at := range batch {
				if holds[i] || forgotten[i] {
					erased[at.ID] = true
				} else if _, err := io.WriteString(w, cachedLine(at.ID, rows[i], traces[i])); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
