package cluster

import (
	"context"
	"iter"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
)

// A turn is a request and its reply, as tasks are found in them.
type turn struct {
	record       int // or [None], if only a later record's history has it
	input, reply string
	tools        []string

	words  vectors.Vector // of the input
	vector vectors.Vector // of both: "yes, that one" says little, but "your table is booked" does

	nearest vectors.Match // of the centres
	cluster int32
	acts    bool // it calls a tool that stands for its cluster
	opens   bool // it is the first turn of an episode: a run of turns on one task
	asks    bool // it is worded as a new request
}

// role describes a turn that was followed. One that changes the task with "not now" is no opening.
func (u *turn) role() Role {
	switch opening := u.opens && u.asks; {
	case opening && u.acts:
		return OpeningDecision
	case u.acts:
		return Decision
	case opening:
		return Opening
	}
	return FollowUp
}

const (
	replyBytes = 400
	// historyTurns is how many messages count of a history that has no records of its own.
	historyTurns = 12
)

// turns returns the turns other than pleasantries. A request that stands alone speaks for itself, without its reply.
func (c Conversation) turns() []turn {
	history := c.Records[0].History
	turns := earlierTurns(history[max(0, len(history)-historyTurns):])
	alone := c.standsAlone()
	for i, pleasantry := range dialogue.Pleasantries(c.Records) {
		if pleasantry {
			continue
		}
		u := c.request(i)
		if !alone {
			u.reply = vectors.Clip(c.Records[i].Output, replyBytes)
		}
		turns = append(turns, u)
	}
	return turns
}

// request returns the turn of a record, without its reply.
func (c Conversation) request(i int) turn {
	r := &c.Records[i]
	return turn{record: c.First + i, input: vectors.Searched(r.Input), tools: dialogue.Tools(r.ToolCalls)}
}

func earlierTurns(history []casefile.Turn) (turns []turn) {
	for _, message := range history {
		if message.Role == "user" && !dialogue.Pleasantry(message.Content) {
			turns = append(turns, turn{record: None, input: vectors.Searched(message.Content)})
		} else if message.Role == "assistant" && len(turns) > 0 {
			last := &turns[len(turns)-1]
			last.reply = vectors.Clip(message.Content, replyBytes)
			last.tools = append(last.tools, dialogue.Tools(message.ToolCalls)...)
		}
	}
	return turns
}

func flatten(conversations [][]turn) []*turn {
	all := make([]*turn, 0, len(conversations))
	for _, turns := range conversations {
		for i := range turns {
			all = append(all, &turns[i])
		}
	}
	return all
}

func inputsOf(turns []*turn) []string {
	return parallel.Map(turns, func(u *turn) string { return u.input })
}

func vectorsOf(turns []*turn) []vectors.Vector {
	return parallel.Map(turns, func(u *turn) vectors.Vector { return u.vector })
}

// cannedReplies lists those that a third of the turns have, as when a gateway masks every output.
func cannedReplies(turns []*turn) (canned []string) {
	const least = 10
	counts := map[string]int{}
	for _, u := range turns {
		counts[u.reply]++
		if counts[u.reply] == max(least, len(turns)/3) {
			canned = append(canned, u.reply)
		}
	}
	return canned
}

// embed takes turns out of their templates, and gives them their vectors. If t has no space yet, they make it.
func (t *Traffic) embed(ctx context.Context, turns []*turn) error {
	inputs := t.Templates.Gists(inputsOf(turns))
	unanswered := func(u *turn) bool { return u.reply == "" || slices.Contains(t.Canned, u.reply) }
	answered := slices.DeleteFunc(slices.Clone(turns), unanswered)
	texts := slices.Concat(inputs, parallel.Map(answered, func(u *turn) string { return u.reply }))
	if t.Space.Lexicon == nil {
		t.Space.Lexicon = vectors.Learn(texts)
	}
	points, err := t.Space.Vectors(ctx, texts)
	if err != nil {
		return err
	}
	words, replies := t.Space.Words(inputs, points), points[len(inputs):]
	for i, u := range turns {
		u.input, u.words, u.vector = inputs[i], words[i], points[i]
	}
	parallel.Ranges(len(answered), func(from, to int) {
		var sum vectors.Sum
		for i := from; i < to; i++ {
			sum.Add(answered[i].vector, 1)
			sum.Add(replies[i], 1)
			answered[i].vector, _ = sum.Take()
		}
	})
	return nil
}

// episodes cuts conversations where a turn opens another task.
func episodes(conversations ...[]turn) iter.Seq[[]turn] {
	return func(yield func([]turn) bool) {
		for _, turns := range conversations {
			from := 0
			for i := 1; i <= len(turns); i++ {
				if i < len(turns) && !turns[i].opens {
					continue
				}
				if !yield(turns[from:i]) {
					return
				}
				from = i
			}
		}
	}
}
