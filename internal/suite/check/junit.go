package check

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type junitSuite struct {
	XMLName    xml.Name        `xml:"testsuite"`
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Type    Status `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the report as JUnit XML, with a test for each case. A
// hidden holdout is one test, and so are the results for unknown ids.
func (r *Report) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "goldset", Properties: []junitProperty{{"commit", r.Commit}, {"golden", fmt.Sprint(r.Golden)}}}
	add := func(class, name string, status Status, lines ...string) {
		c := junitCase{Class: class, Name: name}
		if status != Passed {
			c.Failure = &junitFailure{status, lines[0], strings.Join(lines, "\n")}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
		suite.Tests++
	}
	for _, o := range r.Cases {
		add(strings.TrimSuffix(cmp.Or(string(o.Role), "unassigned")+"."+o.Intent, "."), o.ID, o.Status, o.Lines()...)
	}
	if h := r.Holdout; h != nil && h.Failed == 0 {
		add("holdout", "total", Passed)
	} else if h != nil {
		add("holdout", "total", Failed, fmt.Sprintf("%d of %d passed", h.Passed, h.Total))
	}
	if len(r.Unknown) > 0 {
		add("results", "known ids", Errored, append([]string{"the set has no case or scenario with these ids"}, r.Unknown...)...)
	}
	data, err := xml.MarshalIndent(suite, "  ", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s<testsuites tests=\"%d\" failures=\"%d\">\n%s\n</testsuites>\n", xml.Header, suite.Tests, suite.Failures, data)
	return err
}
