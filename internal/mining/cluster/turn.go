package cluster

import (
	"context"
	"strings"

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

	cluster int32
	acts    bool // it calls a tool that stands for its cluster
	opens   bool // it is the first turn of an episode: a run of turns on one task
}

const (
	replyBytes = 400
	// historyTurns is how many messages count of a history that has no records of its own.
	historyTurns = 12
)

// turnsOf returns the turns of a conversation other than pleasantries.
func turnsOf(c conversation) []turn {
	history := c.records[0].History
	turns := earlierTurns(history[max(0, len(history)-historyTurns):])
	for i, pleasantry := range dialogue.Pleasantries(c.records) {
		if r := &c.records[i]; !pleasantry {
			turns = append(turns, turn{
				record: c.first + i, tools: dialogue.Tools(r.ToolCalls),
				input: vectors.Searched(r.Input), reply: vectors.Clip(r.Output, replyBytes),
			})
		}
	}
	return turns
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

// cloneTurns lets turns outlive the batch that they were read in.
func cloneTurns(turns []turn) []turn {
	for i := range turns {
		turns[i].input, turns[i].reply = strings.Clone(turns[i].input), strings.Clone(turns[i].reply)
	}
	return turns
}

func flatten(conversations [][]turn) (all []*turn) {
	for _, turns := range conversations {
		for i := range turns {
			all = append(all, &turns[i])
		}
	}
	return all
}

// texts returns the input of each turn without its template, and after those the reply of each.
func (t *Traffic) texts(turns []*turn) []string {
	texts := t.Templates.Gists(parallel.Map(turns, func(u *turn) string { return u.input }))
	for i, u := range turns {
		u.input, texts = texts[i], append(texts, u.reply)
	}
	return texts
}

// setVectors gives turns their vectors, from those of their [Traffic.texts].
func (t *Traffic) setVectors(turns []*turn, texts []string, points []vectors.Vector) {
	words := t.Space.Words(texts[:len(turns)], points[:len(turns)])
	parallel.Ranges(len(turns), func(from, to int) {
		var sum vectors.Sum
		for i := from; i < to; i++ {
			sum.Add(points[i], 1)
			if turns[i].reply != "" {
				sum.Add(points[len(turns)+i], 1)
			}
			turns[i].words = words[i]
			turns[i].vector, _ = sum.Take()
		}
	})
}

func (t *Traffic) embed(ctx context.Context, turns []*turn) error {
	texts := t.texts(turns)
	points, err := t.Space.Vectors(ctx, texts)
	if err == nil {
		t.setVectors(turns, texts, points)
	}
	return err
}

// episodes cuts a conversation where a turn opens another task.
func episodes(turns []turn) (all [][]turn) {
	from := 0
	for i := 1; i <= len(turns); i++ {
		if i == len(turns) || turns[i].opens {
			all, from = append(all, turns[from:i]), i
		}
	}
	return all
}
