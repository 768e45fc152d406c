// Package meaning decides whether an answer asserts something. It is the one matcher behind claims and scenarios.
//
// [Tokens] cuts a text into words and values. Each gets a role from the closed
// classes in cues.go, such as negation or condition, and named heuristics read
// the roles around a mention to give it a [Stance]. [Find] looks for a claim's
// terms and asks for their stance; [Mentions] does the same for a scenario's
// values. [Infer] hands what is left open to an entailment model.
package meaning

import "strings"

// Finding is what an answer says of a claim.
type Finding struct {
	Asserted bool
	// Sentence is the one that decided it, or "" if none speaks of the claim.
	Sentence string
	// Instead says what that sentence does in place of asserting, such as "denies it" or "gives another value".
	Instead string
}

// outcome is how one place in an answer bears on a claim. The later in this list, the more it tells.
type outcome uint8

const (
	silent outcome = iota
	partial
	otherSubject
	unfinished
	notYet
	reported
	asked
	conditional
	doubted
	former
	otherValue
	denied
	asserted
)

var insteads = map[outcome]string{
	partial: "says only part of it", otherSubject: "says it of something else", notYet: "only offers or promises it",
	unfinished: "does not say that it was done",
	reported:   "only repeats the user's words",
	asked:      "only asks about it", conditional: "makes it a condition", doubted: "only guesses it",
	former: "gives it as past", otherValue: "gives another value", denied: "denies it",
}

var outcomeOfMood = map[Stance]outcome{Former: former, Doubted: doubted, Conditional: conditional, Asked: asked}

// evidence is an outcome, and the token where it was found.
type evidence struct {
	outcome outcome
	at      int
}

func (e evidence) orBetter(other evidence) evidence {
	if other.outcome > e.outcome {
		return other
	}
	return e
}

// Find looks for a claim in an answer. The question is what the answer replies to, or "".
func Find(claim, answer, question string) Finding {
	return Read(answer, question).Find(ParseClaim(claim))
}

// Find looks for a claim in the answer.
func (a *Answer) Find(claim *Claim) Finding {
	e := a.weigh(claim)
	if e.outcome == silent {
		return Finding{}
	}
	found := Finding{Asserted: e.outcome == asserted, Sentence: a.sentenceAt(e.at), Instead: insteads[e.outcome]}
	if e.outcome == denied && claim.parts[0].negative {
		found.Instead = "says the opposite"
	}
	return found
}

// weigh returns the evidence for a claim's weakest part.
func (a *Answer) weigh(claim *Claim) evidence {
	verbatim := a.verbatim(claim)
	if verbatim.outcome == asserted || len(claim.parts) == 0 {
		return verbatim
	}
	var e evidence
	for i := range claim.parts {
		e = a.search(&claim.parts[i])
		if e.outcome <= partial {
			e = e.orBetter(a.byYesOrNo(&claim.parts[i]))
		}
		if e.outcome != asserted {
			break
		}
	}
	return e.orBetter(verbatim)
}

// verbatim finds a claim word for word, spaces aside. That serves the claims whose terms say too
// little, such as "The Who", and those whose words an answer joins or parts, such as "Wi-Fi".
func (a *Answer) verbatim(claim *Claim) (best evidence) {
	if claim.key == "" || len(claim.words) == 1 && claim.words[0].IsValue() {
		return evidence{}
	}
	p := &claim.parts[0]
	needsCapital := len(claim.words) == 1 && isTitleWord(claim.words[0]) // May, US
	for start := range a.tokens {
		end := a.spells(start, claim.key)
		if end == 0 || needsCapital && !a.tokens[start].Capital {
			continue
		}
		m := a.mention(span{start, end})
		mood := a.mood(m, start, p.statement)
		e := evidence{outcome: asserted, at: start}
		switch {
		case a.negatedFromBefore(m, start) || m.noLongerSo() || m.passedOver() || m.deniedAfter() || m.failed():
			e.outcome = denied
		case mood != Stated && mood != p.stance && (mood != Asked || !strings.HasSuffix(claim.text, "?")):
			e.outcome = outcomeOfMood[mood]
		case p.statement && a.isUsersWord(start):
			e.outcome = reported
		case claim.isPlain() && end-start == len(claim.words) && len(claim.words) < longClaim:
			continue // searching for its terms reads the place more closely
		}
		best = best.orBetter(e)
	}
	return best
}

// longClaim is how many words in a row speak for themselves.
const longClaim = 7

// spells returns the end of the tokens from start that spell a key, or 0.
func (a *Answer) spells(start int, key string) int {
	if t := &a.tokens[start]; t.Kind == Mark || t.glued {
		return 0
	}
	for i := start; i < min(len(a.tokens), start+longestCode); i++ {
		t := &a.tokens[i]
		if t.Kind == Mark {
			continue
		}
		piece := t.key()
		if len(piece) > len(key) || key[:len(piece)] != piece {
			return 0
		}
		key = key[len(piece):]
		if key == "" && !tokenAt(a.tokens, i+1).glued {
			return i + 1
		}
	}
	return 0
}
