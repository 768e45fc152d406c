package vectors

import (
	"cmp"
	"context"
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
		cosines := rapid.SliceOfN(cosine, 0, 200).Draw(t, "cosines")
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
		NewSimilar(texts).Nearest(b+a, 2)
	})
}

func TestPackedKeepsIndexesAndFourDigits(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		indexes := rapid.SliceOf(rapid.Int32Min(0)).Draw(t, "indexes")
		values := rapid.SliceOfN(rapid.Float32Range(0, 1), len(indexes), len(indexes)).Draw(t, "values")
		n := 0
		for index, value := range Pack(len(indexes), func(n int) (int32, float32) { return indexes[n], values[n] }).All {
			if index != indexes[n] || math.Abs(float64(value-values[n])) > 1e-4 {
				t.Fatalf("entry %d is %d, %v", n, index, value)
			}
			n++
		}
		if n != len(indexes) {
			t.Fatalf("%d entries came back", n)
		}
	})
}
