package audit

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/workspace"
)

// weakened reports whether a contract lost an assertion, or had one loosened.
// An assertion whose value gave way to another, as 30 days to 14 days, has only changed.
func weakened(old, item *workspace.Item) bool {
	lost := onlyIn(old.Clauses(), item.Clauses(), asIs)
	return len(lost) > countReplaced(old.Rules(), item.Rules())
}

// countReplaced counts the assertions that each gave way to one of the same kind which is no looser.
func countReplaced(before, after []casefile.Assertion) (count int) {
	gained := onlyIn(after, before, casefile.Assertion.String)
	for _, a := range onlyIn(before, after, casefile.Assertion.String) {
		i := slices.IndexFunc(gained, func(b casefile.Assertion) bool { return b.Kind == a.Kind && !loosens(a, b) })
		if i >= 0 {
			gained = slices.Delete(gained, i, i+1)
			count++
		}
	}
	return count
}

// loosens reports whether b is a with something taken away that it asked for. Both are of one kind.
func loosens(a, b casefile.Assertion) bool {
	spec := a.Kind.Spec()
	switch {
	case spec.Reads == casefile.Measures:
		return gjson.Parse(b.Value).Num > gjson.Parse(a.Value).Num
	case a.Kind == casefile.NoOtherCalls:
		return b.Texts() != nil && (a.Texts() == nil || isPartOf(b.Texts(), a.Texts()))
	case a.Kind == casefile.Regex && strings.Contains("|"+b.Value+"|", "|"+a.Value+"|"): // it gained an alternative
		return true
	case !a.Kind.Textual() && !spec.Forbids && widensRange(gjson.Parse(a.Value), gjson.Parse(b.Value)):
		return true
	case (a.List || b.List) && spec.Forbids:
		return isPartOf(b.Texts(), a.Texts())
	case a.List || b.List: // more ways to pass
		return len(b.Texts()) > len(a.Texts())
	case spec.Forbids: // it now takes more to fail
		return isPartOf(wordsOf(a), wordsOf(b))
	}
	return isPartOf(wordsOf(b), wordsOf(a))
}

// widensRange reports whether b has a range that takes in the number or the range which a has there, and more.
func widensRange(a, b gjson.Result) bool {
	lowA, highA, isNumeric := ends(a)
	lowB, highB, _ := ends(b)
	if isNumeric {
		return lowB <= lowA && highB >= highA && (lowB < lowA || highB > highA)
	}
	for key, member := range a.Map() {
		if widensRange(member, b.Map()[key]) {
			return true
		}
	}
	return false
}

func ends(value gjson.Result) (low, high float64, isNumeric bool) {
	if value.Type == gjson.Number {
		return value.Num, value.Num, true
	}
	low, high = math.Inf(-1), math.Inf(1)
	if end := value.Get("$min"); end.Exists() {
		low, isNumeric = end.Num, true
	}
	if end := value.Get("$max"); end.Exists() {
		high, isNumeric = end.Num, true
	}
	return low, high, isNumeric
}

func wordsOf(a casefile.Assertion) []string {
	return slices.DeleteFunc(split(strings.ToLower(a.Value)), func(word string) bool {
		return !strings.ContainsFunc(word, unicode.IsLetter) && !strings.ContainsFunc(word, unicode.IsDigit)
	})
}

func isPartOf(part, whole []string) bool {
	return len(part) < len(whole) && len(onlyIn(part, whole, asIs)) == 0
}
