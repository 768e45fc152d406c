package safetensors

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"testing"
)

func file(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

func sample() []byte {
	return file(`{"__metadata__": {"format": "pt"},
		"F32": {"dtype": "F32", "shape": [2, 2], "data_offsets": [0, 16]},
		"F16": {"dtype": "F16", "shape": [2, 2], "data_offsets": [16, 24]},
		"BF16": {"dtype": "BF16", "shape": [2, 2], "data_offsets": [24, 32]}}  `,
		"\x00\x00\x80\x3f\x00\x00\x20\xc0\x00\x00\x80\x33\x00\x00\x80\x7f"+
			"\x00\x3c\x00\xc1\x01\x00\x00\x7c"+
			"\x80\x3f\x20\xc0\x80\x33\x80\x7f")
}

func read(data []byte, name string, from int) ([]float32, error) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	t, err := f.Tensor(name, 2, 2)
	if err != nil {
		return nil, err
	}
	values := make([]float32, t.Len()-from)
	return values, t.Read(values, from)
}

func TestEveryTypeReadsAlike(t *testing.T) {
	want := []float32{1, -2.5, 0x1p-24, float32(math.Inf(1))}
	for _, name := range []string{"F32", "F16", "BF16"} {
		for from := range want {
			if got, err := read(sample(), name, from); err != nil || !slices.Equal(got, want[from:]) {
				t.Errorf("%s from %d: %v, %v", name, from, got, err)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	damaged := [][]byte{
		[]byte("<html>Please sign in</html>"),
		file(`[]`, ""),
		file(`{"F32": {"dtype": "F32", "shape": [2, 2], "data_offsets": [0, 4]}}`, "1234"),
		file(`{"F32": {"dtype": "F32", "shape": [2, 2], "data_offsets": [-12, 4]}}`, "1234"),
	}
	for n := range sample() {
		damaged = append(damaged, sample()[:n])
	}
	for _, data := range damaged {
		if _, err := read(data, "F32", 0); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(), "F16")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		if values, err := read(data, name, 0); values != nil && (err != nil || len(values) != 4) {
			t.Fatalf("a tensor that was accepted reads as %v, %v", values, err)
		}
	})
}
