package meaning

import "strings"

// Statements returns the core of each clause that states something, which could stand as a claim.
// That of "Done, I've frozen your card ending in 4417" is "I've frozen your card".
func (a *Answer) Statements() (cores [][]Token) {
	for start, end := 0, 0; start < len(a.tokens); start = end {
		end = start + 1
		for end < len(a.tokens) && a.places[end].clause == a.places[start].clause {
			end++
		}
		predicate := a.predicate(span{start, end})
		if predicate < 0 || a.mood(a.mentionOf(predicate), predicate, true) != Stated {
			continue
		}
		first := predicate
		for first > start && a.roles[first-1]&(clauseEnd|edge) == 0 && a.tokens[first-1].Kind != Mark {
			first--
		}
		cores = append(cores, a.tokens[first:a.endOfCore(predicate, end)])
	}
	return cores
}

// endOfCore returns where the words after a predicate start to be detail.
// The values of "changed it to 8%" and "leaves at 9 am" are none.
func (a *Answer) endOfCore(predicate, limit int) int {
	end := predicate + 1
	for i := end; i < limit && !a.startsDetail(i, predicate); i++ {
		if a.isContent(i) || i == a.particleOf(predicate) || a.tokens[i].is("it") {
			end = i + 1
		}
	}
	return end
}

func (a *Answer) startsDetail(i, predicate int) bool {
	t, next := &a.tokens[i], tokenAt(a.tokens, i+1)
	completesVerb := t.is("to") || i == predicate+1 && a.roles[i]&preposition != 0
	if completesVerb && (next.IsValue() || next.Capital) {
		return false
	}
	describesNoun := strings.HasSuffix(t.Text, "ing") && a.isContent(i-1) && next.IsStop()
	const linking = clauseEnd | or | preposition | to | from | condition
	return t.Kind == Mark || a.roles[i]&linking != 0 || t.IsRelation() || describesNoun
}
