package bert

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"goldset/internal/model/hub"
)

// A reference is what testdata/reference.py wrote.
type reference struct {
	Job, Model string
	Cases      []struct {
		Text, Second string
		IDs          []int32
		Vector       []byte // 16-bit integers
		Labels       []int
	}
}

func (r *reference) texts() (texts []string) {
	for _, c := range r.Cases {
		texts = append(texts, c.Text)
	}
	return texts
}

// pulled returns the folder of a real model.
func pulled(tb testing.TB, name string) string {
	tb.Helper()
	dir, err := hub.Cached(name)
	if err != nil && os.Getenv("CI") == "" {
		tb.Skip(err)
	}
	return must(dir, err)(tb)
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return v
	}
}

func TestAgainstPyTorch(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(cmp.Or(os.Getenv("GOLDSET_REFERENCE"), "testdata/reference"), "*.json"))
	if len(paths) == 0 {
		t.Fatal("no reference files")
	}
	for _, path := range paths {
		r := new(reference)
		if err := json.Unmarshal(must(os.ReadFile(path))(t), r); err != nil {
			t.Fatal(path, err)
		}
		compare := map[string]func(*testing.T, *reference, string, Precision){
			"embed": compareVectors, "ner": compareTags, "nli": compareInferences,
		}[r.Job]
		t.Run(filepath.Base(r.Model)+"/float32", func(t *testing.T) { compare(t, r, pulled(t, r.Model), Float32) })
		t.Run(filepath.Base(r.Model)+"/int8", func(t *testing.T) { compare(t, r, pulled(t, r.Model), Int8) })
	}
}

func sameIDs(t *testing.T, text string, got, want []int32) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("ids of %.100q:\n got %v\nwant %v", text, got, want)
	}
}

func compareVectors(t *testing.T, r *reference, dir string, precision Precision) {
	e := must(OpenEmbedder(dir, precision))(t)
	vectors := must(e.Embed(t.Context(), r.texts()))(t)
	least, mean := 1.0, 0.0
	for i, c := range r.Cases {
		sameIDs(t, c.Text, e.encode(c.Text).IDs, c.IDs)
		var dot, squares float64
		for j, v := range vectors[i] {
			want := float64(int16(binary.LittleEndian.Uint16(c.Vector[2*j:])))
			dot, squares = dot+want*float64(v), squares+want*want
		}
		cosine := dot / math.Sqrt(squares)
		if cosine < map[Precision]float64{Float32: 0.9999, Int8: 0.99}[precision] || cosine > 1.0001 {
			t.Errorf("cosine %.6f for %.100q", cosine, c.Text)
		}
		least, mean = min(least, cosine), mean+cosine/float64(len(r.Cases))
	}
	t.Logf("%d texts: least cosine %.6f, mean %.6f", len(r.Cases), least, mean)
}

func compareTags(t *testing.T, r *reference, dir string, precision Precision) {
	tagger := must(OpenTagger(dir, precision))(t)
	tagger.window = 510 // as PyTorch read them
	tagged := must(tagger.classify(t.Context(), r.texts()))(t)
	var got, want []int
	for i, c := range r.Cases {
		sameIDs(t, c.Text, tagger.encoder.tokenizer.Frame(tagged[i].tokens).IDs, c.IDs)
		for _, choice := range tagged[i].choices {
			got = append(got, int(choice.tag))
		}
		want = append(want, c.Labels...)
	}
	sameLabels(t, got, want)
}

func compareInferences(t *testing.T, r *reference, dir string, precision Precision) {
	e := must(OpenEntailer(dir, precision))(t)
	var pairs []Pair
	var got, want []int
	for i, c := range r.Cases {
		pairs, want = append(pairs, Pair{c.Text, c.Second}), append(want, c.Labels...)
		sameIDs(t, c.Text, e.encode(pairs[i]).IDs, c.IDs)
	}
	for _, inference := range must(e.Entail(t.Context(), pairs))(t) {
		p := []float32{inference.Entailment, inference.Neutral, inference.Contradiction}
		got = append(got, slices.Index(p, slices.Max(p)))
	}
	sameLabels(t, got, want)
}

func sameLabels(t *testing.T, got, want []int) {
	t.Helper()
	same := 0
	for i := range min(len(got), len(want)) {
		if got[i] == want[i] {
			same++
		}
	}
	t.Logf("%d of %d labels agree (%.2f%%)", same, len(want), 100*float64(same)/float64(len(want)))
	if 100*same < 99*len(want) {
		t.Error("fewer than 99% agree")
	}
}
