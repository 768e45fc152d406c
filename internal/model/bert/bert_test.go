package bert

import (
	"bytes"
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"goldset/internal/base/files"
	"goldset/internal/model/bert/berttest"
	"goldset/internal/model/bert/tokenizer"
)

type model = map[string][]byte

func folder(tb testing.TB, m model) string {
	dir := tb.TempDir()
	for name, data := range m {
		must(0, files.Write(filepath.Join(dir, name), data))(tb)
	}
	return dir
}

func varied() (texts []string) {
	for i := range 60 {
		texts = append(texts, strings.Repeat("ab c9 ", i%23)+string(rune('a'+i%26)))
	}
	return append(texts, "", "\xff\x00", "😀")
}

// independent checks that one call over all inputs, and calls for each input at once, agree to the bit.
func independent[In, Out any](t *testing.T, inputs []In, call func(context.Context, []In) ([]Out, error)) {
	together := must(call(t.Context(), inputs))(t)
	var wg sync.WaitGroup
	for i := range inputs {
		wg.Go(func() {
			if alone, err := call(t.Context(), inputs[i:i+1]); err != nil || !reflect.DeepEqual(alone[0], together[i]) {
				t.Errorf("input %d differs when alone; error %v", i, err)
			}
		})
	}
	wg.Wait()
	if none := must(call(t.Context(), nil))(t); len(none) != 0 {
		t.Errorf("%d results for no input", len(none))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := call(ctx, inputs); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestAResultDoesNotDependOnItsBatch(t *testing.T) {
	dir := folder(t, berttest.Model(berttest.Tags, 1))
	for _, precision := range []Precision{Int8, Float32} {
		independent(t, varied(), must(OpenEmbedder(dir, precision))(t).Embed)
		independent(t, varied(), must(OpenTagger(dir, precision))(t).Tag)
	}
	var pairs []Pair
	for _, text := range varied() {
		pairs = append(pairs, Pair{text, text[len(text)/3:]})
	}
	independent(t, pairs, must(OpenEntailer(folder(t, berttest.Model(berttest.Inferences, 1)), Int8))(t).Entail)
}

func pooled(pooling string) model {
	m := berttest.Model("{}", 1)
	m["modules.json"] = []byte(`[{"type": "sentence_transformers.models.Pooling"}]`)
	m["1_Pooling/config.json"] = []byte(pooling)
	return m
}

func TestPoolingFollowsTheModel(t *testing.T) {
	for pooling, fold := range map[string]func(column []float32) float32{
		`{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}`: func(c []float32) float32 { return c[0] },
		`{"pooling_mode_mean_tokens": true}`: func(c []float32) float32 {
			return c[0] + c[1] + c[2]
		},
		`{"pooling_mode": "max"}`: slices.Max[[]float32],
	} {
		e := must(OpenEmbedder(folder(t, pooled(pooling)), Float32))(t)
		b := batch{items: []item{{Sequence: e.encode("a")}}, lengths: []int{3}, rows: 3}
		must(0, e.encoder.forward(&b))(t)
		var dot, squares float64
		for j, v := range must(e.Embed(t.Context(), []string{"a"}))(t)[0] {
			want := float64(fold([]float32{b.hidden.Row(0)[j], b.hidden.Row(1)[j], b.hidden.Row(2)[j]}))
			dot, squares = dot+want*float64(v), squares+want*want
		}
		if cosine := dot / math.Sqrt(squares); math.Abs(cosine-1) > 1e-6 {
			t.Errorf("%s: cosine %v", pooling, cosine)
		}
	}
}

func TestLengthFollowsTheModel(t *testing.T) {
	for _, c := range []struct {
		settings, tokenizer string
		want                int
	}{
		{`{"max_seq_length": 10}`, `{"model_max_length": 20}`, 10},
		{`{}`, `{"model_max_length": 20}`, 20},
		{`{"max_seq_length": null}`, `{"model_max_length": 1000000000000000019884624838656}`, 64},
	} {
		m := berttest.Model("{}", 1)
		m["sentence_bert_config.json"], m["tokenizer_config.json"] = []byte(c.settings), []byte(c.tokenizer)
		if got := len(must(OpenEmbedder(folder(t, m), Int8))(t).encode(strings.Repeat("a ", 99)).IDs); got != c.want {
			t.Errorf("%+v: %d tokens", c, got)
		}
	}
}

func TestWindowsDecideEveryTokenOnce(t *testing.T) {
	for _, size := range []int{6, 62, 126} {
		for tokens := range 400 {
			next := 0
			for _, w := range appendWindows(nil, 0, tokens, size) {
				if w.first != next || w.end-w.start > size || w.first-w.start < min(w.first, size/8) ||
					w.end-w.last < min(tokens-w.last, size/8) {
					t.Fatalf("%d tokens by %d: %+v", tokens, size, w)
				}
				next = w.last
			}
			if next != tokens {
				t.Fatalf("%d tokens by %d end at %d", tokens, size, next)
			}
		}
	}
}

func TestLongTextIsTaggedToItsEnd(t *testing.T) {
	tagger := must(OpenTagger(folder(t, berttest.Model(berttest.Tags, 1)), Int8))(t)
	choices := must(tagger.classify(t.Context(), []string{strings.Repeat("abc ", 500)}))(t)[0].choices
	if len(choices) != 1500 || slices.ContainsFunc(choices, func(c choice) bool { return c.score == 0 }) {
		t.Fatalf("of %d tokens, not all were decided", len(choices))
	}
}

func TestEntitiesAreWholeWords(t *testing.T) {
	tagger := Tagger{tags: []string{"O", "B-PER", "I-PER", "I-LOC"}}
	var text taggedText
	for i, c := range []struct {
		first bool
		tag   int32
	}{{true, 1}, {false, 0}, {true, 2}, {false, 1}, {true, 1}, {true, 3}, {true, 0}, {false, 1}, {true, 3}} {
		text.tokens = append(text.tokens, tokenizer.Token{First: c.first, Start: i, End: i + 1})
		text.choices = append(text.choices, choice{c.tag, float32(i)})
	}
	want := []Entity{{"PER", 0, 4, 1}, {"PER", 4, 5, 4}, {"LOC", 5, 6, 5}, {"LOC", 8, 9, 8}}
	if got := tagger.group(text); !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestBadModels(t *testing.T) {
	replace := func(name, old, with string) func(model) {
		return func(m model) { m[name] = bytes.Replace(m[name], []byte(old), []byte(with), 1) }
	}
	const weights = "model.safetensors"
	for want, spoil := range map[string]func(model){
		"no config.json": func(m model) { delete(m, "config.json") },
		"config.json:4: vocab_size cannot be string": replace("config.json", "77", `"77"`),
		"config.json:1: invalid character":           replace("config.json", "{", "<"),
		`its architecture is "gpt2"`:                 replace("config.json", "bert", "gpt2"),
		`its activation is "swish"`:                  replace("config.json", "gelu", "swish"),
		"a size is missing or out of range":          replace("config.json", `heads": 4`, `heads": 0`),
		"must be a multiple of":                      replace("config.json", `heads": 4`, `heads": 8`),
		"has shape [64 128], not [65 128]":           replace("config.json", "64", "65"),
		"no tensor encoder.layer.1.":                 replace("config.json", `layers": 1`, `layers": 2`),
		`is of type "I32"`:                           replace(weights, "F32", "I32"),
		"it is cut short":                            func(m model) { m[weights] = m[weights][:len(m[weights])-1] },
		"Git LFS pointer": func(m model) {
			m[weights] = []byte("version https://git-lfs.github.com/spec/v1\n")
		},
		"its weights are damaged": func(m model) {
			copy(m[weights][8000:], bytes.Repeat([]byte{0xff}, 80_000))
		},
		"no tokenizer.json":                   func(m model) { delete(m, "vocab.txt") },
		"vocab.txt: the vocabulary lacks":     replace("vocab.txt", "[SEP]", "[?]"),
		"has 78 tokens and the model only 77": replace("vocab.txt", "a\n", "a\nä\n"),
		`it has a "Dense" module`:             replace("modules.json", "Pooling", "Dense"),
		`it pools by ["lasttoken"]`:           replace("1_Pooling/config.json", "mean", "lasttoken"),
		"no 1_Pooling/config.json":            func(m model) { delete(m, "1_Pooling/config.json") },
	} {
		m := pooled(`{"pooling_mode": "mean"}`)
		spoil(m)
		e, err := OpenEmbedder(folder(t, m), Int8)
		if err == nil {
			_, err = e.Embed(t.Context(), []string{"hello"})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAModelForAnotherJob(t *testing.T) {
	if _, err := OpenTagger(folder(t, berttest.Model(berttest.Inferences, 1)), Int8); !errors.Is(err, ErrUnsupported) {
		t.Errorf("tagger: %v", err)
	}
	if _, err := OpenEntailer(folder(t, berttest.Model(berttest.Tags, 1)), Int8); !errors.Is(err, ErrUnsupported) {
		t.Errorf("entailer: %v", err)
	}
}

func TestFilesSavedOnWindows(t *testing.T) {
	embed := func(m model) [][]float32 {
		return must(must(OpenEmbedder(folder(t, m), Int8))(t).Embed(t.Context(), varied()))(t)
	}
	m := pooled(`{"pooling_mode": "cls"}`)
	want := embed(m)
	for name, data := range m {
		if name != "model.safetensors" {
			m[name] = []byte("\ufeff" + strings.ReplaceAll(string(data)+"\n\n", "\n", "\r\n"))
		}
	}
	if !reflect.DeepEqual(embed(m), want) {
		t.Error("a byte order mark and CRLF change the vectors")
	}
}

func FuzzConfig(f *testing.F) {
	m := berttest.Model(berttest.Tags, 1)
	f.Add(m["config.json"])
	f.Add(berttest.Model(berttest.Inferences, 1)["config.json"])
	dir := folder(f, m)
	f.Fuzz(func(t *testing.T, config []byte) {
		must(0, files.Write(filepath.Join(dir, "config.json"), config))(t)
		text := strings.Repeat("ab ", 50)
		if tagger, err := OpenTagger(dir, Int8); err == nil {
			must(tagger.Tag(t.Context(), []string{text}))(t)
		}
		if e, err := OpenEntailer(dir, Int8); err == nil {
			must(e.Entail(t.Context(), []Pair{{text, text}}))(t)
		}
	})
}
