package export

import (
	"errors"
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/report"
)

// The formats.
const (
	Promptfoo report.Format = "promptfoo"
	JSONL     report.Format = "jsonl"
	DeepEval  report.Format = "deepeval"
	Inspect   report.Format = "inspect"
	OpenAI    report.Format = "openai"
	Langfuse  report.Format = "langfuse"
	LangSmith report.Format = "langsmith"
	CSV       report.Format = "csv"
)

// ErrUnknownFormat is the error for a name that is no format's.
var ErrUnknownFormat = errors.New("unknown format")

// codec is how one format is written and known again.
type codec struct {
	format    report.Format
	header    func(origin) string // may be nil
	encode    func(entry) ([]byte, error)
	scenarios bool // whether it can hold them
	// enforces reports whether running the file checks a case's nth assertion.
	enforces func(c *casefile.Case, n int) bool
	// In a format of JSON lines, signature is a key that tells its rows from
	// the others', and label is the path of the object that names the case.
	signature, label string
}

func always(*casefile.Case, int) bool { return true }
func never(*casefile.Case, int) bool  { return false }

var codecs = []codec{
	{format: Promptfoo, header: promptfooHeader, encode: promptfooTests, scenarios: true, enforces: always},
	{format: JSONL, encode: line(jsonlRow), scenarios: true, enforces: never, signature: "assertions", label: "@this"},
	{format: DeepEval, encode: line(deepEvalRow), enforces: never, signature: "input", label: "additional_metadata"},
	{format: Inspect, encode: line(inspectRow), enforces: isTarget, signature: "target", label: "metadata"},
	{format: OpenAI, encode: line(openAIRow), enforces: isTarget, signature: "ideal", label: "metadata"},
	{format: Langfuse, encode: line(langfuseRow), enforces: never, signature: "datasetName", label: "metadata"},
	{format: LangSmith, encode: line(langSmithRow), enforces: never, signature: "inputs", label: "metadata"},
	{format: CSV, header: csvHeader, encode: csvRow, enforces: never},
}

// Names lists the formats for a message or a help text.
func Names() string {
	var names []string
	for _, c := range codecs {
		names = append(names, string(c.format))
	}
	return strings.Join(names, ", ")
}

// ParseFormat returns the format with that name; with none, promptfoo.
func ParseFormat(name report.Format) (report.Format, error) {
	c, err := codecOf(name)
	return c.format, err
}

func codecOf(format report.Format) (codec, error) {
	name := strings.ToLower(string(format))
	if name == "openai-evals" {
		name = string(OpenAI)
	}
	for _, c := range codecs {
		if name == string(c.format) || name == "" {
			return c, nil
		}
	}
	return codec{}, hint.With(fmt.Errorf("%w %q", ErrUnknownFormat, format), "the formats are %s", Names())
}
