//go:build linux

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"time"
)

// peer is a script of bench/peers, and the Python environment that it needs.
type peer struct {
	env    string
	module string // which the environment must hold
	script string
}

var (
	pythonGoldset = peer{"goldset", "goldset.workspace", "python_goldset.py"}
	yamlLoader    = peer{"goldset", "yaml", "load_scenarios.py"}
	leiden        = peer{"cluster", "igraph", "leiden.py"}
	minHash       = peer{"cluster", "datasketch", "near_duplicates.py"}
	presidio      = peer{"presidio", "presidio_anonymizer", "presidio_redact.py"}
	pyTorch       = peer{"torch", "sentence_transformers", "models.py"}
	onnxRuntime   = peer{"torch", "onnxruntime", "models.py"}
)

// peerJob returns the job that runs a peer, and whether the peer is installed.
func (b *bench) peerJob(p peer, args ...string) (job, bool) {
	python := cmp.Or(b.pythons[p.env], "python3")
	if b.pythons[p.env] == "" && b.peers != "" {
		python = must(filepath.Abs(filepath.Join(b.peers, p.env, "bin", "python")))
	}
	const probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))"
	return job{
		// A BLAS that is pinned to one kind of processor would hold a peer back.
		args: append([]string{
			"env", "-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE", python, filepath.Join("bench", "peers", p.script),
		}, args...),
		env: []string{"TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS=", "HF_HUB_OFFLINE=1"}, // no time goes to the network
	}, exec.Command(python, "-c", probe, p.module).Run() == nil
}

var notInstalled = cost{missing: "not installed"}

// race adds a row for a peer's whole process. A slow peer is stopped, but not before the target is met.
func (b *bench) race(work string, ours cost, beside string, t target, p peer, args ...string) {
	theirs := notInstalled
	if j, installed := b.peerJob(p, args...); installed {
		j.limit = max(b.limit, time.Duration(1.1*t.faster*float64(ours.wall)))
		theirs = b.best(func() cost { return b.run(j) })
	}
	b.compare(work, ours, beside, theirs, t)
}

// report is what a program says of the part of its run that it timed itself.
type report struct {
	Seconds float64
	Recall  float64
	Others  float64
}

// selfTimed runs a job that prints a report.
func (b *bench) selfTimed(j job, installed bool) (c cost, r report) {
	if !installed {
		return notInstalled, r
	}
	var out bytes.Buffer
	j.stdout = &out
	c = b.run(j)
	last := bytes.LastIndexByte(bytes.TrimSpace(out.Bytes()), '\n') + 1
	check(json.Unmarshal(out.Bytes()[last:], &r))
	c.wall = time.Duration(r.Seconds * float64(time.Second))
	return c, r
}
