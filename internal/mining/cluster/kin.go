package cluster

import "slices"

// kin relates the clusters to the catalog's intents: by the records that they
// have in common where those are known, and otherwise by keywords.
func (t *Traffic) kin(c *Catalog, before *Traffic) []kinship {
	var kin []kinship
	related := make([]bool, len(c.Intents))
	if before != nil {
		intents := before.Bind(c) // also notes names edited by hand
		if before.Corpus == t.Corpus {
			kin = t.kinByRecords(before, intents, len(c.Intents))
		}
	}
	for _, k := range kin {
		related[k.intent] = true
	}
	for i, intent := range c.Intents {
		for n := 0; n < len(t.Clusters) && !related[i]; n++ {
			own := t.Clusters[n].Keywords
			if k := (kinship{n, i, found(own, intent.Keywords), found(intent.Keywords, own)}); k.ofCluster > 0.35 && k.ofIntent > 0 {
				kin = append(kin, k)
			}
		}
	}
	return kin
}

func (t *Traffic) kinByRecords(before *Traffic, intentOf []int32, intents int) []kinship {
	common := make([]float64, len(t.Clusters)*intents)
	inCluster, inIntent := make([]float64, len(t.Clusters)), make([]float64, intents)
	for record, request := range before.RequestOf[:min(len(before.RequestOf), len(t.RequestOf))] {
		now, then := t.Requests[t.RequestOf[record]].Cluster, before.Requests[request].Cluster
		if now != None && then != None && intentOf[then] != None {
			common[int(now)*intents+int(intentOf[then])]++
			inCluster[now]++
			inIntent[intentOf[then]]++
		}
	}
	var kin []kinship
	for at, count := range common {
		if n, i := at/intents, at%intents; count > 0 {
			kin = append(kin, kinship{n, i, count / inCluster[n], count / inIntent[i]})
		}
	}
	return kin
}

// found returns how much of a ranked list of keywords is among others, the first counting most.
func found(keywords, others []string) float64 {
	var sum, total float64
	for rank, keyword := range keywords {
		weight := 1 / float64(rank+1)
		if total += weight; slices.Contains(others, keyword) {
			sum += weight
		}
	}
	return sum / max(total, 1)
}
