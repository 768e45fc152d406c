package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFailedWriteLeavesTheOldFileAlone(t *testing.T) {
	dir := t.TempDir()
	path, failure := filepath.Join(dir, "suite.yaml"), errors.New("disk full")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := WriteWith(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, strings.Repeat("new", 1<<16))
		return failure
	})
	data, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(dir); !errors.Is(err, failure) || string(data) != "old" || len(left) != 1 {
		t.Errorf("got %v, %d bytes, and the files %v", err, len(data), left)
	}
}

func TestTextFollowsAByteOrderMark(t *testing.T) {
	for _, saved := range []string{"é\n", "\ufeffé\n", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if got, err := io.ReadAll(Text(strings.NewReader(saved))); err != nil || string(got) != "é\n" {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}
