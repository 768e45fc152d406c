package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// python is the Python package goldset, run through its command line with its defaults.
type python struct{ program string }

func (p python) run(dir string, args ...string) (string, error) {
	cmd := exec.Command(p.program, args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if len(out) == 0 && err != nil { // drift exits non-zero when it finds any
		return "", fmt.Errorf("%s: %w", args[0], err)
	}
	return string(out), nil
}

func (p python) learn(dir string, texts []string) error {
	err := writeLog(filepath.Join(dir, "log.jsonl"), texts)
	if err == nil {
		_, err = p.run(dir, "ingest", "log.jsonl")
	}
	if err == nil {
		_, err = p.run(dir, "cluster")
	}
	return err
}

func (p python) curate(dir string, texts []string) (clusters []string, picked []int, err error) {
	if err := p.learn(dir, texts); err != nil {
		return nil, nil, err
	}
	if _, err := p.run(dir, "select"); err != nil {
		return nil, nil, err
	}
	var w struct {
		Entries    []struct{ ID, Input string }
		Suite      struct{ Cases []struct{ Input string } }
		Clustering struct {
			Clusters []struct {
				ID      string
				Entries []string `json:"entry_ids"`
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(dir, "goldset_workspace.json"))
	if err == nil {
		err = json.Unmarshal(data, &w)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(w.Entries) != len(texts) {
		return nil, nil, fmt.Errorf("it stored %d of %d records", len(w.Entries), len(texts))
	}
	clusterOf, indexOf := map[string]string{}, map[string]int{}
	for _, c := range w.Clustering.Clusters {
		for _, entry := range c.Entries {
			clusterOf[entry] = c.ID
		}
	}
	for i, e := range w.Entries {
		clusters, indexOf[e.Input] = append(clusters, clusterOf[e.ID]), i
	}
	for _, c := range w.Suite.Cases {
		picked = append(picked, indexOf[c.Input])
	}
	return clusters, picked, nil
}

// drift gives the two batches apart, since the package reports a count and judges each record alone.
func (p python) drift(dir string, known, ordinary, novel []string) (falseAlarms, flagged int, err error) {
	if err := p.learn(dir, known); err != nil {
		return 0, 0, err
	}
	falseAlarms, err = p.countNovel(dir, ordinary)
	if err != nil {
		return 0, 0, err
	}
	flagged, err = p.countNovel(dir, novel)
	return falseAlarms, flagged, err
}

func (p python) countNovel(dir string, texts []string) (novel int, err error) {
	if err := writeLog(filepath.Join(dir, "new.jsonl"), texts); err != nil {
		return 0, err
	}
	out, err := p.run(dir, "drift", "new.jsonl")
	if err == nil {
		_, err = fmt.Sscanf(out, "checked %d new entr(ies): %d novel", new(int), &novel)
	}
	return novel, err
}
