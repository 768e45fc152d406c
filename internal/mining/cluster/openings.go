package cluster

import (
	"math"

	"goldset/internal/mining/vectors"
)

// Openings tells the wording of a new request ("I need to…") from that of a
// follow-up ("yes, that one"). It is a naive Bayes model, learnt from the log's
// own first turns, so it works in any language.
type Openings struct {
	LogOdds []float32 // by term of the lexicon
	// Gap is how much higher first turns score than later ones. It is near 0 in a
	// log where each turn asks something new, and then a change of task costs nothing.
	Gap float32
}

func (o *Openings) score(words vectors.Vector) (score float32) {
	for n, d := range words.Dims {
		score += words.Values[n] * o.LogOdds[d]
	}
	return score
}

// likely reports whether a turn with this score is a new request by its wording alone.
func (o *Openings) likely(score float32) bool { return score > 1.5*(o.Gap-2) }

// switchCost is how much better, in summed cosines, another task must suit the turns from one with this score on.
func (o *Openings) switchCost(score float32) float32 { return max(0.01, o.Gap/30*(o.Gap-score)) }

// learn finds what a new request looks like: from first turns, and then from the later
// ones that seem so. It marks those turns. terms is the size of the lexicon.
func (o *Openings) learn(conversations [][]turn, terms int) {
	for _, turns := range conversations {
		if len(turns) > 0 {
			turns[0].opens = true
		}
	}
	turns := flatten(conversations)
	scores := o.fit(turns, terms)
	o.measureGap(turns, scores)
	for _, c := range conversations {
		o.cut(c, scores[:len(c)])
		scores = scores[len(c):]
	}
	o.fit(turns, terms)
}

// fit learns the odds from the turns that open a task and those that do not. It
// returns each turn's score by the other turns alone.
func (o *Openings) fit(turns []*turn, terms int) []float32 {
	opening, later := termCounts{make([]float32, terms), 1}, termCounts{make([]float32, terms), 1}
	for _, u := range turns {
		if u.opens {
			opening.add(u.words)
		} else {
			later.add(u.words)
		}
	}
	smoothing := 2 / float32(len(turns)+1)
	logOdds := func(inOpening, inLater float32) float32 {
		return float32(math.Log(float64((inOpening/opening.turns + smoothing) / (inLater/later.turns + smoothing))))
	}
	o.LogOdds = make([]float32, terms)
	for d := range o.LogOdds {
		o.LogOdds[d] = logOdds(opening.holding[d], later.holding[d])
	}
	scores := make([]float32, len(turns))
	for i, u := range turns {
		for n, d := range u.words.Dims {
			if u.opens {
				scores[i] += u.words.Values[n] * logOdds(opening.holding[d]-1, later.holding[d])
			} else {
				scores[i] += u.words.Values[n] * logOdds(opening.holding[d], later.holding[d]-1)
			}
		}
	}
	return scores
}

type termCounts struct {
	holding []float32 // by term: how many turns hold it
	turns   float32
}

func (c *termCounts) add(words vectors.Vector) {
	c.turns++
	for _, d := range words.Dims {
		c.holding[d]++
	}
}

// measureGap sets the gap. A few conversations cannot show it, so it starts from that of a task-oriented chat.
func (o *Openings) measureGap(turns []*turn, scores []float32) {
	const usualGap, worthConversations = 3, 10
	var openingSum, openings, laterSum, laters float32
	for i, u := range turns {
		if u.opens {
			openingSum += scores[i]
			openings++
		} else {
			laterSum += scores[i]
			laters++
		}
	}
	seen, evidence := openingSum/max(openings, 1)-laterSum/max(laters, 1), min(openings, laters)
	o.Gap = (min(seen, usualGap)*evidence + usualGap*worthConversations) / (evidence + worthConversations)
}

// cut makes a first guess at where the tasks of a conversation start: between
// the calls of two tasks, at the turn most like a new request, and after the last call wherever one is likely.
func (o *Openings) cut(turns []turn, scores []float32) {
	acted := None
	for i := range turns {
		if !turns[i].acts {
			continue
		}
		if acted != None && turns[acted].cluster != turns[i].cluster {
			start := acted + 1
			for j := start; j <= i; j++ {
				if scores[j] > scores[start] {
					start = j
				}
			}
			turns[start].opens = true
		}
		acted = i
	}
	for i := max(acted, 0) + 1; i < len(turns); i++ {
		turns[i].opens = o.likely(scores[i])
	}
}
