package cluster

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Learn clusters records. model is nil for word vectors.
func Learn(ctx context.Context, records Records, settings Settings, model vectors.Model) (*Traffic, error) {
	if records.Len() == 0 {
		return nil, ErrNoRecords
	}
	t := &Traffic{Settings: settings, Corpus: records.ID(), Revision: records.Revision()}
	t.Stamp, t.Tools = records.Stamp(records.Len()), map[string]ToolTally{}
	if err := t.index(ctx, records); err != nil {
		return nil, err
	}
	t.Learnt = len(t.Requests)
	s, err := t.draw(ctx, records)
	if err != nil {
		return nil, err
	}
	gists, turns := t.Gists(), flatten(s.conversations)
	texts := t.texts(turns)
	space, points, err := vectors.NewSpace(ctx, slices.Concat(gists, texts), model)
	if err != nil {
		return nil, err
	}
	t.Space = space
	t.setVectors(turns, texts, points[len(gists):])
	points = points[:len(gists)]
	words := space.Words(gists, points)
	s.setAloneVectors(t, points, words)
	partition, err := t.findClusters(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := t.placeTheRest(ctx, records, s); err != nil {
		return nil, err
	}
	neighbours := partition.Neighbours
	if len(s.alone) < len(points) || len(s.conversations) > 0 { // those are of episodes, and not of the examples
		neighbours = vectors.Neighbours(points, max(KeptNeighbours, int(math.Sqrt(float64(len(points))))))
	}
	for i := range t.Examples {
		t.Examples[i].note(words[i], neighbours[i])
	}
	return t, nil
}

func (s *sample) setAloneVectors(t *Traffic, points, words []vectors.Vector) {
	next := 0
	for i, e := range t.Examples {
		if t.Requests[e.Request].Role == Alone {
			s.alone[next].vector, s.alone[next].words = points[i], words[i]
			next++
		}
	}
}

// findClusters fills in the tasks, the centres and the clusters. What is
// clustered is episodes, of which a request that stands alone is the shortest.
func (t *Traffic) findClusters(ctx context.Context, s *sample) (Partition, error) {
	alone := slices.Collect(slices.Chunk(s.alone, 1))
	all := slices.Concat(alone, s.conversations)
	t.findTasks(all)
	t.findOpenings(s.conversations)
	found := episodesOf(all)
	partition, err := t.divide(ctx, t.points(found))
	if err != nil {
		return partition, err
	}
	undecided := t.labelEpisodes(found, partition)
	turns := flatten(all)
	t.findCentres(turns)
	placer := NewPlacer(t.Centres[:len(t.Tasks)], t.Space.Dense())
	for i, p := range placer.Place(vectorsOf(undecided)) {
		undecided[i].cluster = p.Cluster
	}
	t.follow(s.conversations, t.profiles())
	t.findCentres(turns)
	t.describeClusters(episodesOf(all))
	return partition, nil
}

func episodesOf(conversations [][]turn) (all [][]turn) {
	for _, turns := range conversations {
		all = append(all, episodes(turns)...)
	}
	return all
}

func vectorsOf(turns []*turn) []vectors.Vector {
	return parallel.Map(turns, func(u *turn) vectors.Vector { return u.vector })
}

// findOpenings learns what a new request looks like: from first turns, and then from the later ones that seem so.
func (t *Traffic) findOpenings(conversations [][]turn) {
	for _, turns := range conversations {
		if len(turns) > 0 {
			turns[0].opens = true
		}
	}
	turns, terms := flatten(conversations), len(t.Space.Lexicon.Terms)
	scores := t.Openings.fit(turns, terms)
	t.Openings.measureGap(turns, scores)
	for _, c := range conversations {
		t.Openings.cut(c, scores[:len(c)])
		scores = scores[len(c):]
	}
	t.Openings.fit(turns, terms)
}

// points sums up each episode. One that is much of the traffic may be an intent by itself.
func (t *Traffic) points(episodes [][]turn) Points {
	p := Points{Dense: t.Space.Dense()}
	exchanges, long := t.Exchanges(), 0
	var sum, words vectors.Sum
	for _, episode := range episodes {
		vector, wording := episode[0].vector, episode[0].words
		if len(episode) > 1 {
			for i := range episode {
				sum.Add(episode[i].vector, 1)
				words.Add(episode[i].words, 1)
			}
			vector, _ = sum.Take()
			wording, _ = words.Take()
			long++
		}
		if !p.Dense {
			wording = vector
		}
		popular := len(episode) >= max(2, exchanges/20)
		if q := t.firstOf(episode[0].record); q != nil && q.Role == Alone {
			popular = q.Count >= max(2, exchanges/50)
		}
		p.Vectors, p.Words, p.Popular = append(p.Vectors, vector), append(p.Words, wording), append(p.Popular, popular)
	}
	p.Long = 2*long > len(episodes)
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

// placeTheRest gives every request its cluster, and notes how well those outside the sample fit.
func (t *Traffic) placeTheRest(ctx context.Context, records Records, s *sample) error {
	settled := make([]bool, len(t.Requests))
	for _, u := range s.alone {
		t.firstOf(u.record).Cluster, settled[t.RequestOf[u.record]] = u.cluster, true
	}
	if len(s.alone) == len(t.Requests) {
		return nil
	}
	fits, err := t.place(ctx, records, 0, func(request int32) bool { return !settled[request] })
	if len(fits) > 0 {
		slices.Sort(fits)
		t.PoorFit = fits[int(poorShare*float64(len(fits)))]
	}
	return err
}
