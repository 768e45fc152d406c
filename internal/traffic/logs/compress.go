package logs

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
	ErrLimit, linesPerByte, unpackFirst)

const unpackFirst = "if it is a real log, unpack it first"

func bombError(ratio int64) error {
	return fmt.Errorf("%w: the file unpacks to more than %d times its size; %s", ErrLimit, ratio, unpackFirst)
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

// decompress returns what in holds, unpacked if it is gzip or zstd.
func decompress(in io.Reader) (_ io.ReadCloser, compressed bool, err error) {
	u := &unpacker{}
	r := bufio.NewReaderSize(counted{in, &u.packed}, 16<<10)
	magic, _ := r.Peek(4)
	switch {
	case strings.HasPrefix(string(magic), "\x1f\x8b"):
		u.ratio = gzipRatio
		u.ReadCloser, err = gzip.NewReader(r)
		if err != nil {
			return nil, true, unpackError(err)
		}
	case string(magic) == "\x28\xb5\x2f\xfd", strings.HasSuffix(string(magic), "\x2a\x4d\x18"):
		decoder, err := zstd.NewReader(r,
			zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(256<<20), zstd.WithDecoderLowmem(false))
		if err != nil {
			return nil, true, unpackError(err)
		}
		u.ratio, u.ReadCloser = zstdRatio, decoder.IOReadCloser()
	default:
		return io.NopCloser(r), false, nil
	}
	return u, true, nil
}

// unpacker refuses a compression bomb.
type unpacker struct {
	io.ReadCloser
	packed                 atomic.Int64
	unpacked, lines, ratio int64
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
