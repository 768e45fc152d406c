package coverage

import (
	"context"
	"slices"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/report"
)

// Against measures cases against a taxonomy. A case or an observed intent that
// has an entry's name belongs to it. The rest are matched by their text.
func (r *Reference) Against(ctx context.Context, entries []Entry, cases []Case) (*report.Coverage, error) {
	entryOf, err := r.match(ctx, entries, cases)
	if err != nil {
		return nil, err
	}
	byName, rows := map[string]int32{}, make([]report.IntentCoverage, len(entries))
	for i, entry := range entries {
		byName[nameKey(entry.Name)] = int32(i)
		rows[i].Name = entry.Name
	}
	// A name that clustering made up is no statement of what its intent holds.
	chosen := func(intent int32) (int32, bool) {
		if intent == cluster.None || !r.Catalog.Intents[intent].Chosen {
			return 0, false
		}
		entry, ok := byName[nameKey(r.Catalog.Intents[intent].Name)]
		return entry, ok
	}
	listed := make([]float64, len(r.Catalog.Intents))
	for i, intent := range r.intents {
		if entry, ok := chosen(intent); ok {
			entryOf[i] = entry
		}
		if entryOf[i] == cluster.None {
			continue
		}
		rows[entryOf[i]].Share += r.shares[i]
		if intent != cluster.None {
			listed[intent] += r.shares[i]
		}
	}
	entryOf = entryOf[len(r.texts):]
	for i, intent := range r.named(cases) {
		if entry, ok := byName[nameKey(cases[i].Intent)]; ok {
			entryOf[i] = entry
		} else if entry, ok := chosen(intent); ok {
			entryOf[i] = entry
		}
	}
	c := r.newReport(report.BasisTaxonomy, rows, cases, entryOf)
	c.NoTraffic, c.Unlisted = []string{}, []string{}
	for _, row := range c.Intents {
		if row.Share == 0 {
			c.NoTraffic = append(c.NoTraffic, row.Name)
		}
	}
	for i, intent := range r.Catalog.Intents {
		if listed[i] < intent.Share/3 {
			c.Unlisted = append(c.Unlisted, intent.Name)
		}
	}
	return c, nil
}

// match returns the entry, or [cluster.None], of each text of the reference and then of each case.
//
// An entry is a few words, and traffic uses many more. So the texts that an
// entry evidently describes are added to it before the others are matched. An
// entry with no such text gets none.
func (r *Reference) match(ctx context.Context, entries []Entry, cases []Case) ([]int32, error) {
	var described []string
	var owners []int32
	for i, entry := range entries {
		for _, text := range entry.texts() {
			described = append(described, text)
			owners = append(owners, int32(i))
		}
	}
	// Twice, so that a word that only the taxonomy has is not taken for a typo.
	_, points, err := vectors.NewSpace(ctx, slices.Concat(described, described, r.texts, r.gists(cases)), r.model)
	if err != nil {
		return nil, err
	}
	descriptions, points := points[:len(described)], points[2*len(described):]
	centres, _ := cluster.Centres(descriptions, owners, len(entries))
	for i := range entries {
		owners = append(owners, int32(i))
	}
	like := r.likeness()
	closest := vectors.NewIndex(slices.Concat(descriptions, centres)).Closest(points)
	entryOf := slices.Repeat([]int32{cluster.None}, len(points))
	for i, m := range closest {
		if m.Similarity >= like.evident {
			entryOf[i] = owners[m.Index]
		}
	}
	found, _ := cluster.Centres(points, entryOf, len(entries))
	var sum vectors.Sum
	for i := range centres {
		if len(found[i].Values) > 0 {
			sum.Add(centres[i], 1)
			sum.Add(found[i], 1)
		}
		centres[i], _ = sum.Take()
	}
	for i, m := range cluster.Place(points, centres) {
		evidentlyElsewhere := entryOf[i] != cluster.None && closest[i].Similarity > m.Similarity
		if m.Similarity >= like.member && !evidentlyElsewhere {
			entryOf[i] = m.Index
		}
	}
	return entryOf, nil
}
