package bert

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/model/bert/kernel"
)

// ErrUnsupported reports a model that is sound but that this package cannot run.
var ErrUnsupported = errors.New("unsupported model")

// config is a model's config.json.
type config struct {
	Type         string         `json:"model_type"`
	Hidden       int            `json:"hidden_size"`
	Inner        int            `json:"intermediate_size"`
	Layers       int            `json:"num_hidden_layers"`
	Heads        int            `json:"num_attention_heads"`
	Activation   string         `json:"hidden_act"`
	Epsilon      float32        `json:"layer_norm_eps"`
	Vocabulary   int            `json:"vocab_size"`
	TokenTypes   int            `json:"type_vocab_size"`
	Positions    int            `json:"max_position_embeddings"`
	PositionType string         `json:"position_embedding_type"`
	Decoder      bool           `json:"is_decoder"`
	Labels       map[int]string `json:"id2label"`

	// DistilBERT's names for the same things.
	Dim              int    `json:"dim"`
	HiddenDim        int    `json:"hidden_dim"`
	NLayers          int    `json:"n_layers"`
	NHeads           int    `json:"n_heads"`
	DistilActivation string `json:"activation"`

	debertaConfig

	family family
}

// Vet reports whether the config.json in dir describes an encoder that this
// package runs. It needs no other file, so it can be asked before a download.
func Vet(dir string) error {
	_, err := readConfig(dir)
	return err
}

func readConfig(dir string) (*config, error) {
	c := &config{Epsilon: 1e-12, PositionType: "absolute"}
	if found, err := readJSON(dir, "config.json", c); err != nil {
		return nil, err
	} else if !found {
		return nil, errors.New("no config.json")
	}
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("config.json: %w", err)
	}
	return c, nil
}

func (c *config) check() error {
	var ok bool
	c.family, ok = families[c.Type]
	if !ok {
		return hint.With(fmt.Errorf("%w: its architecture is %q", ErrUnsupported, c.Type),
			"choose a model of type bert, distilbert, roberta, xlm-roberta, camembert, mpnet or deberta-v2")
	}
	c.Hidden, c.Inner = cmp.Or(c.Hidden, c.Dim), cmp.Or(c.Inner, c.HiddenDim)
	c.Layers, c.Heads = cmp.Or(c.Layers, c.NLayers), cmp.Or(c.Heads, c.NHeads)
	c.Activation = cmp.Or(c.Activation, c.DistilActivation, "gelu")

	within := func(n, least, most int) bool { return n >= least && n <= most }
	switch {
	case !within(c.Hidden, 1, 1<<14) || !within(c.Inner, 1, 1<<16) || !within(c.Layers, 1, 256) ||
		!within(c.Heads, 1, c.Hidden) || !within(c.Vocabulary, 1, 1<<24) || !within(c.TokenTypes, 0, 256) ||
		!within(c.Positions, shortest+c.family.firstPosition, 1<<16) || c.Epsilon <= 0:
		return errors.New("a size is missing or out of range")
	case c.Activation != "gelu":
		return fmt.Errorf("%w: its activation is %q, not gelu", ErrUnsupported, c.Activation)
	case c.PositionType != "absolute":
		return fmt.Errorf("%w: its positions are %q, not absolute", ErrUnsupported, c.PositionType)
	case c.Decoder:
		return fmt.Errorf("%w: it is a decoder", ErrUnsupported)
	case c.Hidden%(c.Heads*kernel.HeadAlign) != 0 || c.Hidden%kernel.RowAlign != 0 || c.Inner%kernel.RowAlign != 0:
		return fmt.Errorf("%w: its layers must be a multiple of %d wide, and its heads of %d",
			ErrUnsupported, kernel.RowAlign, kernel.HeadAlign)
	case c.family.deberta:
		return c.debertaConfig.check()
	}
	return nil
}

// shortest is the least that a model's longest sequence may be.
const shortest = 8

// longest returns how many tokens a sequence may have.
func (c *config) longest() int { return c.Positions - c.family.firstPosition }

// readJSON decodes a file of the model into v, if the file is there.
func readJSON(dir, name string, v any) (found bool, err error) {
	data, err := files.ReadText(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := json.Unmarshal(data, v); err != nil {
		at := int64(0)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = syntax.Offset
		} else if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			at, err = misfit.Offset, fmt.Errorf("%s cannot be %s", cmp.Or(misfit.Field, "the file"), misfit.Value)
		}
		return false, fmt.Errorf("%s:%d: %w", name, 1+bytes.Count(data[:min(at, int64(len(data)))], []byte("\n")), err)
	}
	return true, nil
}
