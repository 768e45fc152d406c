package cluster

import (
	"cmp"
	"slices"

	"goldset/internal/mining/catalog"
)

// Name names newly learnt clusters and rewrites the catalog to list them. A
// cluster that continues an intent keeps its name. before is the traffic as last
// clustered, or nil: without it, continuity is judged by keywords.
func (t *Traffic) Name(c *catalog.Catalog, before *Traffic) {
	overlaps := t.overlaps(c, before)
	slices.SortStableFunc(overlaps, func(a, b overlap) int { return cmp.Compare(b.strength(c), a.strength(c)) })
	intentOf, continued := t.successors(c, overlaps)
	for n := range intentOf {
		if intentOf[n] == None {
			intentOf[n] = len(c.Intents)
			c.Intents = append(c.Intents, catalog.Intent{})
			continued = append(continued, true)
		}
	}
	retire(c, overlaps, intentOf, continued)
	keywords := make([][][]string, len(c.Intents))
	for n, i := range intentOf {
		keywords[i] = append(keywords[i], t.Clusters[n].Keywords)
		if c.Intents[i].Name == "" {
			release(c, t.Clusters[n].Name)
		}
	}
	unused := c.Namer()
	for n, i := range intentOf {
		intent := &c.Intents[i]
		intent.Keywords = catalog.Interleave(keywords[i]...)
		if intent.Name == "" {
			intent.Name = unused(t.Clusters[n])
		}
		t.Clusters[n] = catalog.Intent{Name: intent.Name}
	}
	c.Intents = slices.DeleteFunc(c.Intents, func(i catalog.Intent) bool { return i.Name == "" })
	c.Settings = t.Settings.Settings
}

// successors returns the intent that each cluster continues, or [None], and
// which intents are continued. Only one that a person merged goes on in several.
func (t *Traffic) successors(c *catalog.Catalog, strongestFirst []overlap) (intentOf []int, continued []bool) {
	const leastStrength = 0.15
	intentOf, continued = slices.Repeat([]int{None}, len(t.Clusters)), make([]bool, len(c.Intents))
	for _, o := range strongestFirst {
		first := !continued[o.intent] && o.strength(c) >= leastStrength
		if intentOf[o.cluster] == None && (first || c.Intents[o.intent].Merged && o.ofCluster > 0.5) {
			intentOf[o.cluster] = o.intent
			continued[o.intent] = true
		}
	}
	return intentOf, continued
}

// retire empties the intents that no cluster continues and no person decided on.
// One that went mostly into another leaves it its names.
func retire(c *catalog.Catalog, overlaps []overlap, intentOf []int, continued []bool) {
	ended := func(i int) bool { return !continued[i] && !c.Intents[i].Decided() && c.Intents[i].Name != "" }
	for _, o := range overlaps {
		if ended(o.intent) && o.ofIntent > 0.5 {
			c.Intents[intentOf[o.cluster]].Inherit(c.Intents[o.intent].Names()...)
			c.Intents[o.intent] = catalog.Intent{}
		}
	}
	for i := range c.Intents {
		if ended(i) {
			c.Intents[i] = catalog.Intent{}
		}
	}
}

// release takes back a former name that clustering alone gave away.
func release(c *catalog.Catalog, name string) {
	for i := range c.Intents {
		if holder := &c.Intents[i]; !holder.Chosen {
			holder.Formerly = slices.DeleteFunc(holder.Formerly, func(former string) bool { return former == name })
		}
	}
}
