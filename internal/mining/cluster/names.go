package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Bind returns, for each cluster, the index of its intent in the catalog, or
// [None] if the catalog has lost it. An intent whose name was edited by hand is
// known by its keywords, and is noted as renamed.
func (t *Traffic) Bind(c *Catalog) []int32 {
	numbers, intents := c.Numbers(), make([]int32, len(t.Clusters))
	named := map[string]bool{}
	for _, cluster := range t.Clusters {
		named[cluster.Name] = true
	}
	for n, cluster := range t.Clusters {
		i, ok := numbers[cluster.Name]
		if !ok {
			i = slices.IndexFunc(c.Intents, func(i Intent) bool {
				return !named[i.Name] && len(i.Keywords) > 0 && slices.Equal(i.Keywords, cluster.Keywords)
			})
		}
		if intents[n] = int32(i); !ok && i != None {
			c.Intents[i].Formerly, c.Intents[i].Chosen = append(c.Intents[i].Formerly, cluster.Name), true
			c.Intents[i].tidy()
		}
	}
	return intents
}

// A kinship says how much of a new cluster was an old intent, and the other way round.
type kinship struct {
	cluster, intent     int
	ofCluster, ofIntent float64
}

// Name names newly learnt clusters and rewrites the catalog to list them. A
// cluster that continues an intent keeps its name. before is the traffic as last
// clustered, or nil: without it, continuity is judged by keywords.
func (t *Traffic) Name(c *Catalog, before *Traffic) {
	kin := t.kin(c, before)
	slices.SortStableFunc(kin, func(a, b kinship) int { return cmp.Compare(b.strength(c), a.strength(c)) })
	intentOf, heirs := slices.Repeat([]int{None}, len(t.Clusters)), make([][]int, len(c.Intents))
	for _, k := range kin {
		first := len(heirs[k.intent]) == 0 && k.strength(c) >= 0.15
		if intentOf[k.cluster] == None && (first || c.Intents[k.intent].Merged && k.ofCluster > 0.5) {
			intentOf[k.cluster], heirs[k.intent] = k.intent, append(heirs[k.intent], k.cluster)
		}
	}
	for n, cluster := range t.Clusters {
		if intentOf[n] == None {
			intentOf[n], heirs = len(c.Intents), append(heirs, []int{n})
			c.Intents = append(c.Intents, Intent{Keywords: cluster.Keywords})
		}
	}
	for _, k := range kin { // an intent that went into another leaves it its names
		if gone := &c.Intents[k.intent]; len(heirs[k.intent]) == 0 && gone.Name != "" && k.ofIntent > 0.5 && !gone.kept() {
			heir := &c.Intents[intentOf[k.cluster]]
			heir.Formerly, gone.Name = append(append(heir.Formerly, gone.Name), gone.Formerly...), ""
		}
	}
	var kept []Intent
	for i, intent := range c.Intents {
		if len(heirs[i]) == 0 && !intent.kept() {
			c.Intents[i].Name, c.Intents[i].Formerly = "", nil
		}
	}
	for i := range c.Intents {
		intent := &c.Intents[i]
		if len(heirs[i]) > 0 {
			var keywords [][]string
			for _, n := range heirs[i] {
				keywords = append(keywords, t.Clusters[n].Keywords)
			}
			if intent.Keywords = interleave(keywords); intent.Name == "" {
				intent.Name = c.claim(t.Clusters[heirs[i][0]])
			}
		}
	}
	for n := range t.Clusters {
		t.Clusters[n] = Intent{Name: c.Intents[intentOf[n]].Name, Keywords: c.Intents[intentOf[n]].Keywords}
	}
	for _, intent := range c.Intents {
		if intent.tidy(); intent.Name != "" {
			kept = append(kept, intent)
		}
	}
	c.Intents, c.Granularity, c.Method = kept, t.Granularity, t.Method
}

// strength is the Jaccard index of the two, doubled for a name that a person chose.
func (k kinship) strength(c *Catalog) float64 {
	jaccard := 1 / (1/k.ofCluster + 1/k.ofIntent - 1)
	if c.Intents[k.intent].Chosen {
		return 2 * jaccard
	}
	return jaccard
}

// claim returns a name for a new cluster that no intent has. It takes back a
// former name that clustering alone gave away.
func (c *Catalog) claim(cluster Intent) string {
	numbers := c.Numbers()
	names := []string{cmp.Or(cluster.Name, "unnamed")}
	for _, keyword := range cluster.Keywords {
		if !strings.Contains(cluster.Name, keyword) {
			names = append(names, cluster.Name+"-"+keyword)
		}
	}
	for n := 0; ; n++ {
		name := fmt.Sprintf("%s-%d", names[0], n-len(names)+2)
		if n < len(names) {
			name = names[n]
		}
		i, taken := numbers[name]
		if !taken {
			return name
		}
		if holder := &c.Intents[i]; holder.Name != name && !holder.Chosen {
			holder.Formerly = slices.DeleteFunc(holder.Formerly, func(former string) bool { return former == name })
			return name
		}
	}
}

// Measure sets each intent's share of the traffic.
func (t *Traffic) Measure(c *Catalog) {
	intents := t.Bind(c)
	counts := make([]int, len(c.Intents))
	for i := range t.Requests {
		if q := &t.Requests[i]; q.Cluster != None && intents[q.Cluster] != None {
			counts[intents[q.Cluster]] += q.Count
		}
	}
	c.Records = t.Exchanges()
	for i, count := range counts {
		c.Intents[i].Share = float64(count) / float64(c.Records)
	}
}

// kept reports whether the intent holds a person's work, and so stays listed when it has no traffic.
func (i *Intent) kept() bool { return i.Chosen || i.Description != "" || i.comment != "" }

// Namer returns a function that gives new intents names that differ from each other's and from the catalog's.
func (c *Catalog) Namer() func(Intent) string {
	taken := &Catalog{}
	for name := range c.Numbers() {
		taken.Intents = append(taken.Intents, Intent{Name: name})
	}
	return func(intent Intent) string {
		name := taken.claim(intent)
		taken.Intents = append(taken.Intents, Intent{Name: name})
		return name
	}
}
