package cluster

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func FuzzStoredTraffic(f *testing.F) {
	path := filepath.Join(f.TempDir(), "traffic")
	seed := &Traffic{Index: Index{Requests: []Request{{Cluster: None}}, RequestOf: []int32{0}}, Stamp: "s"}
	if err := seed.Save(path); err != nil {
		f.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(saved)
	f.Fuzz(func(t *testing.T, data []byte) {
		path := filepath.Join(t.TempDir(), "traffic")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(path); err != nil || (got != nil) != bytes.Equal(data, saved) {
			t.Errorf("read %v, %v", got, err)
		}
	})
}
