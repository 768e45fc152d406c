package rows

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"goldset/report"
)

const (
	gzipMagic          = "\x1f\x8b"
	zstdMagic          = "\x28\xb5\x2f\xfd"
	zstdSkippableFrame = "\x2a\x4d\x18" // after a byte that varies
)

// How many times its size a file may unpack to, once it is past maxRowBytes.
// Logs reach about 20, or some hundreds with zstd when a long prompt repeats.
const (
	gzipRatio = 400
	zstdRatio = 4000
)

// Tiny rows cost far more memory than their bytes. Past freeLines, a file may have
// linesPerByte lines for each packed byte; indented JSON comes to about one.
const (
	freeLines    = 1 << 18
	linesPerByte = 4
)

var errTooManyLines = fmt.Errorf("%w: the file unpacks to more than %d lines for each of its bytes; %s",
	report.ErrLogLimit, linesPerByte, unpackFirst)

const unpackFirst = "if it is a real log, unpack it first"

func bombError(ratio int64) error {
	return fmt.Errorf("%w: the file unpacks to more than %d times its size; %s", report.ErrLogLimit, ratio, unpackFirst)
}

// counted adds the bytes read to a total.
type counted struct {
	io.Reader
	total *atomic.Int64
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total.Add(int64(n))
	return n, err
}

// unpack returns what in holds, unpacked if it is gzip or zstd.
func unpack(in io.Reader) (_ io.ReadCloser, packed bool, err error) {
	u := &unpacker{}
	r := bufio.NewReaderSize(counted{in, &u.packed}, 16<<10)
	magic, _ := r.Peek(4)
	switch {
	case strings.HasPrefix(string(magic), gzipMagic):
		u.ratio = gzipRatio
		u.ReadCloser, err = gzip.NewReader(r)
		if err != nil {
			return nil, true, unpackError(err)
		}
	case string(magic) == zstdMagic, strings.HasSuffix(string(magic), zstdSkippableFrame):
		decoder, err := zstd.NewReader(r,
			zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(256<<20), zstd.WithDecoderLowmem(false))
		if err != nil {
			return nil, true, unpackError(err)
		}
		u.ratio = zstdRatio
		u.ReadCloser = decoder.IOReadCloser()
	default:
		return io.NopCloser(r), false, nil
	}
	return u, true, nil
}

// unpacker refuses a compression bomb.
type unpacker struct {
	io.ReadCloser
	ratio    int64
	packed   atomic.Int64
	unpacked int64
	lines    int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	u.unpacked += int64(n)
	u.lines += int64(bytes.Count(p[:n], []byte{'\n'}))
	if u.unpacked > max(maxRowBytes, u.ratio*u.packed.Load()) {
		return n, bombError(u.ratio)
	}
	if u.lines > max(freeLines, linesPerByte*u.packed.Load()) {
		return n, errTooManyLines
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = unpackError(err)
	}
	return n, err
}

func unpackError(err error) error {
	return fmt.Errorf("the compressed file is damaged or cut off: %w", err)
}
