//go:build linux

package main

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestJudge(t *testing.T) {
	second, minute := cost{wall: time.Second, peak: 400 * mb}, cost{wall: time.Minute}
	for _, c := range []struct {
		target       target
		ours, theirs cost
		want         []string
	}{
		{target{faster: 10}, second, minute, []string{"1.00 s", "60.0 s", "60.0× as fast", "400 MB", "≥ 10×", "yes"}},
		{target{faster: 10, memory: 300 * mb}, second, minute,
			[]string{"1.00 s", "60.0 s", "60.0× as fast", "400 MB", "≥ 10×, < 300 MB", "**no**"}},
		{target{within: 12}, minute, second, []string{"60.0 s", "1.00 s", "60.0× the time", "", "≤ 12×", "**no**"}},
		{target{faster: 10}, second, cost{wall: time.Minute, stopped: true},
			[]string{"1.00 s", "stopped at 60.0 s", "more than 60.0× as fast", "400 MB", "≥ 10×", "yes"}},
		{target{faster: 10}, second, notInstalled,
			[]string{"1.00 s", "not installed", "", "400 MB", "≥ 10×", "not measured"}},
	} {
		if got := c.target.judge(c.ours, c.theirs); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAGroupReplacesOnlyItsOwnRows(t *testing.T) {
	document := func(rows ...string) string {
		return "before\n<!-- targets -->\n" + targetHeader + "\n" + strings.Join(rows, "\n") + "\n<!-- /targets -->\nafter\n"
	}
	old := document("| pipeline | kept |", "| gate | old |", "| gate | old too |", "| models | kept |")
	got := rewrite(old, "targets", func(table string) string { return merge(table, "gate", []string{"| gate | new |"}) })
	if want := document("| pipeline | kept |", "| gate | new |", "| models | kept |"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if try(func() { rewrite("no markers", "targets", strings.TrimSpace) }) == nil {
		t.Error("a document with no markers was accepted")
	}
}
