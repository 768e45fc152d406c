package cluster

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"math"
	"os"

	"goldset/internal/base/files"
	"goldset/internal/mining/vectors"
)

// A file starts with this line, and the number of its requests and of its records. Then it has a
// row for each of those, a gob of all else, and a checksum. Rows are ten times as fast as gob.
// The line changes whenever stored traffic would come out differently.
const fileFormat = "goldset traffic 10\n"

const countsSize, requestSize, recordSize = 8, 58, 4

var (
	le         = binary.LittleEndian
	errDamaged = errors.New("the stored traffic is damaged")
)

func writeFile(path string, head any, x Index) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(head); err != nil {
		return err
	}
	b := make([]byte, 0, 64+requestSize*len(x.Requests)+recordSize*len(x.RequestOf)+encoded.Len())
	b = append(b, fileFormat...)
	b = le.AppendUint32(b, uint32(len(x.Requests)))
	b = le.AppendUint32(b, uint32(len(x.RequestOf)))
	for i := range x.Requests {
		b = appendRequest(b, &x.Requests[i])
	}
	for _, request := range x.RequestOf {
		b = le.AppendUint32(b, uint32(request))
	}
	b = append(b, encoded.Bytes()...)
	return files.Write(path, le.AppendUint32(b, crc32.ChecksumIEEE(b)))
}

// readFile decodes a file's gob into head, and returns its index and its checksum.
func readFile(path string, head any) (x Index, sum uint32, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return x, 0, err
	}
	end := len(data) - crc32.Size
	if end < len(fileFormat)+countsSize || !bytes.HasPrefix(data, []byte(fileFormat)) {
		return x, 0, errDamaged
	}
	sum = le.Uint32(data[end:])
	b := data[len(fileFormat):end]
	requests, records, rows := int(le.Uint32(b)), int(le.Uint32(b[4:])), b[countsSize:]
	size := requests*requestSize + records*recordSize
	if size > len(rows) || sum != crc32.ChecksumIEEE(data[:end]) {
		return x, 0, errDamaged
	}
	decoded := make(chan error)
	go func() { decoded <- gob.NewDecoder(bytes.NewReader(rows[size:])).Decode(head) }()
	x.Requests = make([]Request, requests, requests+records/8) // room for what [Traffic.Extend] adds
	for i := range x.Requests {
		x.Requests[i] = parseRequest(rows[i*requestSize:])
	}
	x.RequestOf = make([]int32, records)
	for i := range x.RequestOf {
		x.RequestOf[i] = int32(le.Uint32(rows[requests*requestSize+i*recordSize:]))
	}
	if <-decoded != nil {
		return x, 0, errDamaged
	}
	return x, sum, nil
}

func appendRequest(b []byte, q *Request) []byte {
	for _, x := range [...]uint64{q.Key, q.Exact, uint64(q.Sketch), uint64(q.Count), uint64(q.Failed)} {
		b = le.AppendUint64(b, x)
	}
	for _, x := range [...]uint32{uint32(q.Worst), math.Float32bits(q.Cost), uint32(q.First), uint32(q.Cluster)} {
		b = le.AppendUint32(b, x)
	}
	return append(b, byte(q.Failures), byte(q.Role))
}

func parseRequest(b []byte) Request {
	return Request{
		Digest: vectors.Digest{Key: le.Uint64(b), Exact: le.Uint64(b[8:]), Sketch: vectors.Sketch(le.Uint64(b[16:]))},
		Tally: Tally{
			Count: int(le.Uint64(b[24:])), Failed: int(le.Uint64(b[32:])), Worst: int32(le.Uint32(b[40:])),
			Cost: math.Float32frombits(le.Uint32(b[44:])), Failures: Failures(b[56]),
		},
		First: int32(le.Uint32(b[48:])), Cluster: int32(le.Uint32(b[52:])), Role: Role(b[57]),
	}
}
