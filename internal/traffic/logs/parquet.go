package logs

import (
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
)

// splitParquet turns each row of a Parquet file into JSON.
func splitParquet(w *window, r io.ReaderAt, size int64) (err error) {
	defer func() {
		// The library panics on some damaged files, and its words may quote them.
		if recover() != nil {
			err = w.fail(errParquet)
		}
	}()
	room := max(size*zstdRatio, maxRowBytes)
	if err := checkParquet(r, size, room); err != nil {
		return w.fail(err)
	}
	file, err := parquet.OpenFile(r, size,
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(64<<10))
	if err != nil {
		return w.fail(errParquet)
	}
	var a assembler
	root := a.describe(file.Schema(), 0, 0)
	values, batched := make([]parquet.Row, 16), 0
	for _, group := range file.RowGroups() {
		if group.NumRows() == 0 {
			continue
		}
		rows := group.Rows()
		for done := false; !done; {
			n, err := rows.ReadRows(values)
			done = errors.Is(err, io.EOF)
			if !done && (err != nil || n == 0) {
				return w.fail(errParquet)
			}
			for _, own := range values[:n] {
				text := a.row(root, own)
				if len(text) > maxRowBytes {
					return w.fail(errTooLarge)
				}
				room -= int64(len(text))
				if room < 0 {
					return w.fail(bombError(zstdRatio))
				}
				w.rows = append(w.rows, row{line: w.line, text: string(text)})
				w.line, batched = w.line+1, batched+len(text)
			}
			if batched >= windowBytes {
				batched = 0
				if err := w.flush(); err != nil {
					return err
				}
			}
		}
		rows.Close()
	}
	return w.flush()
}

var errParquet = errors.New("the Parquet file is damaged or cut off")
