// Package safetensors reads floating-point tensors from a safetensors file.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unsafe"
)

// ErrDamaged reports a file that does not follow the format.
var ErrDamaged = errors.New("damaged safetensors file")

// maxHeader is a thousand times the header of a large encoder.
const maxHeader = 64 << 20

var widths = map[string]int64{"F32": 4, "F16": 2, "BF16": 2}

// A File is an index of tensors. They are read only when asked for, so a large
// table that is used a row at a time costs no memory.
type File struct {
	data    *io.SectionReader
	entries map[string]entry
}

type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// Open reads the index of the size bytes in r.
func Open(r io.ReaderAt, size int64) (*File, error) {
	var prefix [8]byte
	if _, err := r.ReadAt(prefix[:], 0); err != nil {
		return nil, fmt.Errorf("%w: no header: %w", ErrDamaged, err)
	}
	n := binary.LittleEndian.Uint64(prefix[:])
	if n > maxHeader || int64(n) > size-8 {
		if string(prefix[:]) == "version " {
			return nil, fmt.Errorf("%w: it is a Git LFS pointer, not the weights", ErrDamaged)
		}
		return nil, fmt.Errorf("%w: its header claims %d of its %d bytes", ErrDamaged, n, size)
	}
	var raw map[string]json.RawMessage
	if err := json.NewDecoder(io.NewSectionReader(r, 8, int64(n))).Decode(&raw); err != nil {
		return nil, fmt.Errorf("%w: header: %w", ErrDamaged, err)
	}
	delete(raw, "__metadata__")
	f := &File{io.NewSectionReader(r, 8+int64(n), size-8-int64(n)), map[string]entry{}}
	for name, text := range raw {
		var e entry
		if err := json.Unmarshal(text, &e); err != nil || e.Offsets[0] < 0 || e.Offsets[1] < e.Offsets[0] {
			return nil, fmt.Errorf("%w: the entry for %q is malformed", ErrDamaged, name)
		}
		if e.Offsets[1] > f.data.Size() {
			return nil, fmt.Errorf("%w: it is cut short at %d bytes", ErrDamaged, size)
		}
		f.entries[name] = e
	}
	return f, nil
}

// Has reports whether the file holds a tensor of that name.
func (f *File) Has(name string) bool {
	_, ok := f.entries[name]
	return ok
}

// A Tensor is a run of numbers in a file. It is safe for concurrent use.
type Tensor struct {
	data *io.SectionReader
	kind string
}

// Tensor returns the named tensor, which must have the given shape.
func (f *File) Tensor(name string, shape ...int) (Tensor, error) {
	e, ok := f.entries[name]
	switch {
	case !ok:
		return Tensor{}, fmt.Errorf("no tensor %s", name)
	case widths[e.Type] == 0:
		return Tensor{}, fmt.Errorf("tensor %s is of type %q, not F32, F16 or BF16", name, e.Type)
	case !slices.Equal(e.Shape, shape):
		return Tensor{}, fmt.Errorf("tensor %s has shape %v, not %v", name, e.Shape, shape)
	}
	size, needed := e.Offsets[1]-e.Offsets[0], float64(widths[e.Type]) // a float cannot overflow
	for _, n := range shape {
		needed *= float64(max(n, 0))
	}
	if needed != float64(size) {
		return Tensor{}, fmt.Errorf("%w: tensor %s has %d bytes for shape %v", ErrDamaged, name, size, shape)
	}
	return Tensor{io.NewSectionReader(f.data, e.Offsets[0], size), e.Type}, nil
}

// Len returns the number of elements.
func (t Tensor) Len() int { return int(t.data.Size() / widths[t.kind]) }

// Read fills dst with the elements from index from on.
func (t Tensor) Read(dst []float32, from int) error {
	width := widths[t.kind]
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(dst))), len(dst)*int(width))
	if n, err := t.data.ReadAt(raw, int64(from)*width); n < len(raw) {
		return fmt.Errorf("reading weights: %w", err)
	}
	// Halves widen in place, from the back so that none is overwritten unread.
	switch {
	case t.kind == "F16":
		for i := len(dst) - 1; i >= 0; i-- {
			dst[i] = fromHalf(binary.LittleEndian.Uint16(raw[2*i:]))
		}
	case t.kind == "BF16":
		for i := len(dst) - 1; i >= 0; i-- {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	case binary.NativeEndian.Uint16([]byte{1, 0}) != 1:
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	}
	return nil
}

func fromHalf(h uint16) float32 {
	bits := uint32(h&0x8000)<<16 | uint32(h&0x7fff)<<13
	if h&0x7c00 == 0x7c00 { // infinity or NaN
		return math.Float32frombits(bits | 0x7f800000)
	}
	return math.Float32frombits(bits) * 0x1p112 // the difference of the exponents' biases
}
