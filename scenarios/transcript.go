package scenarios

import (
	"maps"
	"slices"
	"strconv"

	"goldset/internal/base/yamlfile"
)

// ParseTranscript reads {scenario_id: {step: answer}}, as JSON or YAML. A null
// answer counts as missing. Its error names path, the line and the cause.
func ParseTranscript(path string, data []byte) (Transcript, error) {
	transcript := Transcript{}
	const form = `a transcript is {"scenario id": {"step": "answer"}}`
	err := yamlfile.ReadFields(path, data, form, func(doc *yamlfile.Doc, id string, steps *yamlfile.Node) {
		answers := make(Answers, len(steps.Content)/2)
		for key, answer := range doc.Fields(steps) {
			step, err := strconv.Atoi(key)
			_, repeated := answers[step]
			switch {
			case err != nil:
				doc.Fail(answer, "scenario %q: step %q is not a turn; steps are numbers, counted from 1", id, key)
			case repeated:
				doc.Fail(answer, "scenario %q: step %d is answered twice", id, step)
			case !yamlfile.IsText(answer):
				doc.Fail(answer, "scenario %q: the answer at step %d is not text", id, step)
			case answer.ShortTag() != "!!null":
				answers[step] = doc.String(answer)
			}
		}
		transcript[id] = answers
	})
	return transcript, err
}

// MarshalTranscript writes JSON, an answer on a line, with the steps in order.
func MarshalTranscript(t Transcript) []byte {
	b := appendEach([]byte{'{'}, slices.Sorted(maps.Keys(t)), func(id string, b []byte) []byte {
		b = append(b, "\n  "+yamlfile.Quoted(id)+": {"...)
		b = appendEach(b, slices.Sorted(maps.Keys(t[id])), func(step int, b []byte) []byte {
			return append(b, "\n    \""+strconv.Itoa(step)+`": `+yamlfile.Quoted(t[id][step])...)
		})
		return append(b, "\n  }"...)
	})
	return append(b, "\n}\n"...)
}
