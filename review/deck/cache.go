package deck

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// The folders of the cache. Each kind of file has its own way to be redacted again.
const (
	rowsFolder    = "rows"    // a file for each version
	openFolder    = "open"    // a file for each unfinished deck
	answersFolder = "answers" // a journal for each model reviewer
)

// cache is the folder that holds decks' text, all of it redacted.
type cache string

func cacheOf(ws *workspace.Workspace) cache { return cache(ws.File(workspace.Cache, "decks")) }

func (c cache) file(names ...string) string { return filepath.Join(string(c), filepath.Join(names...)) }

// Redact passes all the text that decks have cached through a redactor. Cards
// keep their ids. The caller holds the workspace's lock.
func Redact(ws *workspace.Workspace, redactor *redact.Redactor) error {
	for folder, rewrite := range map[string]func(*redact.Redactor, string) error{rowsFolder: redactRowsFile, openFolder: redactDeckFile, answersFolder: redactJournal} {
		dir := cacheOf(ws).file(folder)
		leftovers, _ := fs.Glob(os.DirFS(dir), files.TempPattern) // the pattern is sound
		for _, name := range leftovers {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
		names, err := fileNames(dir)
		for i := 0; i < len(names) && err == nil; i++ {
			err = rewrite(redactor, filepath.Join(dir, names[i]))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func damaged(file string) error {
	return hint.With(fmt.Errorf("%s is damaged", file), "it is part of the cache: delete it, and run the command again")
}

// appendCached writes a line of a rows file: the id, the task and the row.
func appendCached(b []byte, id string, row *Row) []byte {
	b = append(append(append(append(b, id...), '\t'), row.Task...), '\t')
	return append(row.appendJSON(b), '\n')
}

// scanCached calls visit with each line of a rows file, and where its row lies in the file.
func scanCached(file *os.File, visit func(id, task, row []byte, offset int64) error) error {
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 256<<10), 1<<30)
	for end := int64(0); lines.Scan(); end++ {
		id, rest, _ := bytes.Cut(lines.Bytes(), []byte("\t"))
		task, row, complete := bytes.Cut(rest, []byte("\t"))
		if !complete || len(id) != 2*halfID {
			return damaged(file.Name())
		}
		end += int64(len(lines.Bytes()))
		if err := visit(id, task, row, end-int64(len(row))); err != nil {
			return err
		}
	}
	return lines.Err()
}

// parseCached reads a row that [scanCached] found in a file.
func parseCached(file string, data []byte) (Row, error) {
	if json.Valid(data) {
		if row, _, err := parseRow(data); err == nil {
			return row, nil
		}
	}
	return Row{}, damaged(file)
}

func redactRowsFile(redactor *redact.Redactor, path string) error {
	const batch = 512
	return files.WriteWith(path, func(w io.Writer) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close() // before the new file takes its place, as Windows requires
		var ids []string
		var rows []*Row
		flush := func() error {
			err := redactRows(redactor, rows)
			for i := 0; i < len(rows) && err == nil; i++ {
				_, err = w.Write(appendCached(nil, ids[i], rows[i]))
			}
			ids, rows = ids[:0], rows[:0]
			return err
		}
		if err := scanCached(file, func(id, _, data []byte, _ int64) error {
			row, err := parseCached(path, data)
			if ids, rows = append(ids, string(id)), append(rows, &row); err != nil || len(rows) < batch {
				return err
			}
			return flush()
		}); err != nil {
			return err
		}
		return flush()
	})
}
