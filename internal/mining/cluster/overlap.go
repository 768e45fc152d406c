package cluster

import (
	"slices"

	"goldset/internal/mining/catalog"
)

// An overlap says how much of a new cluster was an old intent, and the other way round.
type overlap struct {
	cluster, intent     int
	ofCluster, ofIntent float64
}

// strength is the Jaccard index of the two, doubled for a name that a person chose.
func (o overlap) strength(c *catalog.Catalog) float64 {
	jaccard := 1 / (1/o.ofCluster + 1/o.ofIntent - 1)
	if c.Intents[o.intent].Chosen {
		return 2 * jaccard
	}
	return jaccard
}

// overlaps relates the clusters to the catalog's intents: by the records that they have in
// common where those are known, and otherwise by keywords. A task goes by its tool's name.
func (t *Traffic) overlaps(c *catalog.Catalog, before *Traffic) []overlap {
	var all []overlap
	if before != nil && before.Corpus == t.Corpus {
		all = t.sharedRecords(before, before.bind(c))
	}
	related := make([]bool, len(c.Intents))
	for _, o := range all {
		related[o.intent] = true
	}
	for i, intent := range c.Intents {
		if !related[i] {
			all = append(all, t.sharedKeywords(i, intent)...)
		}
	}
	all = slices.DeleteFunc(all, func(o overlap) bool { return o.cluster < len(t.Tasks) && !c.Intents[o.intent].Chosen })
	numbers := c.Numbers()
	for task := range t.Tasks {
		name := t.Clusters[task].Name
		if i, ok := numbers[name]; ok && (c.Intents[i].Name == name || c.Intents[i].Chosen) {
			all = slices.DeleteFunc(all, func(o overlap) bool { return o.cluster == task })
			all = append(all, overlap{task, i, 1, 1})
		}
	}
	return all
}

func (t *Traffic) sharedRecords(before *Traffic, intentOf []int32) (all []overlap) {
	common, inCluster, inIntent := map[[2]int]float64{}, map[int]float64{}, map[int]float64{}
	var pairs [][2]int
	for record, request := range before.RequestOf[:min(len(before.RequestOf), len(t.RequestOf))] {
		now, then := t.Requests[t.RequestOf[record]].Cluster, before.Requests[request].Cluster
		if now == None || then == None || intentOf[then] == None {
			continue
		}
		pair := [2]int{int(now), int(intentOf[then])}
		if common[pair] == 0 {
			pairs = append(pairs, pair)
		}
		common[pair]++
		inCluster[pair[0]]++
		inIntent[pair[1]]++
	}
	for _, pair := range pairs {
		all = append(all, overlap{pair[0], pair[1], common[pair] / inCluster[pair[0]], common[pair] / inIntent[pair[1]]})
	}
	return all
}

func (t *Traffic) sharedKeywords(number int, intent catalog.Intent) (all []overlap) {
	const leastFound = 0.35
	for n, cluster := range t.Clusters {
		o := overlap{n, number, found(cluster.Keywords, intent.Keywords), found(intent.Keywords, cluster.Keywords)}
		if o.ofCluster > leastFound && o.ofIntent > 0 {
			all = append(all, o)
		}
	}
	return all
}

// found returns how much of a ranked list of keywords is among others, the first counting most.
func found(keywords, others []string) float64 {
	var sum, total float64
	for rank, keyword := range keywords {
		weight := 1 / float64(rank+1)
		total += weight
		if slices.Contains(others, keyword) {
			sum += weight
		}
	}
	return sum / max(total, 1)
}
