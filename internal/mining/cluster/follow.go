package cluster

import (
	"context"
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/vectors"
)

// A Label is where a turn of a conversation belongs.
type Label struct {
	Cluster int32
	// Asks is whether the turn is worded as a new request, though it may resemble no other cluster.
	Asks bool
}

// Label labels, by record, the turns of conversations that were not among those
// clustered. It leaves out pleasantries, and the records that stand alone.
func (t *Traffic) Label(ctx context.Context, batch []Conversation) (map[int]Label, error) {
	conversations := parallel.Map(slices.DeleteFunc(slices.Clone(batch), Conversation.standsAlone), Conversation.turns)
	turns, labels := flatten(conversations), map[int]Label{}
	if len(turns) == 0 {
		return labels, nil
	}
	if err := t.embed(ctx, turns); err != nil {
		return nil, err
	}
	t.follow(conversations)
	for _, u := range turns {
		labels[u.record] = Label{u.cluster, u.asks}
	}
	return labels, nil
}

// follow gives each turn of the conversations its cluster, and marks those that open a task.
func (t *Traffic) follow(conversations [][]turn) {
	if t.centreIndex == nil {
		t.centreIndex = vectors.NewIndex(t.Centres)
	}
	turns := flatten(conversations)
	fits := make([][]float32, len(turns))
	t.centreIndex.Compare(vectorsOf(turns), func(i int, cosines []float32) { fits[i] = slices.Clone(cosines) })
	starts := make([]int, len(conversations)+1)
	for n, c := range conversations {
		starts[n+1] = starts[n] + len(c)
	}
	parallel.Each(len(conversations), func(n int) {
		if len(conversations[n]) > 0 {
			t.followOne(conversations[n], fits[starts[n]:starts[n+1]])
		}
	})
}

// followOne finds the sequence of clusters that suits a conversation best
// (Viterbi). A turn that calls a task's tool has that task. The others stay with
// the task before or after them, unless a change is worth its cost.
//
// totals has each turn's cosines with the centres. They become, by cluster, the
// score of the best sequence that ends there.
func (t *Traffic) followOne(turns []turn, totals [][]float32) {
	const certain = 10                            // outweighs any cosine
	switches := make([]vectors.Match, len(turns)) // the best cluster to come from, and the score of doing so
	for i := range turns {
		u := &turns[i]
		u.nearest = vectors.Highest(totals[i])
		t.noteAction(u)
		if u.acts {
			totals[i][u.cluster] += certain
		}
		if i == 0 {
			u.asks = true
			continue
		}
		score := t.Openings.score(u.words)
		u.asks = t.Openings.likely(score)
		switches[i] = vectors.Highest(totals[i-1])
		switches[i].Similarity -= t.Openings.switchCost(score)
		for c := range totals[i] {
			totals[i][c] += max(totals[i-1][c], switches[i].Similarity)
		}
	}
	cluster := vectors.Highest(totals[len(turns)-1]).Index
	for i := len(turns) - 1; i >= 0; i-- {
		switched := i > 0 && len(t.Centres) > 0 && switches[i].Similarity > totals[i-1][cluster]
		turns[i].cluster = cluster
		turns[i].opens = i == 0 || switched
		if switched {
			cluster = switches[i].Index
		}
	}
	dropStrangers(turns)
}

// dropStrangers takes the cluster from each episode in which no turn acts or resembles a centre.
func dropStrangers(turns []turn) {
	known := func(u turn) bool { return u.acts || resembles(u.vector, u.nearest) }
	for episode := range episodes(turns) {
		if slices.ContainsFunc(episode, known) {
			continue
		}
		for i := range episode {
			episode[i].cluster = None
		}
	}
}
