package main

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"

	"goldset"
	"goldset/internal/testkit/testrepo"
)

// ours is goldset with its defaults, run through the library.
type ours struct{ model bool }

func (o ours) learn(dir string, texts []string) *goldset.Set {
	ctx, home := context.Background(), filepath.Join(dir, "home")
	opts := goldset.Options{Env: must(testrepo.Person(home, "validation")), Key: filepath.Join(home, "validation")}
	set, _, err := goldset.Init(filepath.Join(dir, "repo"), "bitext", opts)
	check(err)
	if o.model {
		must(set.PullModel(ctx, "embed", ""))
	}
	must(set.Ingest(ctx, []string{writeLog(dir, texts)}, goldset.LogOptions{}))
	must(set.Cluster(ctx, goldset.ClusterOptions{}))
	return set
}

func (o ours) curate(dir string, texts []string) (clusters []string, picked []int) {
	set := o.learn(dir, texts)
	for entry, err := range set.Entries() {
		check(err)
		clusters = append(clusters, entry.Intent)
	}
	for _, c := range must(set.Select(context.Background(), goldset.SelectOptions{})).Cases {
		picked = append(picked, must(strconv.Atoi(c.Source.Entry)))
	}
	return clusters, picked
}

func (o ours) drift(dir string, known, ordinary, novel []string) (falseAlarms, flagged int) {
	set := o.learn(dir, known)
	log := writeLog(dir, slices.Concat(ordinary, novel))
	drift := must(set.Drift(context.Background(), []string{log}, goldset.DriftOptions{}))
	for _, id := range drift.NovelIDs {
		if must(strconv.Atoi(id)) < len(ordinary) {
			falseAlarms++
		}
	}
	return falseAlarms, drift.Novel - falseAlarms
}
