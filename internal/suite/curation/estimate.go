package curation

import (
	"math"
	"slices"
	"strings"

	"goldset/internal/base/stats"
	"goldset/internal/suite/outputs"
	"goldset/review/deck"
)

// A version's outputs had different chances of being judged, so its accuracy is estimated within these strata.
const (
	steady   = iota // as in the previous version, or for a new input: drawn at random, or with a verdict that carried
	changed         // differs from an output that was judged: dealt first
	replaced        // differs from an output that nobody judged: drawn at random, and no verdict can carry to it
	strata
)

func (h *history) stratumOf(id string) int {
	inPrevious := func(prefix string) bool {
		at, _ := slices.BinarySearchFunc(h.previous, prefix, func(o outputs.Output, prefix string) int {
			return strings.Compare(o.ID, prefix)
		})
		return at < len(h.previous) && strings.HasPrefix(h.previous[at].ID, prefix)
	}
	switch {
	case h.last.changed(id):
		return changed
	case inPrevious(outputs.SubjectOf(id)) && !inPrevious(id):
		return replaced
	}
	return steady
}

type stratum struct {
	outputs, judged, correct int
	cards                    int // distinct, among the judged
	lastCard                 string
}

// add takes the outputs in order of id.
func (s *stratum) add(id string, judged, correct bool) {
	s.outputs++
	if !judged {
		return
	}
	s.judged++
	if correct {
		s.correct++
	}
	if id != s.lastCard {
		s.cards++
		s.lastCard = id
	}
}

type stratifiedSample [strata]stratum

// estimate weighs each stratum's rate by its share of the outputs. One with no verdict is taken to be like
// the nearest one that has some. The interval rests on Kish's effective sample size.
func (sample stratifiedSample) estimate() (*float64, *deck.Interval) {
	if sample[changed].outputs > 0 && sample[changed].judged == 0 {
		return nil, nil // the verdicts that carried would hide whatever broke
	}
	var sampled []stratum
	waiting, total := 0, 0
	for _, s := range sample {
		total += s.outputs
		switch {
		case s.judged > 0:
			s.outputs += waiting
			waiting = 0
			sampled = append(sampled, s)
		case len(sampled) > 0:
			sampled[len(sampled)-1].outputs += s.outputs
		default:
			waiting += s.outputs
		}
	}
	if len(sampled) == 0 {
		return nil, nil
	}
	var share, spread float64
	for _, s := range sampled {
		weight := float64(s.outputs) / float64(total)
		share += weight * float64(s.correct) / float64(s.judged)
		spread += weight * weight / float64(s.cards)
	}
	return rate(min(1, share), int(math.Round(1/spread)))
}

// proportion returns count/of and its interval, or nils if of is 0.
func proportion(count, of int) (*float64, *deck.Interval) {
	if of == 0 {
		return nil, nil
	}
	return rate(float64(count)/float64(of), of)
}

func rate(share float64, trials int) (*float64, *deck.Interval) {
	interval := stats.Wilson(share, trials)
	return new(round(share)), &deck.Interval{round(interval[0]), round(interval[1])}
}

// round keeps a report the same on every processor.
func round(x float64) float64 { return math.Round(x*1e6) / 1e6 }
