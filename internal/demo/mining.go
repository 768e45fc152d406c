package demo

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset"
	"goldset/casefile"
	"goldset/examples"
	"goldset/internal/base/display"
)

func (r *run) mine(ctx context.Context) error {
	ingested, err := r.set.Ingest(ctx, []string{"-"}, goldset.LogOptions{Stdin: strings.NewReader(examples.SupportBot)})
	if err != nil {
		return err
	}
	r.step("ingest", ingested.Added, "records", "redacted before anything was stored")
	for entry, err := range r.set.Entries() {
		if err != nil {
			return err
		}
		r.entries = append(r.entries, entry)
	}
	clustering, err := r.set.Cluster(ctx, goldset.ClusterOptions{})
	if err != nil {
		return err
	}
	r.step("cluster", len(clustering.Intents), "intents", "found with no model and no labels")
	selection, err := r.set.Select(ctx, goldset.SelectOptions{})
	if err != nil {
		return err
	}
	r.candidates = selection.Cases
	r.step("select", len(r.candidates), "candidates", "failures and typical requests")
	r.findDuplicates()
	r.findEscalation(ingested.Added)
	return nil
}

func (r *run) findDuplicates() {
	records, spellings := repeats()
	merged, count := 0, 0
	for _, c := range r.candidates {
		if isRepeated(c.Input) {
			merged++
			count += c.Source.Count
		}
	}
	r.find("Duplicates", fmt.Sprintf("%q %d times, in %d spellings", repeated, records, spellings),
		merged == 1 && count >= records, "%s, with a count of %d", display.Count(merged, "candidate"), count)
}

func (r *run) findEscalation(records int) {
	kept := slices.ContainsFunc(r.candidates, func(c casefile.Case) bool {
		return c.Input == escalation && slices.Contains(c.Source.Reasons, "escalated")
	})
	r.find("A rare escalation", fmt.Sprintf("one record in %d, about a kettle that started smoking", records),
		kept, either(kept, "among the %d candidates, marked as escalated", "missing from the %d candidates"),
		len(r.candidates))
}

// searchForPersonalData reads every file and every git object, committed or not.
func (r *run) searchForPersonalData(context.Context) error {
	stored, err := r.box.run("git", "cat-file", "--batch-all-objects", "--batch")
	if err != nil {
		return err
	}
	err = filepath.WalkDir(r.box.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		stored = append(stored, data...)
		return err
	})
	if err != nil {
		return err
	}
	example := ""
	for _, entry := range r.entries { // the cache as goldset reads it, however it is encoded
		stored = append(stored, entry.Input+entry.Output...)
		if strings.Contains(entry.Input, "[CARD") {
			example = entry.Input
		}
	}
	absent := func(value string) bool { return !bytes.Contains(stored, []byte(value)) }
	leaked := slices.DeleteFunc(slices.Clone(personalData), absent)
	found := fmt.Sprintf("in no file or git object: %q", example)
	if len(leaked) > 0 {
		found = fmt.Sprintf("%d of the %d reached the disk", len(leaked), len(personalData))
	}
	r.find("Personal data", "an email address, a card, a phone number and an IBAN",
		len(leaked) == 0 && example != "", "%s", found)
	return nil
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
