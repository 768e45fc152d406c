package cluster

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"goldset/internal/base/files"
)

// A storedFile starts with the format, a head and the stamp, each after its
// length. Then it has a row for each request and each record, and a checksum.
type storedFile struct {
	Index
	head  []byte
	stamp string
	sum   uint32
}

// storeFormat changes whenever stored traffic would come out differently.
const storeFormat = "goldset traffic 7\n"

const bufferSize = 128 << 10

var le = binary.LittleEndian

func (s *storedFile) write(path string) error {
	return files.WriteWith(path, func(file io.Writer) error {
		sum := crc32.NewIEEE()
		w := bufio.NewWriterSize(io.MultiWriter(file, sum), bufferSize) // keeps its first error for Flush
		for _, part := range [][]byte{[]byte(storeFormat), s.head, []byte(s.stamp)} {
			_, _ = w.Write(le.AppendUint64(nil, uint64(len(part))))
			_, _ = w.Write(part)
		}
		s.writeTo(w)
		if err := w.Flush(); err != nil {
			return err
		}
		return binary.Write(file, le, sum.Sum32())
	})
}

// readFile returns nil if the file is missing or damaged, or if accept, which
// runs while the index is read, refuses its head.
func readFile(path string, accept func(head []byte) bool) (*storedFile, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	return decodeFile(f, info.Size(), accept), nil
}

func decodeFile(file io.Reader, size int64, accept func(head []byte) bool) *storedFile {
	sum := crc32.NewIEEE()
	r := bufio.NewReaderSize(io.TeeReader(io.LimitReader(file, size-crc32.Size), sum), bufferSize)
	var parts [3][]byte
	for i := range parts {
		var length uint64
		if binary.Read(r, le, &length) != nil || length > uint64(size) {
			return nil
		}
		parts[i] = make([]byte, length)
		if _, err := io.ReadFull(r, parts[i]); err != nil || string(parts[0]) != storeFormat {
			return nil
		}
	}
	s := &storedFile{head: parts[1], stamp: string(parts[2])}
	accepted := make(chan bool, 1)
	go func() { accepted <- accept(s.head) }()
	whole := s.readFrom(r, size) && binary.Read(file, le, &s.sum) == nil && s.sum == sum.Sum32()
	if !<-accepted || !whole {
		return nil
	}
	return s
}
