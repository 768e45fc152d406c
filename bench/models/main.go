//go:build linux

// Models times the encoder on a default model, as bench/peers/models.py times
// its peers, and prints the result as JSON.
//
//	usage: models {embed,ner,nli} TEXTS
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"
	"syscall"
	"time"

	"goldset/internal/base/files"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
)

const warmUp = 32

var models = map[string]string{"embed": hub.DefaultEmbed, "ner": hub.DefaultNER, "nli": hub.DefaultNLI}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 || models[os.Args[1]] == "" {
		log.Fatal("usage: models {embed,ner,nli} TEXTS")
	}
	texts := strings.Split(strings.TrimSuffix(string(must(files.ReadText(os.Args[2]))), "\n"), "\n")
	run := open(os.Args[1])
	if len(texts) > warmUp {
		run(texts[:warmUp])
	}
	start, before := time.Now(), usage()
	run(texts)
	wall, after := time.Since(start), usage()
	cpu := time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
	must(0, json.NewEncoder(os.Stdout).Encode(map[string]any{
		"texts": len(texts), "seconds": wall.Seconds(), "cpu_seconds": cpu.Seconds(), "peak_mb": after.Maxrss / 1024,
	}))
}

// open takes a checksum as well, since a workspace does whenever it opens a model.
func open(job string) func(texts []string) {
	ctx := context.Background()
	dir := must(hub.Cached(models[job]))
	must(hub.Checksum(dir))
	if job == "embed" {
		e := must(bert.OpenEmbedder(dir, bert.Int8))
		return func(texts []string) { must(e.Embed(ctx, texts)) }
	}
	if job == "nli" {
		e := must(bert.OpenEntailer(dir, bert.Int8))
		return func(texts []string) {
			var pairs []bert.Pair
			for i := range len(texts) - 1 {
				pairs = append(pairs, bert.Pair{Premise: texts[i], Hypothesis: texts[i+1]})
			}
			must(e.Entail(ctx, pairs))
		}
	}
	t := must(bert.OpenTagger(dir, bert.Int8))
	return func(texts []string) { must(t.Tag(ctx, texts)) }
}

func usage() (u syscall.Rusage) {
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &u))
	return u
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
