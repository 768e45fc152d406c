package redact

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"goldset/internal/model/bert"
)

// Tagger finds named entities, as [bert.Tagger] does.
type Tagger interface {
	Tag(ctx context.Context, texts []string) ([][]bert.Entity, error)
}

type model struct {
	tagger  Tagger
	id      string
	failure atomic.Pointer[error] // the first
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
	if r.model == nil || r.model.failure.Load() == nil {
		return nil
	}
	return *r.model.failure.Load()
}

// worthAsking reports whether a piece may hold a name: keys, ids and numbers do not.
func (p *piece) worthAsking() bool {
	oneWord := p.place != notJSON && !strings.Contains(p.text, " ")
	if oneWord && (p.place == jsonKey || strings.ContainsAny(p.text, "_/0123456789")) {
		return false
	}
	return p.form.counts(Name) && count(p.text).letters() > 1
}

// askModel has the model, if there is one, read the scopes in one batch, and each distinct text once.
func (f *finder) askModel(scopes []*scope) {
	if f.model == nil {
		return
	}
	var texts, asked []string
	seen := map[string]bool{}
	for _, s := range scopes {
		for _, p := range f.cut(s, s.changed) {
			if p.worthAsking() && !seen[p.text] && f.needsReading(s, &p) {
				seen[p.text] = true
				texts = append(texts, p.text)
				asked = append(asked, strings.ReplaceAll(p.text, string(rune(barrier)), "*"))
			}
		}
	}
	f.entities = map[string][]bert.Entity{}
	if len(texts) == 0 {
		return
	}
	entities, err := f.model.tagger.Tag(context.Background(), asked)
	if err != nil {
		f.model.failure.CompareAndSwap(nil, new(fmt.Errorf("the ner model failed: %w", err)))
		return
	}
	for i, text := range texts {
		f.entities[text] = entities[i]
	}
}

// findEntities appends what the model has found in a piece, or all of the piece if the model failed.
func (f *finder) findEntities(p *piece, spans []span) []span {
	if f.model == nil || !p.worthAsking() {
		return spans
	}
	s := scanner{reader: reader{f.lexicon, p.text}, spans: spans}
	entities, answered := f.entities[p.text]
	if !answered {
		s.add(Masked, 0, len(p.text))
	}
	for _, e := range entities {
		s.entity(e)
	}
	return s.spans
}
