package bert

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/model/bert/kernel"
	"goldset/internal/model/bert/tokenizer"
)

// A Pair asks whether Hypothesis follows from Premise.
type Pair struct{ Premise, Hypothesis string }

// An Inference is three probabilities that sum to 1. A model that knows only
// "entailment" and "not entailment" has the latter counted as neutral.
type Inference struct{ Entailment, Neutral, Contradiction float32 }

// An Entailer is a cross-encoder trained on natural language inference.
type Entailer struct {
	encoder            *encoder
	pooler, classifier *kernel.Linear

	entailment, contradiction int // among the classifier's outputs; the second may be -1
}

// OpenEntailer loads the sequence classification model in dir.
func OpenEntailer(dir string, precision Precision) (*Entailer, error) {
	e := new(Entailer)
	var err error
	e.encoder, err = open(dir, precision, func(l *loader) error {
		labels, err := l.labels()
		if err != nil {
			return err
		}
		find := func(stem string) int {
			return slices.IndexFunc(labels, func(s string) bool { return strings.HasPrefix(strings.ToLower(s), stem) })
		}
		e.entailment, e.contradiction = find("entail"), find("contradict")
		if e.entailment < 0 || len(labels) < 2 {
			return hint.With(fmt.Errorf("%w: it does not judge entailment", ErrUnsupported),
				"choose an NLI cross-encoder, with the labels entailment, neutral and contradiction")
		}
		e.pooler = l.linear(Float32, l.Hidden, l.Hidden, l.family.head.pooler)
		e.classifier = l.linear(Float32, l.Hidden, len(labels), l.family.head.classifier)
		return l.err
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}

// Entail judges each pair. A pair too long for the model loses the end of its longer text.
func (e *Entailer) Entail(ctx context.Context, pairs []Pair) ([]Inference, error) {
	inferences := make([]Inference, len(pairs))
	encode := func(i int) tokenizer.Sequence { return e.encode(pairs[i]) }
	err := e.encoder.run(ctx, len(pairs), encode, func(b *batch) error {
		logits := e.classify(b)
		for i, s := range b.items {
			p, result := logits.Row(i), &inferences[s.index]
			if err := softmax(p); err != nil {
				return err
			}
			for label, share := range p {
				switch label {
				case e.entailment:
					result.Entailment = share
				case e.contradiction:
					result.Contradiction = share
				default:
					result.Neutral += share
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return inferences, nil
}

func (e *Entailer) encode(p Pair) tokenizer.Sequence {
	return e.encoder.tokenizer.EncodePair(p.Premise, p.Hypothesis, e.encoder.longest())
}

// classify returns a row of logits for each sequence, from its first token.
func (e *Entailer) classify(b *batch) *kernel.Matrix {
	b.update.Resize(len(b.items), e.encoder.Hidden)
	for i, s := range b.items {
		copy(b.update.Row(i), b.hidden.Row(s.row))
	}
	e.pooler.Apply(&b.attended, &b.update, &b.scratch)
	for i := range b.items {
		row := b.attended.Row(i)
		for j, v := range row {
			row[j] = float32(e.encoder.family.activation(float64(v)))
		}
	}
	e.classifier.Apply(&b.update, &b.attended, &b.scratch)
	return &b.update
}
