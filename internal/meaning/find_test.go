package meaning

import (
	"os"
	"strings"
	"testing"
)

// labelled is a row of a table in testdata.
type labelled struct {
	Query
	line  int
	label byte
}

func readLabelled(t testing.TB, path string) (rows []labelled) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var q Query
	for i, line := range strings.Split(string(data), "\n") {
		if heading, ok := strings.CutPrefix(line, "== "); ok {
			q.Claim, q.Question, _ = strings.Cut(heading, " ? ")
		} else if line != "" && line[0] != '#' {
			q.Answer = strings.ReplaceAll(strings.TrimSpace(line[1:]), `\n`, "\n")
			rows = append(rows, labelled{q, i + 1, line[0]})
		}
	}
	return rows
}

func TestFind(t *testing.T) {
	for _, row := range readLabelled(t, "testdata/claims.txt") {
		found := Find(row.Claim, row.Answer, row.Question)
		if row.label != '~' && found.Asserted != (row.label == '+') {
			t.Errorf("line %d: %q in %q: %v %s", row.line, row.Claim, row.Answer, found.Asserted, found.Instead)
		}
	}
}
