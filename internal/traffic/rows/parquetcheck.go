package rows

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"goldset/report"
)

// checkParquet reads a file's footer and the headers of its pages, and refuses
// sizes that are impossible or that unpack to more than room. The library
// allocates whatever they claim, which one wrong byte makes gigabytes.
func checkParquet(r io.ReaderAt, size, room int64) error {
	var tail [8]byte
	if _, err := r.ReadAt(tail[:], max(size-8, 0)); err != nil || string(tail[4:]) != "PAR1" {
		return errParquet
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	var footer format.FileMetaData
	if length > size-8 || decodeThrift(r, size-8-length, length, &footer) == 0 {
		return errParquet
	}
	if footer.NumRows > max(freeLines, linesPerByte*size) {
		return fmt.Errorf("%w: the file has more than %d rows for each of its bytes; "+
			"if it is a real log, export it as JSONL", report.ErrLogLimit, linesPerByte)
	}
	for _, group := range footer.RowGroups {
		for _, column := range group.Columns {
			at := column.MetaData.DataPageOffset
			if dictionary := column.MetaData.DictionaryPageOffset; dictionary != 0 {
				at = dictionary
			}
			for end := at + column.MetaData.TotalCompressedSize; at < end; {
				stored, unpacked := pageSizes(r, at, min(end, size))
				if stored == 0 {
					return errParquet
				}
				at += stored
				room -= unpacked
				if room < 0 || unpacked > maxInMemory {
					return bombError(zstdRatio)
				}
			}
		}
	}
	return nil
}

// pageSizes returns what the page at an offset takes in the file, or 0 if it is
// damaged, and what it takes in memory.
func pageSizes(r io.ReaderAt, at, end int64) (stored, unpacked int64) {
	const bytesPerValue = 8
	var page format.PageHeader
	for length := int64(1 << 10); stored == 0; length *= 16 { // statistics can make a header long
		stored = decodeThrift(r, at, min(length, end-at), &page)
		if stored == 0 && length >= min(end-at, maxRowBytes) {
			return 0, 0
		}
	}
	values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues,
		page.DictionaryPageHeader.V.NumValues)
	stored += int64(page.CompressedPageSize)
	if page.CompressedPageSize < 0 || page.UncompressedPageSize < 0 || at+stored > end {
		return 0, 0
	}
	return stored, max(int64(page.UncompressedPageSize), int64(values)*bytesPerValue)
}

// decodeThrift returns how many of the bytes at an offset v took, or 0 on failure.
func decodeThrift(r io.ReaderAt, at, length int64, v any) int64 {
	data := make([]byte, max(length, 0))
	if _, err := r.ReadAt(data, at); err != nil {
		return 0
	}
	reader := boundedLists{new(thrift.CompactProtocol).NewReaderFromBytes(data), len(data)}
	if thrift.NewDecoder(reader).Decode(v) != nil {
		return 0
	}
	return int64(reader.BytesRead())
}

// boundedLists refuses a list with more elements than there are bytes.
type boundedLists struct {
	thrift.BytesReader
	size int
}

func (b boundedLists) ReadList() (thrift.List, error) {
	list, err := b.BytesReader.ReadList()
	if int(list.Size) > b.size {
		return thrift.List{}, errParquet
	}
	return list, err
}
