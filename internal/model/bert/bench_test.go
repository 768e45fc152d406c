package bert

import (
	"testing"

	"goldset/internal/model/hub"
	"goldset/internal/testkit/publicdata"
)

// questions returns n customer questions, taken evenly from Banking77.
func questions(b *testing.B, n int) (texts []string) {
	for i, row := range publicdata.Rows[struct{ Input string }](b, "banking77.jsonl") {
		if i%(10_000/n) == 0 && len(texts) < n {
			texts = append(texts, row.Input)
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
