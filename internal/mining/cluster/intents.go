package cluster

import (
	"slices"

	"goldset/internal/mining/catalog"
)

// Intents is the records, their traffic and the catalog, bound together.
type Intents struct {
	*Traffic
	Records Records
	Catalog *catalog.Catalog

	intentOf []int32 // by cluster
}

// NewIntents binds traffic to the catalog's names. t is nil if nothing was clustered here.
func NewIntents(t *Traffic, records Records, c *catalog.Catalog) *Intents {
	if t == nil {
		return &Intents{Records: records, Catalog: c}
	}
	return &Intents{t, records, c, t.bind(c)}
}

// Complete reports whether the catalog has an intent for every cluster.
func (in *Intents) Complete() bool { return !slices.Contains(in.intentOf, None) }

// Number returns the index in the catalog of a cluster's intent. Either may be [None].
func (in *Intents) Number(cluster int32) int32 {
	if cluster == None {
		return None
	}
	return in.intentOf[cluster]
}

// NameOf returns the name of a cluster's intent, or "".
func (in *Intents) NameOf(cluster int32) string {
	if i := in.Number(cluster); i != None {
		return in.Catalog.Intents[i].Name
	}
	return ""
}

// OfRecord returns the name of a record's intent, or "" if it has none or came after the clustering.
func (in *Intents) OfRecord(record int) string {
	if in.Traffic == nil || record >= len(in.RequestOf) {
		return ""
	}
	return in.NameOf(in.Requests[in.RequestOf[record]].Cluster)
}

// bind returns, for each cluster, the index of its intent in the catalog, or [None] if the catalog has lost it.
func (t *Traffic) bind(c *catalog.Catalog) []int32 {
	numbers, intents := c.Numbers(), slices.Repeat([]int32{None}, len(t.Clusters))
	for n, cluster := range t.Clusters {
		if i, ok := numbers[cluster.Name]; ok {
			intents[n] = int32(i)
		}
	}
	return intents
}

// Measure sets each intent's share of the traffic, and the tools that were called.
func (t *Traffic) Measure(c *catalog.Catalog) {
	intents := t.bind(c)
	counts := make([]int, len(c.Intents))
	for i := range t.Requests {
		if q := &t.Requests[i]; q.Cluster != None && intents[q.Cluster] != None {
			counts[intents[q.Cluster]] += q.Count
		}
	}
	c.Corpus = t.Corpus
	c.Records = t.Exchanges()
	c.Tools = map[string]int{}
	for i, count := range counts {
		c.Intents[i].Share = float64(count) / float64(max(c.Records, 1))
	}
	for name, tally := range t.Tools {
		c.Tools[name] = tally.Count
	}
}
