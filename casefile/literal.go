package casefile

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// The assertions that read an answer letter by letter.

func judgeMustMention(a Assertion, t *trial) Verdict {
	return passIf(mentions(t.Output, a.Value), "the output does not mention it")
}

func judgeMustNotMention(a Assertion, t *trial) Verdict {
	return passIf(!mentions(t.Output, a.Value), "the output holds it")
}

func judgeEquals(a Assertion, t *trial) Verdict {
	return passIf(t.Output == a.Value, "the output differs")
}

func judgeRegex(a Assertion, t *trial) Verdict {
	matched, err := regexp.MatchString(a.Value, t.Output)
	return passIf(matched && err == nil, "the output does not match")
}

func judgeNotRegex(a Assertion, t *trial) Verdict {
	matched, err := regexp.MatchString(a.Value, t.Output)
	return passIf(!matched && err == nil, "the output matches")
}

// mentions lower-cases by Unicode's full rules, as JavaScript runners do.
func mentions(output, text string) bool {
	return strings.Contains(lower(output), lower(text))
}

func lower(text string) string {
	if !strings.ContainsAny(text, "Σİ") { // the two letters for which those rules differ from the simple ones
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func checkRegex(pattern string) error {
	_, err := regexp.Compile(pattern)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return errors.New(invalid.Code.String()) // the whole message would quote the case, which may be in the holdout
	}
	return err
}

// slashed matches a pattern as JavaScript writes it: /\d+ days/i.
var slashed = regexp.MustCompile(`^/((?:[^/\\]|\\.)+)/([gimsu]*)$`)

// understandRegex takes the slashes off such a pattern. A plain path, such as /orders/, keeps them.
func understandRegex(typed string) (string, error) {
	parts := slashed.FindStringSubmatch(strings.TrimSpace(typed))
	if parts == nil {
		return typed, nil
	}
	pattern, flags := parts[1], parts[2]
	if flags == "" && regexp.QuoteMeta(pattern) == pattern && !strings.Contains(pattern, " ") {
		return typed, nil
	}
	if flags == "" {
		return "", errors.New(`leave out the slashes around the pattern, or write \/ where the answer must hold a slash`)
	}
	flags = strings.NewReplacer("g", "", "u", "").Replace(flags)
	if flags == "" {
		return pattern, nil
	}
	return "(?" + flags + ")" + pattern, nil
}
