package cluster

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func FuzzStoredTraffic(f *testing.F) {
	path := filepath.Join(f.TempDir(), "traffic")
	seed := &Traffic{Index: Index{Requests: []Request{{Cluster: None}}, RequestOf: []int32{0}, CaseOf: []uint64{7}},
		Stamp: "s"}
	if err := seed.Save(path); err != nil {
		f.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(saved)
	f.Fuzz(func(t *testing.T, data []byte) {
		got := decodeFile(bytes.NewReader(data), int64(len(data)), func([]byte) bool { return true })
		if (got != nil) != bytes.Equal(data, saved) {
			t.Errorf("read %v", got)
		}
	})
}
