// Package coverage says what a set is missing: intents that have no golden
// case, and new traffic that resembles no known intent.
package coverage

import (
	"context"
	"slices"
	"strings"

	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// A Case is what coverage needs of a case or a scenario.
type Case struct {
	ID     string
	Text   string
	Intent string // as its file says
	Golden bool
	Tools  []string // that it exercises
}

// A Reference is the texts that stand for the known intents: a sample of the
// opening requests where the cache has one, and otherwise the committed keywords.
type Reference struct {
	Catalog *catalog.Catalog
	model   vectors.Model

	texts     []string
	intents   []int32   // of each text, in the catalog, or [cluster.None]
	shares    []float64 // of the traffic, that each text stands for
	support   []float32 // see [support]; nil until it is measured among these texts
	templates vectors.Templates
	traffic   *cluster.Intents
	follows   bool // the traffic was clustered with this model, so it can label new conversations
}

// NewReference describes the intents by their traffic if in has it, and by
// their keywords if not. model is nil for word vectors.
func NewReference(in *cluster.Intents, model vectors.Model, modelID string) *Reference {
	r := &Reference{Catalog: in.Catalog, model: model}
	if in.Traffic == nil {
		for i, intent := range in.Catalog.Intents {
			r.describe(int32(i), intent)
		}
		return r
	}
	r.traffic, r.templates = in, in.Templates
	r.follows = in.Model == modelID
	r.addExamples()
	if r.follows && len(r.texts) == len(in.Examples) {
		for _, e := range in.Examples {
			r.support = append(r.support, support(e.Neighbours.Matches()))
		}
	}
	return r
}

// addExamples adds those that open a task. The examples of an intent divide its share by how often they came.
func (r *Reference) addExamples() {
	in := r.traffic
	shareOf, drawn := map[int32]float64{cluster.None: 1}, map[int32]float64{}
	for i, intent := range in.Catalog.Intents {
		shareOf[int32(i)] = intent.Share
		shareOf[cluster.None] = max(0, shareOf[cluster.None]-intent.Share)
	}
	for _, e := range in.Examples {
		if q := &in.Requests[e.Request]; q.Role.Opens() {
			r.add(e.Gist, in.Number(q.Cluster), float64(q.Count))
			drawn[in.Number(q.Cluster)] += float64(q.Count)
		}
	}
	for i, intent := range r.intents {
		r.shares[i] *= shareOf[intent] / drawn[intent]
	}
}

// describe adds ever longer lists of an intent's keywords, so that the first count most.
func (r *Reference) describe(number int32, intent catalog.Intent) {
	var texts []string
	words := intent.Keywords
	if len(words) == 0 && !strings.HasPrefix(intent.Name, catalog.Unnamed) {
		words = logs.NameWords(intent.Name)
	}
	for _, n := range slices.Compact([]int{min(2, len(words)), min(4, len(words)), len(words)}) {
		if n > 0 {
			texts = append(texts, strings.Join(words[:n], " "))
		}
	}
	if intent.Description != "" {
		texts = append(texts, intent.Description)
	}
	for _, text := range texts {
		r.add(text, number, intent.Share/float64(len(texts)))
	}
}

func (r *Reference) add(text string, intent int32, share float64) {
	r.texts = append(r.texts, text)
	r.intents = append(r.intents, intent)
	r.shares = append(r.shares, share)
}

// Sampled reports whether the reference is real traffic.
func (r *Reference) Sampled() bool { return r.traffic != nil }

// Empty reports whether no intent is known.
func (r *Reference) Empty() bool { return len(r.Catalog.Intents) == 0 && !r.Sampled() }

// gists returns the cases' texts without their templates.
func (r *Reference) gists(cases []Case) []string {
	texts := make([]string, len(cases))
	for i, c := range cases {
		texts[i] = c.Text
	}
	if r.Sampled() {
		return r.templates.Gists(texts)
	}
	return vectors.LearnTemplates(texts).Gists(texts)
}

// named returns the intent that each case's file names, or [cluster.None].
func (r *Reference) named(cases []Case) []int32 {
	numbers, intents := r.Catalog.Numbers(), make([]int32, len(cases))
	for i, c := range cases {
		intents[i] = cluster.None
		if n, ok := numbers[c.Intent]; ok {
			intents[i] = int32(n)
		}
	}
	return intents
}

// intentsOf returns the intent of each case: the one that its file names, or
// else the one that its text is closest to.
func (r *Reference) intentsOf(ctx context.Context, cases []Case) ([]int32, error) {
	intents := r.named(cases)
	if !slices.Contains(intents, cluster.None) {
		return intents, nil
	}
	_, points, err := vectors.NewSpace(ctx, slices.Concat(r.texts, r.gists(cases)), r.model)
	if err != nil {
		return nil, err
	}
	centres, _ := cluster.Centres(points, slices.Concat(r.intents, intents), len(r.Catalog.Intents))
	least := r.likeness().member
	for i, p := range cluster.Place(points[len(r.texts):], centres) {
		if intents[i] == cluster.None && p.Similarity >= least {
			intents[i] = p.Index
		}
	}
	return intents, nil
}

// A likeness holds the cosines at which texts are taken to be about the same
// thing. A model's run higher than those of word vectors.
type likeness struct {
	member   float32 // a text and the centre of its intent, at least
	evident  float32 // the best of the texts that an entry of a taxonomy has, at least
	topic    float32 // a group of texts and the keywords of their intent, at least
	repeat   float32 // a text and a known one that it only repeats, at least
	stranger float32 // a text that is novel even alone, and the nearest known one, at most
}

func (r *Reference) likeness() likeness {
	if r.model != nil {
		return likeness{member: 0.42, evident: 0.55, topic: 0.41, repeat: 0.9, stranger: 0.2}
	}
	return likeness{member: 0.17, evident: 0.4, topic: 0.12, repeat: 0.8, stranger: 0.09}
}
