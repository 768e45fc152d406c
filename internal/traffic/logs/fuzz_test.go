package logs

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"goldset/internal/traffic/tree"
	"goldset/report"
)

func checkRead(t *testing.T, log string) {
	entries, _, err := read(log, Options{SkipInvalid: true})
	if err != nil && !errors.Is(err, report.ErrInvalidLog) {
		t.Errorf("an error without file and line: %v", err)
	}
	for _, e := range entries {
		if _, err := json.Marshal(e.Record); err != nil || e.Count < 1 || !utf8.ValidString(e.ID+e.Input+e.Output+e.Note) {
			t.Errorf("%+v: %v", e, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range must(filepath.Glob("testdata/shapes/*.txtar")) {
		for _, file := range must(txtar.ParseFile(name)).Files {
			f.Add(string(file.Data))
		}
	}
	f.Add(gzipped("input\tid\r\n\"a\"\"\r\n\"\t1"))
	f.Fuzz(checkRead)
}

func FuzzParquet(f *testing.F) {
	f.Add(string(parquetLog()))
	f.Fuzz(checkRead)
}

// TestAnyValueAnywhere swaps the values of valid rows for one another, which
// reaches the readers of shapes that random bytes seldom get past the parser to.
func TestAnyValueAnywhere(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var rows []string
	for _, name := range must(filepath.Glob("testdata/shapes/*.txtar")) {
		for _, file := range must(txtar.ParseFile(name)).Files {
			if strings.HasSuffix(file.Name, ".jsonl") {
				rows = slices.AppendSeq(rows, strings.Lines(string(file.Data)))
			}
		}
	}
	var walk func(n *tree.Node) []*tree.Node
	walk = func(n *tree.Node) (below []*tree.Node) {
		for _, kid := range n.Kids {
			below = append(append(below, kid), walk(kid)...)
		}
		return below
	}
	pick := func() (*tree.Node, []*tree.Node) {
		root := must(tree.Parse(rows[rng.IntN(len(rows))]))
		return root, walk(root)
	}
	for range 60 {
		var log []byte
		for range 100 {
			root, values := pick()
			for range 1 + rng.IntN(3) {
				_, donors := pick()
				target, donor := values[rng.IntN(len(values))], *donors[rng.IntN(len(donors))]
				if rng.IntN(4) > 0 {
					donor.Key = target.Key
				}
				*target = donor
			}
			log = fmt.Appendf(log, "%s\n", root.JSON())
		}
		checkRead(t, string(log))
	}
}
