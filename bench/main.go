//go:build linux

// Bench times the goldset program beside its peers, and prints the tables of
// docs/benchmarks.md. Run it from the repository's root:
//
//	go run ./bench [flags] [GROUP…]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"goldset/internal/testkit/testrepo"
)

type group struct {
	name string
	run  func(*bench)
}

// groups returns the parts of a run, in the order of their rows.
func groups() []group {
	return []group{
		{"banking77", bankingRows}, {"pipeline", pipelineRows}, {"million", millionRows}, {"upkeep", upkeepRows},
		{"ingest", ingestRows}, {"conversations", conversationRows},
		{"redact", redactionRows}, {"duplicates", duplicateRows},
		{"gate", gateRows}, {"large-set", largeSetRows}, {"export", exportRows},
		{"contracts", contractRows}, {"import", importRows}, {"run", runRows},
		{"review", reviewRows}, {"decks", deckRows}, {"scenarios", scenarioRows}, {"models", modelRows},
		{commandGroup, commandRows},
	}
}

// bench is one run's settings, and the rows that it has measured.
type bench struct {
	dir     string // fixtures, which later runs reuse
	scratch string // removed when the run ends
	program string
	data    string
	peers   string
	pythons map[string]string
	scale   float64
	runs    int
	limit   time.Duration
	env     []string
	group   string
	rows    []string
}

func main() {
	log.SetFlags(0)
	b := &bench{pythons: map[string]string{}}
	doc := flag.String("write", "", "replace the measured groups' rows in this Markdown `file`")
	flag.StringVar(&b.dir, "dir", filepath.Join(os.TempDir(), "goldset-bench"),
		"keep generated logs and repositories in this `folder`")
	flag.StringVar(&b.program, "goldset", "", "time this `program` (default: build ./cmd/goldset)")
	flag.StringVar(&b.data, "data", os.Getenv("GOLDSET_DATA"), "the `folder` that holds banking77.jsonl")
	flag.StringVar(&b.peers, "peers", "", "a `folder` of Python environments: goldset, cluster, presidio, torch")
	const pythonHelp = "one environment's interpreter, as `NAME=PATH` (default: from -peers, or else python3)"
	flag.Func("python", pythonHelp, func(value string) error {
		name, path, ok := strings.Cut(value, "=")
		if !ok {
			return errors.New("want NAME=PATH")
		}
		b.pythons[name] = path
		return nil
	})
	flag.Float64Var(&b.scale, "scale", 1, "multiply every size by this")
	flag.IntVar(&b.runs, "runs", 3, "keep the fastest of this many runs of short work")
	flag.DurationVar(&b.limit, "limit", 45*time.Second, "stop a peer after this, once the target is met")
	flag.Usage = func() {
		log.Printf("usage: go run ./bench [flags] [GROUP…]\ngroups: %s (default: all)", strings.Join(groupNames(), " "))
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := b.measure(flag.Args(), *doc); err != nil {
		log.Fatal(err)
	}
}

func groupNames() (names []string) {
	for _, g := range groups() {
		names = append(names, g.name)
	}
	return names
}

// measure runs the named groups, and goes on after one that fails.
func (b *bench) measure(names []string, doc string) (err error) {
	for _, name := range names {
		if !slices.Contains(groupNames(), name) {
			return fmt.Errorf("no group %q; the groups are %s", name, strings.Join(groupNames(), ", "))
		}
	}
	if err := try(b.prepare); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	fmt.Printf("%s\n\n%s\n", hardware(), targetHeader)
	for _, g := range groups() {
		if len(names) > 0 && !slices.Contains(names, g.name) {
			continue
		}
		b.group, b.rows = g.name, nil
		start := time.Now()
		failure := try(func() {
			g.run(b)
			if doc != "" {
				b.write(doc)
			}
		})
		if failure != nil {
			log.Printf("%s: %v", g.name, failure)
			err = errors.Join(err, fmt.Errorf("group %s failed", g.name))
		}
		log.Printf("%s took %s", g.name, time.Since(start).Round(time.Second))
	}
	return err
}

func (b *bench) prepare() {
	b.dir = must(filepath.Abs(b.dir))
	// Only git and the key are set aside: models and peers still need the user's caches.
	person := must(testrepo.Person(filepath.Join(b.dir, "home"), maintainer))
	b.env = slices.DeleteFunc(person, func(v string) bool { return strings.HasPrefix(v, "HOME=") })
	b.scratch = must(os.MkdirTemp(b.dir, "run"))
	if b.program == "" {
		b.program = b.build("./cmd/goldset")
	}
	b.program = must(filepath.Abs(b.program))
	b.env = append(b.env, "PATH="+filepath.Dir(b.program)+":"+os.Getenv("PATH")) // for the hooks
}

// size scales a count.
func (b *bench) size(n int) int { return max(int(float64(n)*b.scale), min(n, 100)) }

// fixture returns a path in the kept folder, and has create fill it if no earlier run did.
func (b *bench) fixture(name string, create func(path string)) string {
	path := filepath.Join(b.dir, name)
	if _, err := os.Stat(path); err != nil {
		unfinished := filepath.Join(b.folder(), name)
		create(unfinished)
		check(os.Rename(unfinished, path))
	}
	return path
}

// folder returns a new, empty folder that lasts until the run ends.
func (b *bench) folder() string { return must(os.MkdirTemp(b.scratch, "")) }
