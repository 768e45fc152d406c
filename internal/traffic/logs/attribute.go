package logs

import (
	"cmp"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
)

// Attribute gives the signals and the note of a verdict on a whole conversation
// to the turns where it probably went wrong.
func Attribute(turns []*Record, verdict *Record) {
	raised := verdict.Signals
	raised.Cost = 0
	if raised == (Signals{}) && verdict.Note == "" {
		return
	}
	for _, i := range suspects(turns, raised) {
		turns[i].Signals.add(raised)
		turns[i].Note = cmp.Or(verdict.Note, turns[i].Note)
	}
}

// suspects returns the turns with a sign of trouble; failing those, the ones that
// changed something; failing those, the last one that asked for anything.
func suspects(turns []*Record, raised Signals) []int {
	var troubled, acted []int
	for i, r := range turns {
		corrected := i+1 < len(turns) && corrects(turns[i+1], r)
		correcting := i > 0 && corrects(r, turns[i-1])
		if corrected || correcting || r.Signals.Error || r.Signals.Safety || r.Signals.Escalated {
			troubled = append(troubled, i)
		}
		if slices.ContainsFunc(r.ToolCalls, func(c casefile.ToolCall) bool { return ChangesState(c.Name) }) {
			acted = append(acted, i)
		}
	}
	last := len(turns) - 1
	for last > 0 && closes(turns[last]) {
		last--
	}
	unanswered := turns[last].Output == "" && turns[last].ToolCalls == nil
	switch {
	case raised.Error && unanswered:
		return []int{last}
	case troubled != nil:
		return troubled
	case acted != nil:
		return acted
	}
	return []int{last}
}

// spacedWords returns the words at the start of a message in lower case, with a space on both sides of each.
func spacedWords(s string) string {
	const enough = 300
	start := apostrophes.Replace(strings.ToLower(s[:min(len(s), enough)]))
	return " " + strings.Join(NameWords(start), " ") + " "
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

func hasPhrase(words string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(words, " "+phrase+" ") })
}

// corrects reports whether a turn objects to the answer before it, as "No, I said Friday" does.
// A "no" that answers a question is no objection.
func corrects(r, before *Record) bool {
	words := spacedWords(r.Input)
	if hasPhrase(words, "thats wrong", "is wrong", "youre wrong", "the wrong", "not right", "not correct", "incorrect",
		"not what i", "i said", "i meant", "i asked for", "i told you", "i didnt ask", "i didnt say", "i did not ask",
		"you misunderstood", "didnt work", "doesnt work", "did not work") {
		return true
	}
	return strings.HasPrefix(words, " no ") && !strings.Contains(before.Output, "?") && !closes(r)
}

// closes reports whether a turn only thanks or takes leave.
func closes(r *Record) bool {
	words := spacedWords(r.Input)
	if r.ToolCalls != nil || strings.Contains(r.Input, "?") || hasPhrase(words, "but", "also", "please") {
		return false
	}
	atMostTwoWords := strings.Count(words, " ") <= 3
	return atMostTwoWords && hasPhrase(words, "ok", "okay", "great", "cool", "fine", "stop") ||
		hasPhrase(words, "thanks", "thank", "thx", "cheers", "bye", "goodbye", "thats all", "thats it", "that is all",
			"nothing else", "never mind", "nevermind", "forget it", "gracias", "merci", "danke")
}

// HandsOff reports whether a tool passes the user to a person, going by its name.
func HandsOff(tool string) bool {
	name := tree.Fold(tool)
	for _, sign := range [...]string{"escalate", "tohuman", "toahuman", "humanagent", "requesthuman", "liveagent"} {
		if strings.Contains(name, sign) {
			return true
		}
	}
	// "transfer_to_billing_agent" and "handoff_to_triage" pass the user to another bot.
	return name == "handoff" || name == "handover" || name == "humanhandoff"
}

var (
	readingWords = tree.NamesOf("get list find search lookup look fetch read check query retrieve show view describe",
		"calculate count verify validate status")
	writingVerbs = tree.NamesOf("add apply approve assign block book buy cancel change charge close create deactivate",
		"delete disable edit exchange insert issue make modify move order pay place post purchase refund remove",
		"renew rent reschedule reserve reset return save schedule send set submit subscribe transfer unsubscribe",
		"update upgrade write")
)

// ChangesState reports whether a tool does something and does not only look, going by the verbs in its name.
func ChangesState(tool string) bool {
	words := NameWords(tool)
	return slices.ContainsFunc(words, writingVerbs.Has) && !slices.ContainsFunc(words, readingWords.Has)
}
