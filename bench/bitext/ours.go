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

func (o ours) learn(dir string, texts []string) (*goldset.Set, error) {
	home := filepath.Join(dir, "home")
	env, err := testrepo.Person(home, "validation")
	if err != nil {
		return nil, err
	}
	set, _, err := goldset.Init(filepath.Join(dir, "repo"), "bitext",
		goldset.Options{Env: env, Key: filepath.Join(home, "validation")})
	if err == nil && o.model {
		_, err = set.PullModel(context.Background(), "embed", "")
	}
	log := filepath.Join(dir, "log.jsonl")
	if err == nil {
		err = writeLog(log, texts)
	}
	if err == nil {
		_, err = set.Ingest(context.Background(), []string{log}, goldset.LogOptions{})
	}
	if err == nil {
		_, err = set.Cluster(context.Background(), goldset.ClusterOptions{})
	}
	return set, err
}

func (o ours) curate(dir string, texts []string) (clusters []string, picked []int, err error) {
	set, err := o.learn(dir, texts)
	if err != nil {
		return nil, nil, err
	}
	for entry, err := range set.Entries() {
		if err != nil {
			return nil, nil, err
		}
		clusters = append(clusters, entry.Intent)
	}
	selection, err := set.Select(context.Background(), goldset.SelectOptions{})
	if err != nil {
		return nil, nil, err
	}
	for _, c := range selection.Cases {
		i, err := strconv.Atoi(c.Source.Entry)
		if err != nil {
			return nil, nil, err
		}
		picked = append(picked, i)
	}
	return clusters, picked, nil
}

func (o ours) drift(dir string, known, ordinary, novel []string) (falseAlarms, flagged int, err error) {
	set, err := o.learn(dir, known)
	if err != nil {
		return 0, 0, err
	}
	log := filepath.Join(dir, "new.jsonl")
	if err := writeLog(log, slices.Concat(ordinary, novel)); err != nil {
		return 0, 0, err
	}
	drift, err := set.Drift(context.Background(), []string{log}, goldset.DriftOptions{})
	if err != nil {
		return 0, 0, err
	}
	for _, id := range drift.NovelIDs {
		i, err := strconv.Atoi(id)
		if err != nil {
			return 0, 0, err
		}
		if i < len(ordinary) {
			falseAlarms++
		}
	}
	return falseAlarms, drift.Novel - falseAlarms, nil
}
