//go:build linux

package main

import (
	"fmt"
	"io"
	"path/filepath"

	"goldset/internal/model/hub"
)

func modelRows(b *bench) {
	program := b.build("./bench/models")
	for _, m := range []struct {
		job, work, model string
		texts            int
	}{
		{"embed", "embedding", hub.DefaultEmbed, b.size(1000)},
		{"ner", "name detection", hub.DefaultNER, b.size(200)},
	} {
		work, t := fmt.Sprintf("%s, %s texts", m.work, thousands(m.texts)), target{faster: 2, memory: 1000 * mb}
		if _, err := hub.Cached(m.model); err != nil {
			b.compare(work, cost{}, "PyTorch", cost{missing: "model not pulled"}, t)
			continue
		}
		texts := b.texts(m.texts)
		ours, _ := b.selfTimed(job{args: []string{program, m.job, texts}}, true)
		beside := func(name string, p peer, runtime string) {
			theirs, _ := b.selfTimed(b.peerJob(p, runtime, m.job, texts, "--exports", filepath.Join(b.dir, "onnx")))
			b.compare(work, ours, name, theirs, t)
		}
		beside("PyTorch", pyTorch, "torch")
		t.faster = 1
		beside("ONNX Runtime", onnxRuntime, "onnx")
		beside("ONNX Runtime in int8", onnxRuntime, "onnx-int8")
		if m.job == "embed" {
			one := b.texts(1)
			b.race("process start to the first vector", b.best(func() cost { return b.command("", program, m.job, one) }),
				"sentence-transformers", target{faster: 10}, pyTorch, "torch", m.job, one)
		}
	}
	b.entailmentRow(program)
}

// entailmentRow pairs each request with the next, as both programs do.
func (b *bench) entailmentRow(program string) {
	n := b.size(300)
	work, t := "entailment, "+thousands(n)+" pairs", target{faster: 2, memory: 1000 * mb}
	if _, err := hub.Cached(hub.DefaultNLI); err != nil {
		b.compare(work, cost{}, "CrossEncoder", cost{missing: "model not pulled"}, t)
		return
	}
	texts := b.texts(n + 1)
	ours, _ := b.selfTimed(job{args: []string{program, "nli", texts}}, true)
	theirs, _ := b.selfTimed(b.peerJob(pyTorch, "torch", "nli", texts))
	b.compare(work, ours, "sentence-transformers' CrossEncoder", theirs, t)
}

// texts writes n requests, one a line.
func (b *bench) texts(n int) string {
	return create(filepath.Join(b.folder(), "texts"), func(w io.Writer) {
		for r := range (logSpec{records: n}).all {
			fmt.Fprintln(w, r.Input)
		}
	})
}
