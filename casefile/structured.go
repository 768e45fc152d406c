package casefile

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// The assertions about JSON and about measures.

func judgeJSON(a Assertion, t *trial) Verdict {
	output, ok := t.JSON()
	if !ok {
		return fail("the output is not JSON")
	}
	where := difference([]byte(output), a.Value)
	return passIf(where == "", "the output differs at "+where)
}

// JSON returns the output if it is JSON, bare or in a code fence.
func (r Result) JSON() (text string, ok bool) {
	if gjson.Valid(r.Output) {
		return r.Output, true
	}
	if fenced := codeFence.FindStringSubmatch(r.Output); fenced != nil && gjson.Valid(fenced[1]) {
		return fenced[1], true
	}
	return "", false
}

var codeFence = regexp.MustCompile("(?is)```(?:json\\w*)?\\s*(.*?)\\s*```\\s*(?:\n|$)")

func judgeFinalState(a Assertion, t *trial) Verdict {
	if len(t.FinalState) == 0 {
		return fail("the result has no final state")
	}
	where := difference(t.FinalState, a.Value)
	return passIf(where == "", "the final state differs at "+where)
}

// difference returns the path, such as $.items[0], at which got lacks what want
// holds, or "". Got may be JSON in a string, which is how OpenAI sends arguments.
func difference(got []byte, want string) string {
	value := gjson.ParseBytes(got)
	if value.Type == gjson.String && gjson.Valid(value.Str) {
		value = gjson.Parse(value.Str)
	}
	return differenceAt("$", value, gjson.Parse(want))
}

// differenceAt compares objects as subsets, lists item by item, and numbers exactly by value.
func differenceAt(path string, got, want gjson.Result) string {
	var same bool
	switch {
	case isRange(want):
		same = got.Type == gjson.Number && inRange(got, want)
	case !got.Exists() || got.Type != want.Type || got.IsArray() != want.IsArray():
	case want.IsArray():
		return listDifference(path, got.Array(), want.Array())
	case want.IsObject():
		return objectDifference(path, got.Map(), want)
	case want.Type == gjson.Number:
		same = got.Raw == want.Raw || compareNumbers(got, want) == 0
	default:
		same = got.Str == want.Str
	}
	if same {
		return ""
	}
	return path
}

func listDifference(path string, got, want []gjson.Result) string {
	if len(got) != len(want) {
		return path
	}
	for i := range want {
		if where := differenceAt(path+"["+strconv.Itoa(i)+"]", got[i], want[i]); where != "" {
			return where
		}
	}
	return ""
}

func objectDifference(path string, got map[string]gjson.Result, want gjson.Result) string {
	for key, value := range want.ForEach {
		if where := differenceAt(path+"."+key.Str, got[key.Str], value); where != "" {
			return where
		}
	}
	return ""
}

// isRange reports whether a wanted value is {"$min": 1, "$max": 5}, or has one of those ends.
func isRange(want gjson.Result) bool {
	if !want.IsObject() {
		return false
	}
	ends := 0
	for key, end := range want.ForEach {
		if key.Str != "$min" && key.Str != "$max" || end.Type != gjson.Number {
			return false
		}
		ends++
	}
	return ends > 0
}

func inRange(number, ends gjson.Result) bool {
	low, high := ends.Get("$min"), ends.Get("$max")
	return (!low.Exists() || compareNumbers(number, low) >= 0) && (!high.Exists() || compareNumbers(number, high) <= 0)
}

func compareNumbers(a, b gjson.Result) int {
	const precision = 512 // bits: far more digits than any real argument has
	x, _, errX := big.ParseFloat(a.Raw, 10, precision, big.ToNearestEven)
	y, _, errY := big.ParseFloat(b.Raw, 10, precision, big.ToNearestEven)
	if errX != nil || errY != nil { // an exponent past all use
		return strings.Compare(a.Raw, b.Raw)
	}
	return x.Cmp(y)
}

func canonicalObject(value string) (string, error) {
	raw, err := Canonical([]byte(value))
	if err != nil || raw[0] != '{' {
		return "", errors.New("want an object")
	}
	return string(raw), nil
}

func subset(value string) (string, error) {
	object, err := canonicalObject(value)
	if object == "{}" {
		return "", errors.New("it is empty, so it would check nothing")
	}
	return object, err
}

func judgeSeconds(a Assertion, t *trial) Verdict { return atMost(a, t.Seconds, "seconds") }

func judgeCost(a Assertion, t *trial) Verdict { return atMost(a, t.Cost, "cost") }

func atMost(a Assertion, measured *float64, name string) Verdict {
	if measured == nil {
		return fail("the result gives no %s", name)
	}
	return passIf(*measured <= gjson.Parse(a.Value).Num, fmt.Sprintf("the result gives %g for %s", *measured, name))
}

func limit(value string) (string, error) {
	number, err := parseMeasure(value)
	return measure(&number), err
}

func parseMeasure(value string) (float64, error) {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || number < 0 || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, errors.New("want a number that is not negative, with no unit")
	}
	return number, nil
}
