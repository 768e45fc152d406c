package bert

import (
	"bufio"
	"os"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/internal/model/hub"
)

// questions returns n customer questions, taken evenly from Banking77.
func questions(b *testing.B, n int) (texts []string) {
	f, err := os.Open(filepath.Join(os.Getenv("GOLDSET_DATA"), "banking77.jsonl"))
	if err != nil {
		b.Skip("GOLDSET_DATA does not hold banking77.jsonl")
	}
	defer f.Close()
	for lines, i := bufio.NewScanner(f), 0; lines.Scan() && len(texts) < n; i++ {
		if i%(10_000/n) == 0 {
			texts = append(texts, gjson.Get(lines.Text(), "input").Str)
		}
	}
	return texts
}

func BenchmarkEmbed(b *testing.B) {
	texts, e := questions(b, 2000), must(OpenEmbedder(pulled(b, hub.DefaultEmbed), Int8))(b)
	for b.Loop() {
		must(e.Embed(b.Context(), texts))(b)
	}
	b.ReportMetric(float64(b.N*len(texts))/b.Elapsed().Seconds(), "texts/s")
}

func BenchmarkTag(b *testing.B) {
	texts, tagger := questions(b, 250), must(OpenTagger(pulled(b, hub.DefaultNER), Int8))(b)
	for b.Loop() {
		must(tagger.Tag(b.Context(), texts))(b)
	}
	b.ReportMetric(float64(b.N*len(texts))/b.Elapsed().Seconds(), "texts/s")
}

func BenchmarkFirstVector(b *testing.B) {
	dir := pulled(b, hub.DefaultEmbed)
	for b.Loop() {
		must(must(OpenEmbedder(dir, Int8))(b).Embed(b.Context(), []string{"where is my card?"}))(b)
	}
}
