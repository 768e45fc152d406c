package export

import (
	"errors"
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
)

// Format names a kind of export file.
type Format string

// The formats.
const (
	Promptfoo Format = "promptfoo"
	JSONL     Format = "jsonl"
	DeepEval  Format = "deepeval"
	Inspect   Format = "inspect"
	OpenAI    Format = "openai"
	Langfuse  Format = "langfuse"
	LangSmith Format = "langsmith"
	CSV       Format = "csv"
)

// ErrUnknownFormat is the error for a name that is no format's.
var ErrUnknownFormat = errors.New("unknown format")

// codec is how one format is written and known again.
type codec struct {
	format   Format
	header   func(*encoder)
	test     func(*encoder, *item)
	scenario func(*encoder, *item) // nil if the format cannot hold one
	// enforces reports whether the runner, unaided, checks a case's nth assertion.
	enforces func(c *casefile.Case, n int) bool
	// In a format of JSON lines, signature is a key that tells its rows from
	// the others', and label is the path of the object that names the case.
	signature, label string
}

func always(*casefile.Case, int) bool { return true }
func never(*casefile.Case, int) bool  { return false }

func codecs() []codec {
	return []codec{
		{format: Promptfoo, header: (*encoder).promptfooHeader, test: (*encoder).promptfooCase, scenario: (*encoder).promptfooScenario, enforces: always},
		{format: JSONL, test: (*encoder).jsonlCase, scenario: (*encoder).jsonlScenario, enforces: never, signature: "assertions", label: "@this"},
		{format: DeepEval, test: (*encoder).deepEval, enforces: never, signature: "input", label: "additional_metadata"},
		{format: Inspect, test: (*encoder).inspect, enforces: isTarget, signature: "target", label: "metadata"},
		{format: OpenAI, test: (*encoder).openAI, enforces: isTarget, signature: "ideal", label: "metadata"},
		{format: Langfuse, test: (*encoder).langfuse, enforces: never, signature: "datasetName", label: "metadata"},
		{format: LangSmith, test: (*encoder).langSmith, enforces: never, signature: "inputs", label: "metadata"},
		{format: CSV, header: (*encoder).csvHeader, test: (*encoder).csvCase, enforces: never},
	}
}

// Names lists the formats for a message or a help text.
func Names() string {
	var names []string
	for _, c := range codecs() {
		names = append(names, string(c.format))
	}
	return strings.Join(names, ", ")
}

// ParseFormat returns the format with that name; with none, promptfoo.
func ParseFormat(name string) (Format, error) {
	c, err := codecOf(Format(name))
	return c.format, err
}

func codecOf(format Format) (codec, error) {
	name := strings.ToLower(string(format))
	if name == "openai-evals" {
		name = string(OpenAI)
	}
	for _, c := range codecs() {
		if name == string(c.format) || name == "" {
			return c, nil
		}
	}
	return codec{}, hint.With(fmt.Errorf("%w %q", ErrUnknownFormat, format), "the formats are %s", Names())
}
