package cluster

import (
	"context"
	"errors"
	"math"
	"slices"

	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/corpus"
)

// ErrNoRecords means that there is no traffic to work on.
var ErrNoRecords = errors.New("no records have been ingested")

// Settings are the choices that the intents depend on.
type Settings struct {
	Granularity float64
	Method      Method
	Model       string // identifies the model, if one is used
}

// Traffic is all that is derived from a corpus: its distinct requests, the
// cluster of each, and what it takes to place more. It holds logged text, so it
// belongs in the cache. Its fields are exported to be stored.
type Traffic struct {
	Census
	Settings
	Corpus, Revision, Stamp string // see [corpus.Corpus.ID]

	Templates vectors.Templates
	Space     *vectors.Space
	Examples  []Example
	Centres   []vectors.Vector
	Clusters  []Intent // as the catalog last named them; those merged have one name
	Learnt    int      // how many requests there were when the clusters were found
	PoorFit   float32  // the cosine with its centre that poorShare of the requests fall below

	base base
}

const poorShare = 0.05

// Learn clusters a corpus. model is nil for word vectors.
func Learn(ctx context.Context, c *corpus.Corpus, settings Settings, model vectors.Model) (*Traffic, error) {
	t := &Traffic{Settings: settings, Corpus: c.ID(), Revision: c.Revision(), Stamp: c.Stamp(c.Len())}
	if err := t.count(ctx, c); err != nil {
		return nil, err
	}
	if t.Learnt = len(t.Requests); t.Learnt == 0 {
		return nil, ErrNoRecords
	}
	if err := t.draw(c); err != nil {
		return nil, err
	}
	gists := t.Gists()
	var ignored vectors.Qualifiers
	if model != nil { // word vectors gain nothing by it
		ignored = vectors.LearnQualifiers(gists)
	}
	space, vectors, err := vectors.NewSpace(ctx, gists, model, ignored)
	if err != nil {
		return nil, err
	}
	t.Space = space
	words := space.Words(gists, vectors)
	partition, err := settings.Method.divide(ctx, Points{vectors, words, space.Dense(), t.popular()}, settings.Granularity)
	if err != nil {
		return nil, err
	}
	t.Centres, _ = Centres(vectors, partition.Labels, partition.Count)
	texts, drawn := make([]Text, len(t.Examples)), make([]bool, len(t.Requests))
	for i := range t.Examples {
		e := &t.Examples[i]
		q := &t.Requests[e.Request]
		q.Cluster, drawn[e.Request] = partition.Labels[i], true
		e.note(words[i], partition.Parts[i], partition.Neighbours[i])
		texts[i] = Text{e.Gist, int(q.Variants)}
	}
	t.Clusters = Describe(texts, partition.Labels, partition.Count)
	if len(t.Examples) == len(t.Requests) {
		return t, nil
	}
	fits, err := t.place(ctx, c, 0, func(q int32) bool { return !drawn[q] })
	if err != nil {
		return nil, err
	}
	slices.Sort(fits)
	t.PoorFit = fits[int(poorShare*float64(len(fits)))]
	return t, nil
}

// popular marks the examples that alone make up a fiftieth of the traffic.
func (t *Traffic) popular() []bool {
	total, popular := t.Exchanges(), make([]bool, len(t.Examples))
	for i, e := range t.Examples {
		count := t.Requests[e.Request].Count
		popular[i] = count >= 2 && count >= total/50
	}
	return popular
}

// Exchanges returns how many exchanges the records stand for.
func (t *Traffic) Exchanges() int {
	total := 0
	for i := range t.Requests {
		total += t.Requests[i].Count
	}
	return total
}

// Current reports whether t still describes all of c.
func (t *Traffic) Current(c *corpus.Corpus) bool {
	return t.Revision == c.Revision() && t.Stamp == c.Stamp(c.Len())
}

// Extend puts the records that c has gained into the clusters there are. It
// returns false if the clusters should be learnt again, which is when that is
// cheap, when the log has grown by a tenth, or when the new requests fit badly.
// Then t is good only for its names.
func (t *Traffic) Extend(ctx context.Context, c *corpus.Corpus) (bool, error) {
	records, requests := len(t.RequestOf), int32(len(t.Requests))
	gained := c.Len() - records
	if t.Revision != c.Revision() || gained > 0 && t.Learnt < 2*sampleSize || gained > records/10 {
		return false, nil
	}
	if t.Stamp != c.Stamp(records) {
		t.base = base{}
		if err := t.recount(c); err != nil {
			return false, err
		}
	}
	t.Stamp = c.Stamp(c.Len())
	if err := t.count(ctx, c); err != nil || len(t.Requests)-t.Learnt > t.Learnt/10 {
		return false, err
	}
	fits, err := t.place(ctx, c, records, func(q int32) bool { return q >= requests })
	expected, poor := poorShare*float64(len(fits)), 0.0
	for _, fit := range fits {
		if fit < t.PoorFit {
			poor++
		}
	}
	return poor <= 1.5*expected+3*math.Sqrt(expected)+3, err
}

// place gives the wanted requests their nearest cluster, and returns how well each fits it.
func (t *Traffic) place(ctx context.Context, c *corpus.Corpus, from int, wanted func(int32) bool) ([]float32, error) {
	var fits []float32
	placer := NewPlacer(t.Centres, t.Space.Dense())
	err := t.inputs(c, from, wanted, func(requests []int32, inputs []string) error {
		vectors, err := t.Space.Vectors(ctx, t.Templates.Gists(inputs))
		for n, p := range placer.Place(vectors) {
			t.Requests[requests[n]].Cluster, fits = p.Cluster, append(fits, p.Fit)
		}
		return err
	})
	return fits, err
}
