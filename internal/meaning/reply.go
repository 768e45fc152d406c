package meaning

import "slices"

// The heuristics in this file read a plain yes or no together with its question.

// byYesOrNo weighs an answer such as "Yes, we do." The question must have all of the claim. For a no the
// claim must also have all of the question: to "Do you ship there overnight?" it says nothing of shipping.
func (a *Answer) byYesOrNo(p *part) evidence {
	yes, no := a.opensWithYesOrNo()
	if !yes && !no || !p.statement || p.stance != Stated {
		return evidence{}
	}
	asked := a.asked()
	question, ok := asked.yesOrNoQuestion()
	isUnasked := func(t term) bool { return t.excluded && !p.negative || !asked.holds(question, &t) }
	if !ok || slices.ContainsFunc(p.terms, isUnasked) {
		return evidence{}
	}
	asksForDeed := asked.roles[question.start]&(ability|future) != 0 // to "Can you cancel it?" a yes has done nothing
	if asksForDeed && (p.aspect == done || p.aspect == ongoing) && !p.habit {
		return evidence{}
	}
	holds := yes
	for i := question.start; i < question.end; i++ {
		n := slices.IndexFunc(p.terms, func(t term) bool { return asked.matches(&t, i) })
		if n < 0 && no && asked.isContent(i) {
			return evidence{}
		}
		if n == p.key && asked.roots[i].negated { // Is it nonrefundable?
			holds = no
		}
	}
	if holds == p.negative {
		return evidence{outcome: denied}
	}
	return evidence{outcome: asserted}
}

// opensWithYesOrNo reads "Yes", "No", "We do" or "It isn't" before the answer's first mark.
func (a *Answer) opensWithYesOrNo() (yes, no bool) {
	end := slices.IndexFunc(a.tokens, isMark)
	if end < 0 {
		end = len(a.tokens)
	}
	words := a.tokens[:end]
	isShortAnswer := len(words) > 1 && a.roles[0]&subject != 0 && isAuxiliary(&words[1]) &&
		a.roles[1]&(ability|future) == 0
	switch {
	case tokenAt(a.tokens, end).is("?"):
	case len(words) == 1:
		return words[0].is("yes"), words[0].is("no")
	case isShortAnswer && len(words) == 2:
		return true, false
	case isShortAnswer && len(words) == 3:
		return false, words[2].is("not")
	}
	return false, false
}

// yesOrNoQuestion returns the text's only question, if it starts with a verb and has no "not", "or" or "if".
func (a *Answer) yesOrNoQuestion() (question span, ok bool) {
	questions := slices.DeleteFunc(slices.Clone(a.sentences), func(s span) bool {
		return !a.tokens[s.end-1].is("?") && !isAuxiliary(&a.tokens[s.start])
	})
	if len(questions) != 1 {
		return span{}, false
	}
	question = questions[0]
	isTwisted := func(r role) bool { return r&(negation|or|condition) != 0 }
	return question, isAuxiliary(&a.tokens[question.start]) &&
		!slices.ContainsFunc(a.roles[question.start:question.end], isTwisted)
}
