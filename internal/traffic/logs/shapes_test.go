package logs

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goldset/internal/traffic/rows"
	"goldset/report"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite what testdata/shapes wants")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func readPaths(options Options, paths ...string) (entries []Entry, summary report.LogReport, err error) {
	if options.Redact == nil {
		options.Redact = func(s string) string { return s }
	}
	summary, err = Read(context.Background(), paths, options, func(batch []Entry) error {
		entries = append(entries, batch...)
		return nil
	})
	return entries, summary, err
}

func read(log string, options Options) ([]Entry, report.LogReport, error) {
	options.Stdin = strings.NewReader(log)
	return readPaths(options, rows.Stdin)
}

// brief writes entries one a line, without what is empty or usual.
func brief(entries []Entry) string {
	var b bytes.Buffer
	for _, e := range entries {
		b.Write(must(json.Marshal(e.Record)))
		b.WriteByte('\n')
	}
	s := b.String()
	for _, usual := range []string{
		`"thumbs_down":false,`, `"escalated":false,`, `"error":false,`, `"safety":false,`, `"cost":0}`,
		`,"signals":{}`, `,"count":1`, `,"output":""`, `"turn":1,`,
	} {
		s = strings.ReplaceAll(s, usual, map[bool]string{true: "}"}[usual == `"cost":0}`])
	}
	return strings.ReplaceAll(s, "true,}", "true}")
}

func TestShapes(t *testing.T) {
	for _, name := range must(filepath.Glob("testdata/shapes/*.txtar")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, dir := must(txtar.ParseFile(name)), t.TempDir()
			var paths []string
			var want string
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
				if f.Name == "want" {
					want = string(f.Data)
					return true
				}
				paths = append(paths, filepath.Join(dir, f.Name))
				must(0, os.WriteFile(paths[len(paths)-1], f.Data, 0o600))
				return false
			})
			entries, summary, err := readPaths(Options{}, paths...)
			if err != nil || len(summary.Unread) > 0 {
				t.Fatal(err, summary.Unread)
			}
			if *update {
				archive.Files = append(archive.Files, txtar.File{Name: "want", Data: []byte(brief(entries))})
				must(0, os.WriteFile(name, txtar.Format(archive), 0o600))
			} else if got := brief(entries); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}
