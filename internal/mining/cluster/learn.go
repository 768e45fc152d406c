package cluster

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Learn clusters records. model is nil for word vectors.
func Learn(ctx context.Context, records Records, settings Settings, model vectors.Model) (*Traffic, error) {
	if records.Len() == 0 {
		return nil, ErrNoRecords
	}
	t := &Traffic{
		Settings: settings, Corpus: records.ID(), Revision: records.Revision(),
		Tools: map[string]ToolTally{}, Space: &vectors.Space{},
	}
	t.Space.SetModel(model)
	if err := t.index(ctx, records); err != nil {
		return nil, err
	}
	t.Learnt = len(t.Requests)
	s, err := t.draw(ctx, records)
	if err != nil {
		return nil, err
	}
	requests := flatten([][]turn{s.requests})
	t.Templates = vectors.LearnTemplates(inputsOf(requests))
	t.Canned = cannedReplies(flatten(s.conversations))
	if err := t.embed(ctx, slices.Concat(requests, flatten(s.conversations))); err != nil {
		return nil, err
	}
	partition, err := t.findClusters(ctx, s)
	if err != nil {
		return nil, err
	}
	neighbours := partition.Neighbours
	if len(s.alone) < len(requests) || len(s.conversations) > 0 { // those are of episodes, and not of the examples
		neighbours = vectors.Neighbours(vectorsOf(requests), max(keptNeighbours, int(math.Sqrt(float64(len(requests))))))
	}
	for i, u := range requests {
		t.Examples[i].describe(u, neighbours[i])
	}
	return t, t.placeAll(ctx, records, s)
}

func (e *Example) describe(u *turn, neighbours []vectors.Match) {
	e.Gist, e.Tools, e.Words = u.input, u.tools, u.words.Pack()
	if n := len(neighbours); n > 0 {
		e.Neighbours = vectors.PackMatches(neighbours[:min(n, keptNeighbours)])
		e.Density = neighbours[n-1].Similarity
	}
}

// findClusters fills in the tasks, the centres and the clusters. What is
// clustered is episodes, of which a request that stands alone is the shortest.
func (t *Traffic) findClusters(ctx context.Context, s *sample) (Partition, error) {
	all := slices.Concat(s.alone, s.conversations)
	t.findTasks(all)
	t.Openings.learn(s.conversations, len(t.Space.Lexicon.Terms))
	found := slices.Collect(episodes(all...))
	partition, err := t.divide(ctx, t.points(found))
	if err != nil {
		return partition, err
	}
	undecided := t.labelEpisodes(found, partition)
	t.findCentres(flatten(all))
	for i, nearest := range Place(vectorsOf(undecided), t.Centres[:len(t.Tasks)]) {
		undecided[i].cluster = nearest.Index
	}
	if len(undecided) > 0 {
		t.findCentres(flatten(all))
	}
	t.describeClusters(slices.Collect(episodes(all...)))
	return partition, nil
}

func (s Settings) divide(ctx context.Context, p Points) (Partition, error) {
	if s.Method == catalog.HDBSCAN && len(p.Vectors) > 0 {
		return divideByDensity(ctx, p.Vectors, s.Granularity)
	}
	return s.Tuning.Divide(p, s.Granularity), ctx.Err()
}

// points sums up each episode. One that is much of the traffic may be an intent by itself.
func (t *Traffic) points(episodes [][]turn) (p Points) {
	exchanges := t.Exchanges()
	var sum vectors.Sum
	total := func(episode []turn, of func(*turn) vectors.Vector) vectors.Vector {
		if len(episode) == 1 {
			return of(&episode[0])
		}
		for i := range episode {
			sum.Add(of(&episode[i]), 1)
		}
		direction, _ := sum.Take()
		return direction
	}
	for _, episode := range episodes {
		p.Vectors = append(p.Vectors, total(episode, func(u *turn) vectors.Vector { return u.vector }))
		if t.Space.Dense() {
			p.Words = append(p.Words, total(episode, func(u *turn) vectors.Vector { return u.words }))
		}
		popular := len(episode) >= max(2, exchanges/20)
		if q := t.firstOf(episode[0].record); q != nil && q.Role == Alone {
			popular = q.Count >= max(2, exchanges/50)
		}
		p.Popular = append(p.Popular, popular)
		p.Long = append(p.Long, len(episode) > 1 || episode[0].reply != "")
	}
	if !t.Space.Dense() {
		p.Words = p.Vectors
	}
	return p
}

// findCentres numbers the clusters, the tasks first, leaves out those with no turn, and finds their centres.
func (t *Traffic) findCentres(turns []*turn) {
	labels := identity(len(t.Tasks))
	for _, u := range turns {
		labels = append(labels, u.cluster)
	}
	count := renumber(labels)
	labels = labels[len(t.Tasks):]
	for i, u := range turns {
		u.cluster = labels[i]
	}
	t.Centres, _ = Centres(vectorsOf(turns), labels, count)
}

// describeClusters names a task after its tool, and any other cluster by how its episodes open.
func (t *Traffic) describeClusters(episodes [][]turn) {
	labels := parallel.Map(episodes, func(episode []turn) int32 { return episode[0].cluster })
	t.Clusters = Describe(openingsOf(episodes), labels, len(t.Centres))
	for task, tool := range t.Tasks {
		const longestName = 80
		name := strings.Join(logs.NameWords(vectors.Clip(tool, longestName)), "-")
		t.Clusters[task].Name = cmp.Or(name, t.Clusters[task].Name)
	}
}

// placeAll gives every request its cluster, and notes how well those outside the sample fit.
func (t *Traffic) placeAll(ctx context.Context, records Records, s *sample) error {
	t.follow(s.conversations)
	t.settle(flatten(slices.Concat(s.alone, s.conversations)))
	fits, err := t.place(ctx, records, 0, s.starts)
	if len(fits) > 0 {
		slices.Sort(fits)
		t.PoorFit = fits[int(poorShare*float64(len(fits)))]
	}
	return err
}
