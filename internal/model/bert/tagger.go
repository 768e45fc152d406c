package bert

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/model/bert/kernel"
	"goldset/internal/model/bert/tokenizer"
)

// An Entity is a run of whole words that names something.
type Entity struct {
	Label      string  // the model's own, such as PER, LOC or ORG
	Start, End int     // in bytes
	Score      float32 // the mean probability of its words' tags
}

// A Tagger finds named entities.
type Tagger struct {
	encoder    *encoder
	classifier *kernel.Linear
	tags       []string // O, or a label with a prefix such as B- or I-
	window     int      // in tokens
}

// windowTokens is well short of what a model accepts. Taggers are trained on
// sentences, and miss twice as many names in a window of 512 tokens.
const windowTokens = 128

// OpenTagger loads the token classification model in dir.
func OpenTagger(dir string, precision Precision) (*Tagger, error) {
	t := new(Tagger)
	var err error
	t.encoder, err = open(dir, precision, func(l *loader) error {
		t.tags, err = l.labels()
		if err != nil {
			return err
		}
		if !slices.Contains(t.tags, "O") || !l.has("classifier.weight") {
			return hint.With(fmt.Errorf("%w: it does not tag entities", ErrUnsupported),
				"choose a token classification model, with labels such as O and B-PER")
		}
		t.classifier = l.linear(Float32, l.Hidden, len(t.tags), "classifier")
		t.window = min(l.longest(), windowTokens) - 2
		return l.err
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Tag returns the entities of each text, in order. A text of any length is read
// in full, through overlapping windows.
func (t *Tagger) Tag(ctx context.Context, texts []string) ([][]Entity, error) {
	tagged, err := t.classify(ctx, texts)
	if err != nil {
		return nil, err
	}
	entities := make([][]Entity, len(texts))
	for i := range tagged {
		entities[i] = t.group(tagged[i])
	}
	return entities, nil
}

type taggedText struct {
	tokens  []tokenizer.Token
	choices []choice
}

type choice struct {
	tag   int32
	score float32
}

// A window reads the tokens from start up to end, and decides those from first
// up to last. The rest are context, and are decided by a neighbour.
type window struct{ text, start, first, last, end int }

func appendWindows(windows []window, text, tokens, size int) []window {
	margin := size / 8
	for first := 0; first < tokens; {
		w := window{text: text, start: max(0, first-margin), first: first}
		w.end = min(tokens, w.start+size)
		w.last = w.end
		if w.end < tokens {
			w.last -= margin
		}
		windows = append(windows, w)
		first = w.last
	}
	return windows
}

func (t *Tagger) classify(ctx context.Context, texts []string) ([]taggedText, error) {
	tagged := make([]taggedText, len(texts))
	var windows []window
	for i, text := range texts {
		tokens := t.encoder.tokenizer.Tokens(text, math.MaxInt)
		tagged[i] = taggedText{tokens, make([]choice, len(tokens))}
		windows = appendWindows(windows, i, len(tokens), t.window)
	}
	return tagged, t.encoder.run(ctx, len(windows), func(i int) tokenizer.Sequence {
		w := windows[i]
		return t.encoder.tokenizer.Frame(tagged[w.text].tokens[w.start:w.end])
	}, func(b *batch) error {
		t.classifier.Apply(&b.update, &b.hidden, &b.scratch)
		for _, s := range b.items {
			w := windows[s.index]
			for i := w.first; i < w.last; i++ {
				p := b.update.Row(s.row + 1 + i - w.start)
				if err := softmax(p); err != nil {
					return err
				}
				top := slices.Max(p)
				tagged[w.text].choices[i] = choice{int32(slices.Index(p, top)), top}
			}
		}
		return nil
	})
}

// group gives each word the tag of its first token, which is the one that
// training scores, and joins the words of an entity.
func (t *Tagger) group(text taggedText) []Entity {
	var entities []Entity
	words := 0 // in the last entity, while it is open
	for i, token := range text.tokens {
		if token.Start == token.End { // a bare space
			continue
		}
		if c := text.choices[i]; token.First || i > 0 && text.tokens[i-1].Start == text.tokens[i-1].End {
			label, begins := splitTag(t.tags[c.tag])
			if label == "O" {
				words = 0
				continue
			}
			if words == 0 || begins || label != entities[len(entities)-1].Label {
				entities = append(entities, Entity{Label: label, Start: token.Start})
				words = 0
			}
			words++
			last := &entities[len(entities)-1]
			last.Score += (c.score - last.Score) / float32(words)
		}
		if words > 0 {
			entities[len(entities)-1].End = token.End
		}
	}
	return entities
}

// splitTag reads the BIO, BIOES and BILOU schemes, and bare labels.
func splitTag(tag string) (label string, begins bool) {
	if len(tag) > 2 && tag[1] == '-' {
		return tag[2:], strings.ContainsAny(tag[:1], "BSU")
	}
	return tag, false
}

// softmax turns logits into probabilities, in place.
func softmax(x []float32) error {
	top, sum := slices.Max(x), float32(0)
	for i, v := range x {
		x[i] = float32(math.Exp(float64(v - top)))
		sum += x[i]
	}
	if !(sum > 0) {
		return errNotFinite
	}
	for i := range x {
		x[i] /= sum
	}
	return nil
}
