package rows

import (
	"path/filepath"
	"slices"
	"testing"

	"goldset/internal/base/files"
)

func TestFilesInAFolder(t *testing.T) {
	dir := t.TempDir()
	want := []string{"a.csv", "b/app.jsonl.1.gz", "b/part-0.snappy.parquet"}
	for _, name := range append([]string{"README.md", "_SUCCESS", ".git/x.json", "b/.part-0.json.crc"}, want...) {
		if err := files.Write(filepath.Join(dir, name), nil); err != nil {
			t.Fatal(err)
		}
	}
	for i := range want {
		want[i] = filepath.Join(dir, want[i])
	}
	if got, err := Files([]string{dir}); err != nil || !slices.Equal(got, want) {
		t.Errorf("Files = %v, %v", got, err)
	}
	if _, err := Files([]string{t.TempDir()}); err == nil {
		t.Error("an empty folder passed")
	}
}
