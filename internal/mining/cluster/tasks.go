package cluster

import (
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/dialogue"
	"goldset/internal/traffic/logs"
)

// findTasks decides which tools stand for tasks, and marks the turns that call them.
func (t *Traffic) findTasks(conversations [][]turn) {
	var use dialogue.ToolUse
	for _, turns := range conversations {
		tools := make([][]string, len(turns))
		for i := range turns {
			tools[i] = turns[i].tools
		}
		use.Add(tools)
	}
	t.Tasks = use.Tasks()
	for _, u := range flatten(conversations) {
		t.noteAction(u)
	}
}

// noteAction gives a turn the cluster of the task that it called a tool for, if there is one.
// Of several it is the first that changes something, or else the last.
func (t *Traffic) noteAction(u *turn) {
	u.cluster, u.acts = None, false
	for _, tool := range u.tools {
		task, ok := slices.BinarySearch(t.Tasks, tool)
		if ok && (!u.acts || !logs.ChangesState(t.Tasks[u.cluster])) {
			u.cluster, u.acts = int32(task), true
		}
	}
}

// labelEpisodes gives the turns of each episode its task, if it called a tool for
// one, and otherwise its cluster by text. The turns of those that asked for a
// task in vain get no cluster, and are returned.
func (t *Traffic) labelEpisodes(episodes [][]turn, partition Partition) (undecided []*turn) {
	tasks := slices.Repeat([]int32{None}, len(episodes))
	for e, episode := range episodes {
		if i := slices.IndexFunc(episode, func(u turn) bool { return u.acts }); i >= 0 {
			tasks[e] = episode[i].cluster
		}
	}
	asksForTask := t.askForTasks(episodes, tasks, partition)
	for e, episode := range episodes {
		for i := range episode {
			u := &episode[i]
			switch c := partition.Labels[e]; {
			case tasks[e] != None || c == None:
				u.cluster = tasks[e]
			case asksForTask[c]:
				u.cluster = None
				undecided = append(undecided, u)
			default:
				u.cluster = int32(len(t.Tasks)) + c
			}
		}
	}
	return undecided
}

// askForTasks marks the clusters whose users want what a tool does, though it was not always
// called: those in which a third of the episodes have a task, and those that ask for one by name.
func (t *Traffic) askForTasks(episodes [][]turn, tasks []int32, partition Partition) []bool {
	marks := make([]bool, partition.Count)
	if len(t.Tasks) == 0 {
		return marks
	}
	words, names := parallel.Map(openingsOf(episodes), KeywordsIn), parallel.Map(t.Tasks, logs.NameWords)
	for c, members := range Members(partition.Labels, partition.Count) {
		acted, shares := 0, map[string]float64{}
		for _, e := range members {
			if tasks[e] != None {
				acted++
			}
			for _, word := range words[e] {
				shares[word] += 1 / float64(len(members))
			}
		}
		named := slices.ContainsFunc(names, func(name []string) bool { return asksByName(name, shares) })
		marks[c] = 3*acted >= len(members) || named
	}
	return marks
}

// asksByName reports whether most openings have a tool's verb, and some another word of its name: "cancel
// my reservation" and "cancel my flight" ask for cancel_reservation. shares has how many openings hold each word.
func asksByName(name []string, shares map[string]float64) bool {
	var verb, object float64
	for _, word := range name {
		if shares[word] > verb && logs.ChangesState(word) {
			verb, object = shares[word], max(object, verb)
		} else {
			object = max(object, shares[word])
		}
	}
	return verb > 0.5 && object >= 0.2
}

func openingsOf(episodes [][]turn) []string {
	return parallel.Map(episodes, func(episode []turn) string { return episode[0].input })
}
