package web

import (
	"fmt"
	"goldset"
	"strings"
	"testing"
	"time"

	"goldset/casefile"
	"goldset/review/internal/reviewtest"
)

func TestThePageSaysWhoConfirmedAndWhatChanged(t *testing.T) {
	t.Parallel()
	f, cases := reviewtest.New(t), reviewtest.Three()
	f.Confirm("plan", cases[:2]...)
	_, err := f.Set.Release("minor", "the first")
	f.Check(err)
	f.Confirm("tracking", cases[2])
	_, err = f.Set.Revoke("the policy changed", cases[0].ID)
	f.Check(err)
	f.Git("tag", "goldset/v0.2.0")
	f.Write(".goldset/cases/broken.yaml", "input: [")

	p := browse(t, serve(f).URL()+"#golden")
	p.sees(".table", "alice", fmt.Sprint(time.Now().Year()))
	p.fits390()
	p.click("History")
	p.sees("dialog", "confirmed", "Signed by alice")
	p.fits390()
	p.key("\x1b")

	p.click("Versions")
	p.sees("tbody tr:first-child", "0.2.0", "Not signed", "No date")
	p.sees("tbody tr:last-child", "0.1.0", "Signed by alice")
	p.fits390()
	p.click("Since 0.1.0")
	p.sees("h2", "Weakens the suite (1)")
	p.sees(".change", "revoked", cases[0].Input)
	p.fits390()
}

func TestCoverageCountsWhatItsLinksList(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t)
	var log string
	for _, thing := range strings.Fields("lamp sofa kettle mirror carpet drill tent scarf piano ladder stove bench") {
		log += fmt.Sprintf(`{"input": "where is my parcel with the %s"}{"input": "refund the broken %[1]s"}`, thing)
	}
	f.Ingest(strings.ReplaceAll(log, "}", "}\n"))
	_, err := f.Set.Cluster(t.Context(), goldset.ClusterOptions{})
	f.Check(err)
	var cases []casefile.Case
	for line := range strings.SplitSeq(strings.TrimSuffix(log, `"}`), `"}`) {
		cases = append(cases, reviewtest.Case(strings.TrimPrefix(line, `{"input": "`), "", ""))
	}
	f.Confirm("sorry", cases...)
	_, err = f.Set.AssignRoles(true)
	f.Check(err)

	url := serve(f).URL() + "#coverage"
	p := browse(t, url)
	p.sees(".stats", "24", "held out")
	p.fits390()
	link := p.eval(`document.querySelector("tbody a").innerText`)
	p.eval(`document.querySelector("tbody a").click()`)
	p.sees("h1", "Golden set: ")
	if listed := p.eval(`document.querySelectorAll("tbody tr").length`) + " cases"; listed != link {
		t.Errorf("the link says %s, and lists %s", link, listed)
	}
}
