package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns r as UTF-8, following and dropping a byte order mark.
func Text(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// maxText is far more than any file that is read whole should hold.
const maxText = 256 << 20

// ReadText reads a whole file, of up to 256 MiB, through [Text].
func ReadText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := ReadAtMost(f, maxText)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// ErrTooLarge means that an input is past its reader's limit.
var ErrTooLarge = errors.New("the file is larger than the limit")

// ReadAtMost reads all of r through [Text], unless it holds more than limit
// bytes. A file that large is refused before any of it is read.
func ReadAtMost(r io.Reader, limit int64) ([]byte, error) {
	tooLarge := func() error { return fmt.Errorf("%w of %d MiB", ErrTooLarge, limit>>20) }
	var data bytes.Buffer
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > limit {
				return nil, tooLarge()
			}
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	size, err := data.ReadFrom(io.LimitReader(Text(r), limit+1))
	if size > limit {
		return nil, tooLarge()
	}
	return data.Bytes(), err
}
