package rows

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"goldset/report"
)

// maxInMemory bounds a Parquet file that is piped or packed. A temporary file would put PII on disk.
const maxInMemory = 1 << 30

var errParquet = errors.New("the Parquet file is damaged or cut off")

func splitParquetInMemory(out *batcher, r io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(r, maxInMemory+1))
	if len(data) > maxInMemory {
		err = fmt.Errorf("%w of %d GiB for Parquet that is piped or compressed", report.ErrLogLimit, maxInMemory>>30)
	}
	if err != nil {
		return out.fail(err)
	}
	return splitParquet(out, bytes.NewReader(data), int64(len(data)))
}

// splitParquet turns each row of a Parquet file into JSON.
func splitParquet(out *batcher, r io.ReaderAt, size int64) (err error) {
	defer func() {
		// The library panics on some damaged files, and its words may quote them.
		if recover() != nil {
			err = out.fail(errParquet)
		}
	}()
	room := max(size*zstdRatio, maxRowBytes)
	if err := checkParquet(r, size, room); err != nil {
		return out.fail(err)
	}
	file, err := parquet.OpenFile(r, size,
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(64<<10))
	if err != nil {
		return out.fail(errParquet)
	}
	var a assembler
	root := a.describe(file.Schema(), 0, 0)
	reader := parquet.NewReader(file)
	defer func() { _ = reader.Close() }() // it only frees buffers
	values := make([]parquet.Row, 16)
	for batched := 0; ; {
		n, err := reader.ReadRows(values)
		for _, row := range values[:n] {
			text := a.row(root, row)
			room -= int64(len(text))
			if len(text) > maxRowBytes {
				return out.fail(errTooLarge)
			}
			if room < 0 {
				return out.fail(bombError(zstdRatio))
			}
			out.Rows = append(out.Rows, Row{Line: out.line, text: string(text)})
			out.line++
			batched += len(text)
		}
		switch {
		case errors.Is(err, io.EOF):
			return out.flush()
		case err != nil || n == 0:
			return out.fail(errParquet)
		case batched >= windowBytes:
			batched = 0
			if err := out.flush(); err != nil {
				return err
			}
		}
	}
}
