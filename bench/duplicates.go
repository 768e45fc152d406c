//go:build linux

package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"goldset/bench/internal/traffic"
	"goldset/internal/mining/vectors"
)

// duplicateRows times the library, since no command removes near duplicates alone.
// The last fifth of the texts are altered copies of earlier ones.
func duplicateRows(b *bench) {
	n := b.size(50_000)
	originals, source := n*4/5, traffic.New(0)
	var texts []string
	for range originals {
		texts = append(texts, source.Next().Input)
	}
	alterations := []func(string) string{
		source.Typo, strings.ToLower,
		func(text string) string { return text + " Thanks!" },
		func(text string) string { return strings.Replace(text, " ", " just ", 1) },
	}
	for i := range n - originals {
		texts = append(texts, alterations[i%len(alterations)](texts[i]))
	}

	var sets []int
	ours := b.best(func() cost { return timed(func() { sets = vectors.Duplicates(texts) }) })
	removed := func(from, to int) (share float64) {
		for i := from; i < to; i++ {
			if sets[i] != i {
				share++
			}
		}
		return share / float64(to-from)
	}
	file := create(filepath.Join(b.folder(), "texts"), func(w io.Writer) { fmt.Fprintln(w, strings.Join(texts, "\n")) })
	theirs, r := b.selfTimed(b.peerJob(minHash, file, fmt.Sprint(originals), fmt.Sprint(removed(originals, n))))
	const shares = "; finds %.1f%% of the copies, removes %.1f%% of the rest"
	beside := "datasketch's MinHash"
	if theirs.missing == "" {
		beside += fmt.Sprintf(shares, 100*r.Recall, 100*r.Others)
	}
	found := fmt.Sprintf(shares, 100*removed(originals, n), 100*removed(0, originals))
	b.compare("near duplicates in "+thousands(n)+" texts"+found, ours, beside, theirs, target{faster: 2})
}
