package redact

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"goldset/internal/model/bert"
)

// Tagger finds named entities, as [bert.Tagger] does.
type Tagger interface {
	Tag(ctx context.Context, texts []string) ([][]bert.Entity, error)
}

type model struct {
	tagger Tagger
	id     string
	mu     sync.Mutex
	err    error
}

// With returns a redactor that also hides the names and places that a model
// finds. The id tells this model from any other.
func (r *Redactor) With(tagger Tagger, id string) *Redactor {
	with := *r
	with.model = &model{tagger: tagger, id: id}
	return &with
}

// Err returns the first failure of the model, if there is one. A text that the
// model could not read is hidden whole, so nothing leaks, but nothing redacted
// since the failure is fit to be stored.
func (r *Redactor) Err() error {
	if r.model == nil {
		return nil
	}
	r.model.mu.Lock()
	defer r.model.mu.Unlock()
	return r.model.err
}

// question is a piece that waits for the model, with what the rules found in it.
type question struct {
	scope *scope
	piece piece
	spans []span
}

// worthAsking reports whether a piece may hold a name: keys, ids and numbers do not.
func (p *piece) worthAsking() bool {
	text := p.folded.text
	if p.inJSON && !strings.Contains(text, " ") && (p.isKey || strings.ContainsAny(text, "_/0123456789")) {
		return false
	}
	return p.form.counts(Name) && count(text).letters() > 1
}

// ask has the model read all the pieces in one batch, and each distinct text once.
func (r *Redactor) ask(sc *scanner, questions []question) {
	if len(questions) == 0 {
		return
	}
	var texts []string
	index := map[string]int{}
	for i := range questions {
		text := questions[i].piece.folded.text
		if _, seen := index[text]; !seen {
			index[text] = len(texts)
			texts = append(texts, strings.ReplaceAll(text, string(rune(barrier)), "*"))
		}
	}
	entities, err := r.model.tagger.Tag(context.Background(), texts)
	if err != nil {
		r.model.mu.Lock()
		r.model.err = cmp.Or(r.model.err, fmt.Errorf("the ner model failed: %w", err))
		r.model.mu.Unlock()
	}
	for i := range questions {
		q := &questions[i]
		text := q.piece.folded.text
		*sc = scanner{reader: reader{sc.lexicon, text}, spans: q.spans}
		if err != nil {
			sc.add(Masked, 0, len(text))
		} else {
			for _, e := range entities[index[text]] {
				sc.entity(e)
			}
		}
		r.record(q.scope, &q.piece, sc.spans)
	}
	sc.spans = nil
}
