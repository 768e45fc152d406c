// Fit measures clustering and selection on labelled requests, and fits their constants:
//
//	go run ./bench/fit [-model] [-fit cluster|select] [-check FILE]... FILE...
//
// Each FILE is JSONL with input and intent. The fit is a coordinate search for the
// best mean score on the FILEs. A file given with -check is scored, but nothing is fitted to it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/selection"
	"goldset/internal/mining/vectors"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	log.SetFlags(0)
	dense := flag.Bool("model", false, "use the default embedding model, which must have been pulled")
	what := flag.String("fit", "", "what to fit: cluster or select (default: only measure)")
	draws := flag.Int("logs", 16, "how many logs to draw from each file for selection")
	var checked []string
	flag.Func("check", "a `FILE` to score but not to fit to", func(path string) error {
		checked = append(checked, path)
		return nil
	})
	flag.Parse()
	var model vectors.Model
	if *dense {
		dir := filepath.Join(os.TempDir(), "goldset-fit") // a later run finds its vectors there
		model = &vectors.Cache{Dir: dir, Model: must(bert.OpenEmbedder(must(hub.Cached(hub.DefaultEmbed)), bert.Int8))}
	}
	var all []*dataset
	for _, path := range append(flag.Args(), checked...) {
		all = append(all, readDataset(path, model, *draws))
	}
	fitted := all[:flag.NArg()]
	tuning, weights := cluster.DefaultTuning(*dense), selection.DefaultWeights(*dense)
	switch *what {
	case "cluster":
		search(&tuning, fitted, func(d *dataset) float64 { return d.meanNMI(tuning) })
	case "select":
		search(&weights, fitted, func(d *dataset) float64 {
			hit, _ := d.intentsHit(tuning, weights)
			return hit
		})
	}
	fmt.Println("| Data | NMI | Clusters | Hit | Hit at random |\n|---|--:|--:|--:|--:|")
	for _, d := range all {
		nmi, clusters := d.largeNMI(tuning)
		hit, chance := d.intentsHit(tuning, weights)
		fmt.Printf("| %s | %.3f | %.0f | %.3f | %.3f |\n", d.name, nmi, clusters, hit, chance)
	}
}

// search scales each number of a struct in turn, and keeps the changes that raise the mean score by more than noise.
func search(constants any, data []*dataset, score func(*dataset) float64) {
	const noise = 0.001
	mean := func() (sum float64) {
		for _, d := range data {
			sum += score(d) / float64(len(data))
		}
		return sum
	}
	fields, best := reflect.ValueOf(constants).Elem(), mean()
	for _, step := range []float64{1.5, 1.2, 1.1} {
		for i := range fields.NumField() {
			field := fields.Field(i)
			start, kept := field.Float(), field.Float()
			for _, value := range []float64{start * step, start / step} {
				field.SetFloat(value)
				if s := mean(); s > best+noise {
					best, kept = s, value
				}
			}
			field.SetFloat(kept)
		}
		fmt.Printf("%.4f with %+.3v\n", best, fields.Interface())
	}
}
