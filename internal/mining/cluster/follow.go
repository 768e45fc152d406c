package cluster

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// noteAction gives a turn the cluster of the task that it called a tool for, if there is one.
// Of several it is the first that changes something, or else the last.
func (t *Traffic) noteAction(u *turn) {
	u.cluster, u.acts = None, false
	for _, tool := range u.tools {
		task, ok := slices.BinarySearch(t.Tasks, tool)
		if ok && (!u.acts || !changesState(t.Tasks[u.cluster])) {
			u.cluster, u.acts = int32(task), true
		}
	}
}

func changesState(tool string) bool { return logs.ChangesState(casefile.ToolCall{Name: tool}) }

// profiles indexes the centres as turns are compared with them.
func (t *Traffic) profiles() *vectors.Index {
	damped := func(centre vectors.Vector) vectors.Vector { return newProfile(centre, 1).Vector }
	return vectors.NewIndex(parallel.Map(t.Centres, damped))
}

// follow gives each turn of the conversations its cluster, and marks those that open a task.
func (t *Traffic) follow(conversations [][]turn, profiles *vectors.Index) {
	turns := flatten(conversations)
	fits := make([][]float32, len(turns))
	profiles.Compare(vectorsOf(turns), func(i int, cosines []float32) { fits[i] = slices.Clone(cosines) })
	starts := make([]int, len(conversations)+1)
	for n, c := range conversations {
		starts[n+1] = starts[n] + len(c)
	}
	parallel.Ranges(len(conversations), func(from, to int) {
		for n := from; n < to; n++ {
			t.followOne(conversations[n], fits[starts[n]:starts[n+1]])
		}
	})
}

// followOne finds the sequence of clusters that suits a conversation best
// (Viterbi). A turn that calls a task's tool has that task. The others stay with
// the task before or after them, unless a change is worth its cost.
func (t *Traffic) followOne(turns []turn, fits [][]float32) {
	const certain = 10 // outweighs any cosine
	if len(turns) == 0 {
		return
	}
	totals := fits // each becomes, by cluster, the score of the best sequence that ends there
	resembles := make([]bool, len(turns))
	switches := make([]vectors.Match, len(turns)) // the best cluster to come from, and the score of doing so
	for i := range turns {
		u := &turns[i]
		t.noteAction(u)
		if u.acts {
			fits[i][u.cluster] += certain
		}
		resembles[i] = vectors.Highest(fits[i]).Similarity >= weakest(t.Space.Dense())
		if i == 0 {
			continue
		}
		switches[i] = vectors.Highest(totals[i-1])
		switches[i].Similarity -= t.Openings.switchCost(t.Openings.score(u.words))
		for c := range totals[i] {
			totals[i][c] += max(totals[i-1][c], switches[i].Similarity)
		}
	}
	cluster := vectors.Highest(totals[len(turns)-1]).Index
	for i := len(turns) - 1; i >= 0; i-- {
		turns[i].cluster, turns[i].opens = cluster, i == 0
		if i > 0 && len(t.Centres) > 0 && switches[i].Similarity > totals[i-1][cluster] {
			cluster, turns[i].opens = switches[i].Index, true
		}
	}
	for _, episode := range episodes(turns) {
		placed := slices.Contains(resembles[:len(episode)], true)
		resembles = resembles[len(episode):]
		for i := 0; i < len(episode) && !placed; i++ {
			episode[i].cluster = None
		}
	}
}
