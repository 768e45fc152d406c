package review

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/corpus"
)

// perInput bounds how many records with a complaint, and how many without, are
// kept for one wording, so that a popular request costs no more than a rare one.
const perInput = 4

// outputs finds the logged answers to the cards' inputs.
type outputs struct {
	records   *corpus.Corpus
	exchanges int
	byWording map[uint64]*answers
	stale     bool
}

type answers struct{ complaints, others []int }

// index reads the cache once. Without one, a card still has its own suggestion.
func (s *Session) index() *outputs {
	o := &outputs{byWording: map[uint64]*answers{}}
	records, err := s.src.Records()
	if err != nil || records.Len() == 0 {
		return o
	}
	for _, e := range s.queue {
		if c := e.item.Case; c != nil {
			o.byWording[wording(c.Input, len(c.History) > 0)] = &answers{}
		}
	}
	o.records = records
	err = records.Heads(0, func(i int, h corpus.Head) error {
		o.exchanges += max(1, h.Count)
		if found := o.byWording[wording(h.Input, h.History != 0)]; found != nil {
			list := &found.others
			if cluster.FailuresOf(h.Signals) != 0 {
				list = &found.complaints
			}
			if len(*list) < perInput {
				*list = append(*list, i)
			}
		}
		return nil
	})
	if err != nil {
		return &outputs{}
	}
	return o
}

func wording(input string, hasHistory bool) uint64 {
	key := vectors.NewDigest(input).Key
	if hasHistory {
		return ^key
	}
	return key
}

// logged returns the distinct answers that the log holds for a case's conversation.
func (s *Session) logged(c *casefile.Case) []Output {
	if s.outputs == nil || s.outputs.stale {
		s.outputs = s.index()
	}
	logged := []Output{}
	if c.Suggestion != "" || len(c.Source.ToolCalls) > 0 {
		logged = append(logged, Output{Text: c.Suggestion, calls: c.Source.ToolCalls, Complaint: gravity(c.Source.Reasons) != 0})
	}
	found := s.outputs.byWording[wording(c.Input, len(c.History) > 0)]
	if found == nil {
		return logged
	}
	traced := false // whether the suggestion's own signals have been seen, which say more than the card's
	for _, i := range slices.Concat(found.complaints, found.others) {
		r, err := s.outputs.records.At(i)
		if err != nil { // another program has rewritten the cache
			s.outputs.stale = true
			break
		}
		if !slices.EqualFunc(r.History, c.History, casefile.Turn.Equal) || r.Output == "" && len(r.ToolCalls) == 0 {
			continue
		}
		complaint := cluster.FailuresOf(r.Signals) != 0
		switch at := slices.IndexFunc(logged, func(o Output) bool { return o.Text == r.Output }); {
		case at < 0:
			logged = append(logged, Output{Text: r.Output, Note: r.Note, calls: r.ToolCalls, Complaint: complaint})
		case at == 0 && !traced && r.Output == c.Suggestion:
			logged[0].Complaint, logged[0].Note, traced = complaint, r.Note, true
		}
	}
	return logged
}
