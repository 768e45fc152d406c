package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"goldset/casefile"
)

type junitFile struct {
	XMLName  xml.Name   `xml:"testsuites"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Suite    junitSuite `xml:"testsuite"`
}

type junitSuite struct {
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
	File    string        `xml:"file,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
	Flaky   *junitFailure `xml:"flakyFailure"` // Surefire's element, which readers do not count as a failure
}

type junitFailure struct {
	Type    casefile.Status `xml:"type,attr"`
	Message string          `xml:"message,attr"`
	Text    string          `xml:",chardata"`
}

// WriteJUnit writes the report as JUnit XML, with a test for each case. A
// hidden holdout is one test, and so are the results for unknown ids.
func (r *Check) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "goldset", Cases: r.junitCases()}
	suite.Properties = []junitProperty{{"commit", r.Commit}, {"golden", strconv.FormatBool(r.Golden)}}
	suite.Tests = len(suite.Cases)
	onlyNoise := r.OK && r.Baseline != nil && r.Baseline.NoiseAllowed
	for i := range suite.Cases {
		test := &suite.Cases[i]
		if test.Failure != nil && onlyNoise {
			test.Failure, test.Flaky = nil, test.Failure
		}
		if test.Failure != nil {
			suite.Failures++
		}
	}
	data, err := xml.MarshalIndent(junitFile{Tests: suite.Tests, Failures: suite.Failures, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}

func (r *Check) junitCases() (tests []junitCase) {
	for _, c := range r.Cases {
		class := strings.TrimSuffix(cmp.Or(string(c.Role), "unassigned")+"."+c.Intent, ".")
		test := junitCase{Class: class, Name: c.ID, File: c.File}
		if c.Status != casefile.Passed {
			test.Failure = &junitFailure{c.Status, c.Failures[0].String(), strings.Join(c.Lines(), "\n")}
		}
		tests = append(tests, test)
	}
	if h := r.Holdout; h != nil {
		test := junitCase{Class: "holdout", Name: "total"}
		if h.Failed > 0 {
			message := fmt.Sprintf("%d of %d passed", h.Passed, h.Total)
			test.Failure = &junitFailure{casefile.Failed, message, message}
		}
		tests = append(tests, test)
	}
	if len(r.Unknown) > 0 {
		const message = "the set has no case or scenario with these ids"
		failure := &junitFailure{casefile.Error, message, strings.Join(r.Unknown, "\n")}
		tests = append(tests, junitCase{Class: "results", Name: "known ids", Failure: failure})
	}
	return tests
}
