package corpus

import (
	"os"
	"path/filepath"
	"testing"

	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

func TestRecall(t *testing.T) {
	type fixture struct {
		corpus *Corpus
		batch  *Batch
		log    string
	}
	// The size and the time stay, so that only the content tells.
	edit := func(s fixture) {
		at := must(os.Stat(s.log)).ModTime()
		must(0, os.WriteFile(s.log, []byte("two"), 0o600))
		must(0, os.Chtimes(s.log, at, at))
	}
	for name, tc := range map[string]struct {
		during, after func(fixture)
		settings      string
		want          bool
	}{
		"the same":         {want: true},
		"other settings":   {settings: "map"},
		"edited":           {after: edit},
		"grown while read": {during: func(s fixture) { must(0, os.WriteFile(s.log, []byte("one more"), 0o600)) }},
		"stray feedback":   {during: func(s fixture) { s.batch.AddFeedback(redactor.Record(logs.Record{}), Key{}) }},
		"redacted again": {after: func(s fixture) {
			must(s.corpus.Rewrite("new", func(r []logs.Record) ([]redact.Clean, error) { return redactor.Records(r), nil }))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := fixture{corpus: must(Open(t.TempDir())), log: filepath.Join(t.TempDir(), "log")}
			must(0, os.WriteFile(s.log, []byte("one"), 0o600))
			src := secret.Source([]string{s.log}, "")
			s.batch = stage(s.corpus, sample)
			if tc.during != nil {
				tc.during(s)
			}
			must(0, s.batch.Remember(src, "report"))
			must(s.batch.Commit())
			if tc.after != nil {
				tc.after(s)
			}
			var report string
			n, ok := must(Open(s.corpus.dir)).Recall(secret.Source([]string{s.log}, tc.settings), &report)
			if ok != tc.want || ok && (n != len(sample) || report != "report") {
				t.Errorf("Recall = %d, %v, with %q; want %v", n, ok, report, tc.want)
			}
		})
	}
}
