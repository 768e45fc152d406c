package bert

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"goldset/internal/model/bert/tokenizer"
)

// An Embedder gives texts vectors, as sentence-transformers does.
type Embedder struct {
	encoder *encoder
	pooling string // mean, cls or max
	length  int
	lower   bool
}

// OpenEmbedder loads the model in dir. Its pooling and greatest length come from
// its sentence-transformers files; a bare encoder is averaged over its tokens.
func OpenEmbedder(dir string, precision Precision) (*Embedder, error) {
	e := new(Embedder)
	var err error
	e.encoder, err = open(dir, precision, func(l *loader) error {
		var settings struct {
			Length float64 `json:"max_seq_length"`
			Lower  bool    `json:"do_lower_case"`
		}
		if _, err := readJSON(dir, "sentence_bert_config.json", &settings); err != nil {
			return err
		}
		var newer struct { // where recent versions keep the length; 1e30 if there is none
			Length float64 `json:"model_max_length"`
		}
		if _, err := readJSON(dir, "tokenizer_config.json", &newer); err != nil {
			return err
		}
		longest := float64(l.longest())
		e.length = int(max(shortest, min(cmp.Or(settings.Length, newer.Length, longest), longest)))
		e.lower = settings.Lower
		e.pooling, err = readPooling(dir)
		return err
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}

func readPooling(dir string) (string, error) {
	var modules []struct{ Type string }
	if found, err := readJSON(dir, "modules.json", &modules); !found {
		return "mean", err
	}
	for _, m := range modules {
		kind := m.Type[strings.LastIndex(m.Type, ".")+1:]
		if kind != "Transformer" && kind != "Pooling" && kind != "Normalize" {
			return "", fmt.Errorf("modules.json: %w: it has a %q module", ErrUnsupported, kind)
		}
	}
	const name = "1_Pooling/config.json"
	var settings map[string]any
	if found, err := readJSON(dir, name, &settings); !found {
		return "", cmp.Or(err, fmt.Errorf("no %s", name))
	}
	var modes []string
	for key, value := range settings {
		if key == "pooling_mode" {
			modes = append(modes, fmt.Sprint(value))
		} else if mode, ok := strings.CutPrefix(key, "pooling_mode_"); ok && value == true {
			modes = append(modes, strings.TrimSuffix(strings.TrimSuffix(mode, "_tokens"), "_token"))
		}
	}
	if len(modes) != 1 || !slices.Contains([]string{"mean", "cls", "max"}, modes[0]) {
		slices.Sort(modes)
		return "", fmt.Errorf("%s: %w: it pools by %q, not by one of mean, cls and max", name, ErrUnsupported, modes)
	}
	return modes[0], nil
}

// Dim returns the length of a vector.
func (e *Embedder) Dim() int { return e.encoder.Hidden }

// Embed returns a unit vector for each text. A text longer than the model was
// trained for is represented by its beginning.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := slices.Collect(slices.Chunk(make([]float32, len(texts)*e.Dim()), e.Dim()))
	encode := func(i int) tokenizer.Sequence { return e.encode(texts[i]) }
	err := e.encoder.run(ctx, len(texts), encode, func(b *batch) error {
		for _, s := range b.items {
			if err := e.pool(vectors[s.index], b, s); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return vectors, nil
}

func (e *Embedder) encode(text string) tokenizer.Sequence {
	if e.lower {
		text = strings.ToLower(text)
	}
	return e.encoder.tokenizer.Encode(text, e.length)
}

func (e *Embedder) pool(vector []float32, b *batch, s item) error {
	copy(vector, b.hidden.Row(s.row))
	for i := 1; i < len(s.IDs); i++ {
		row := b.hidden.Row(s.row + i)[:len(vector)]
		switch e.pooling {
		case "mean": // the sum has the same direction
			for j, v := range row {
				vector[j] += v
			}
		case "max":
			for j, v := range row {
				vector[j] = max(vector[j], v)
			}
		}
	}
	squares := 0.0
	for _, v := range vector {
		squares += float64(v) * float64(v)
	}
	if !(squares > 0) || math.IsInf(squares, 0) {
		return errNotFinite
	}
	scale := float32(1 / math.Sqrt(squares))
	for j := range vector {
		vector[j] *= scale
	}
	return nil
}
