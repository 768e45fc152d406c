package meaning

import "slices"

// Negate returns an English sentence that says the opposite, with the same facts in it.
func Negate(sentence string) string {
	a := Read(sentence, "")
	for i := range a.tokens {
		if t := &a.tokens[i]; a.roles[i]&negation != 0 && (t.is("not") || t.is("never") || t.is("cannot")) {
			return a.withoutNegation(i)
		}
	}
	verb := slices.IndexFunc(a.tokens, func(t Token) bool { return isAuxiliary(&t) && !t.Capital })
	predicate := a.predicate(span{0, len(a.tokens)})
	switch {
	case verb >= 0 && (predicate < 0 || verb < predicate):
		end := a.tokens[verb].End
		return sentence[:end] + " not" + sentence[end:]
	case predicate >= 0:
		start, not := a.tokens[predicate].Start, "not "
		if predicate > 0 && a.roles[predicate-1]&subject != 0 {
			not = "never "
		}
		return sentence[:start] + not + sentence[start:]
	}
	return "It is not true that " + sentence
}

func (a *Answer) withoutNegation(i int) string {
	t, before := &a.tokens[i], tokenAt(a.tokens, i-1)
	switch {
	case t.is("cannot"):
		return a.text[:t.Start] + "can" + a.text[t.End:]
	case before.Kind == Word && before.End == t.Start: // won't
		return a.text[:before.Start] + before.Text + a.text[t.End:]
	}
	return a.text[:t.Start] + a.text[min(len(a.text), t.End+1):]
}
