//go:build linux

package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"goldset/internal/base/files"
)

const (
	mb  = 1_000_000
	gib = 1 << 30

	targetHeader = "| Group | Work | Beside | goldset | Other | Ratio | Peak memory | Target | Met |\n" +
		"|---|---|---|--:|--:|--:|--:|---|---|"
)

// target bounds a row. It sets either faster or within.
type target struct {
	faster float64 // the least that the other's time may be, over goldset's
	within float64 // the most that goldset's time may be, over the other's
	memory int64
}

// compare adds the row for work that cost ours, beside other work that cost theirs.
func (b *bench) compare(work string, ours cost, beside string, theirs cost, t target) {
	b.add(append([]string{b.group, work, beside}, t.judge(ours, theirs)...)...)
}

// judge returns a row's cells from the times on.
func (t target) judge(ours, theirs cost) []string {
	ratio := ours.wall.Seconds() / theirs.wall.Seconds()
	shown, goal, met := figure(ratio)+"× the time", fmt.Sprintf("≤ %g×", t.within), ratio <= t.within
	if t.faster > 0 {
		shown, goal, met = figure(1/ratio)+"× as fast", fmt.Sprintf("≥ %g×", t.faster), 1/ratio >= t.faster
	}
	if t.memory > 0 {
		goal, met = goal+", < "+bytesText(t.memory), met && ours.peak < t.memory
	}
	switch {
	case theirs.missing != "":
		return []string{duration(ours.wall), theirs.missing, "", bytesText(ours.peak), goal, "not measured"}
	case theirs.stopped:
		return []string{
			duration(ours.wall), "stopped at " + duration(theirs.wall), "more than " + shown, bytesText(ours.peak),
			goal, verdict(met),
		}
	}
	return []string{duration(ours.wall), duration(theirs.wall), shown, bytesText(ours.peak), goal, verdict(met)}
}

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// add prints a row at once, and keeps it for the document.
func (b *bench) add(cells ...string) {
	row := "| " + strings.Join(cells, " | ") + " |"
	b.rows = append(b.rows, row)
	fmt.Println(row)
}

// figure keeps about three significant digits.
func figure(x float64) string {
	switch {
	case x < 10:
		return fmt.Sprintf("%.2f", x)
	case x < 100:
		return fmt.Sprintf("%.1f", x)
	}
	return thousands(int(x))
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

func duration(d time.Duration) string {
	if d == 0 {
		return ""
	} else if d < time.Second {
		return figure(d.Seconds()*1000) + " ms"
	}
	return figure(d.Seconds()) + " s"
}

func bytesText(n int64) string {
	switch {
	case n == 0:
		return ""
	case n%gib == 0:
		return fmt.Sprintf("%d GiB", n/gib)
	}
	return thousands(int(n/mb)) + " MB"
}

func hardware() string {
	cpu := runtime.GOARCH
	if _, rest, ok := strings.Cut(string(must(os.ReadFile("/proc/cpuinfo"))), "model name"); ok {
		cpu, _, _ = strings.Cut(strings.TrimLeft(rest, "\t: "), "\n")
	}
	var system syscall.Sysinfo_t
	check(syscall.Sysinfo(&system))
	return fmt.Sprintf("Measured on Linux with %d cores (%s), %.0f GiB of memory, and %s.",
		runtime.NumCPU(), cpu, float64(system.Totalram)*float64(system.Unit)/gib, runtime.Version())
}

// write puts the group's rows into a document, and keeps the other groups' rows.
func (b *bench) write(path string) {
	if b.group == commandGroup {
		path = commandTimes
	}
	doc := string(must(files.ReadText(path)))
	doc = rewrite(doc, "hardware", func(string) string { return hardware() })
	if b.group == commandGroup {
		doc = rewrite(doc, commandGroup, func(string) string { return strings.Join(b.rows, "\n") })
	} else {
		doc = rewrite(doc, "targets", func(old string) string { return merge(old, b.group, b.rows) })
	}
	check(files.Write(path, []byte(doc)))
}

// rewrite edits the text between the markers <!-- name --> and <!-- /name -->.
func rewrite(doc, name string, edit func(old string) string) string {
	start, end := "<!-- "+name+" -->", "<!-- /"+name+" -->"
	before, rest, _ := strings.Cut(doc, start)
	old, after, ok := strings.Cut(rest, end)
	if !ok {
		check(fmt.Errorf("the document needs the markers %s and %s", start, end))
	}
	return before + start + "\n" + edit(old) + "\n" + end + after
}

// merge returns the table of targets with one group's rows replaced.
func merge(table, group string, rows []string) string {
	merged := []string{targetHeader}
	for _, name := range groupNames() {
		if name == group {
			merged = append(merged, rows...)
			continue
		}
		ofOthers := func(row string) bool { return !strings.HasPrefix(row, "| "+name+" |") }
		merged = append(merged, slices.DeleteFunc(strings.Split(table, "\n"), ofOthers)...)
	}
	return strings.Join(merged, "\n")
}
