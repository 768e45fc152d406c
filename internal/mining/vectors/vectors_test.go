package vectors

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
)

func TestWords(t *testing.T) {
	got := Words("Don’t mail [EMAIL_12] order #48211 — 订单 [x]")
	if want := strings.Fields("do not mail [EMAIL] order 48211 订 单 x"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestBestIsTheSortedTop(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cosine := rapid.OneOf(rapid.Float32Range(-1, 1.1), rapid.SampledFrom([]float32{0, 0.5, 1}))
		cosines := rapid.SliceOfN(cosine, 0, 400).Draw(t, "cosines")
		k := rapid.IntRange(1, 12).Draw(t, "k")
		var want []Match
		for i, c := range cosines {
			if c > 0 {
				want = append(want, Match{int32(i), c})
			}
		}
		slices.SortStableFunc(want, func(a, b Match) int { return cmp.Compare(b.Similarity, a.Similarity) })
		if got := Best(cosines, k); !slices.Equal(got, want[:min(k, len(want))]) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// letters is a model that counts letters, and the texts that it is given.
type letters struct{ texts int }

func (m *letters) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		v := Vector{Values: make([]float32, 32)}
		for _, r := range text {
			v.Values[r%32]++
		}
		v.normalise()
		m.texts, vectors = m.texts+1, append(vectors, v.Values)
	}
	return vectors, nil
}

func TestIndexAgreesWithDot(t *testing.T) {
	texts := []string{"reset my password", "cancel my order", "", "my order is late", "cancelled order"}
	for _, model := range []Model{nil, &letters{}} {
		_, vectors, err := NewSpace(t.Context(), texts, model)
		if err != nil {
			t.Fatal(err)
		}
		NewIndex(vectors).Compare(vectors, func(q int, cosines []float32) {
			for i, c := range cosines {
				if want := vectors[q].Dot(vectors[i]); math.Abs(float64(c-want)) > 1e-5 || q == i && q != 2 && c < 0.9999 {
					t.Errorf("%q and %q: %v, want %v", texts[q], texts[i], c, want)
				}
			}
		})
	}
}

func TestCacheEmbedsATextOnce(t *testing.T) {
	dir, model := t.TempDir(), &letters{}
	embed := func(texts ...string) [][]float32 {
		vectors, err := (&Cache{Dir: dir, Model: model}).Embed(t.Context(), texts)
		if err != nil {
			t.Fatal(err)
		}
		return vectors
	}
	first := embed("one", "two", "one")
	if second := embed("three", "two"); model.texts != 3 || !reflect.DeepEqual(second[1], first[1]) {
		t.Errorf("the model saw %d texts; %v became %v", model.texts, first[1], second[1])
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range paths {
		if err := os.Truncate(path, 40); err != nil {
			t.Fatal(err)
		}
	}
	if again := embed("two"); model.texts != 4 || !reflect.DeepEqual(again[0], first[1]) {
		t.Errorf("after damage, the model saw %d texts and gave %v", model.texts, again[0])
	}
}

func FuzzText(f *testing.F) {
	f.Add("Don't cancel [EMAIL_1] order 48211, thank you", "dont cancle [EMAIL_2] order 48212")
	f.Add("\x00 ㈱ ﷺ [_]", "\xff")
	f.Fuzz(func(t *testing.T, a, b string) {
		x, y := NewWording(a), NewWording(b)
		if x.Alike(y) != y.Alike(x) || x.Sketch != NewDigest(a).Sketch {
			t.Error("the comparison depends on how it is asked")
		}
		if x.Alike(y) && !NewDigest(a).Near(NewDigest(b)) {
			t.Error("the sketch of a near duplicate is not found")
		}
		texts := []string{a + b, a, b, a + " 1", a + " 2", a + " 3"}
		for _, gist := range LearnTemplates(texts).Gists(texts) {
			if utf8.ValidString(a) && utf8.ValidString(b) && !utf8.ValidString(gist) {
				t.Errorf("the gist %q is broken", gist)
			}
		}
		nearest(texts, b+a)
	})
}

// Every text has the same frame, whose postings are too many to search.
func TestNeighboursAmongManyAreNearlyExact(t *testing.T) {
	var texts []string
	for i := range 3000 {
		texts = append(texts, fmt.Sprintf("tell me where my order of the w%dx and v%dy is", i%100, i/100))
	}
	vectors := Learn(texts).Vectors(texts)
	for i, found := range Neighbours(vectors, 5) {
		for _, m := range found {
			exact := vectors[i].Dot(vectors[m.Index])
			if int(m.Index)%100 != i%100 || math.Abs(float64(m.Similarity-exact)) > 0.01 {
				t.Fatalf("%q has the neighbour %q, at %v and not %v", texts[i], texts[m.Index], m.Similarity, exact)
			}
		}
	}
}

func TestPackedKeepsIndexesAndFourDigits(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		v := Vector{Dims: rapid.SliceOf(rapid.Int32Min(0)).Draw(t, "indexes")}
		v.Values = rapid.SliceOfN(rapid.Float32Range(0, 1), len(v.Dims), len(v.Dims)).Draw(t, "values")
		got := PackMatches(v.Pack().Matches()).Vector()
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }
		if !slices.Equal(got.Dims, v.Dims) || !slices.EqualFunc(got.Values, v.Values, near) {
			t.Fatalf("got %v", got)
		}
	})
}
