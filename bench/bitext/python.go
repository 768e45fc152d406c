package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// python is the Python package goldset, run through its command line with its defaults.
type python struct{ program string }

func (p python) run(dir string, args ...string) string {
	cmd := exec.Command(p.program, args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if len(out) == 0 && err != nil { // drift exits non-zero when it finds any
		log.Fatalf("%s %s: %v", p.program, args[0], err)
	}
	return string(out)
}

func (p python) learn(dir string, texts []string) {
	p.run(dir, "ingest", writeLog(dir, texts))
	p.run(dir, "cluster")
}

func (p python) curate(dir string, texts []string) (clusters []string, picked []int) {
	p.learn(dir, texts)
	p.run(dir, "select")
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
	check(json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "goldset_workspace.json"))), &w))
	if len(w.Entries) != len(texts) {
		log.Fatalf("%s stored %d of %d records", p.program, len(w.Entries), len(texts))
	}
	clusterOf, indexOf := map[string]string{}, map[string]int{}
	for _, c := range w.Clustering.Clusters {
		for _, entry := range c.Entries {
			clusterOf[entry] = c.ID
		}
	}
	for i, e := range w.Entries {
		clusters = append(clusters, clusterOf[e.ID])
		indexOf[e.Input] = i
	}
	for _, c := range w.Suite.Cases {
		picked = append(picked, indexOf[c.Input])
	}
	return clusters, picked
}

// drift gives the two batches apart, since the package reports a count and judges each record alone.
func (p python) drift(dir string, known, ordinary, novel []string) (falseAlarms, flagged int) {
	p.learn(dir, known)
	return p.countNovel(dir, ordinary), p.countNovel(dir, novel)
}

func (p python) countNovel(dir string, texts []string) (novel int) {
	must(fmt.Sscanf(p.run(dir, "drift", writeLog(dir, texts)), "checked %d new entr(ies): %d novel", new(int), &novel))
	return novel
}
