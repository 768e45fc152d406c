package cluster

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Failures are the failure signals of a record or of several, as bits.
type Failures uint8

// The failure signals, worst first.
const (
	Safety Failures = 1 << iota
	Escalated
	Error
	ThumbsDown
)

// FailuresOf returns the failures that signals report.
func FailuresOf(s logs.Signals) (f Failures) {
	for bit, set := range [...]bool{s.Safety, s.Escalated, s.Error, s.ThumbsDown} {
		if set {
			f |= 1 << bit
		}
	}
	return f
}

// Worst returns the gravest of the failures, or 0.
func (f Failures) Worst() Failures { return f & -f }

// A Tally sums up how some records went.
type Tally struct {
	Count    int   // exchanges
	Failed   int   // exchanges with a failure
	Worst    int32 // the first record with the gravest failure, or else the costliest
	Cost     float32
	Failures Failures
}

func newTally(record int, r *logs.Record) Tally {
	t := Tally{Count: max(1, r.Count), Worst: int32(record), Cost: float32(r.Signals.Cost)}
	t.Failures = FailuresOf(r.Signals)
	if t.Failures != 0 {
		t.Failed = t.Count
	}
	return t
}

// Add counts other in t.
func (t *Tally) Add(other Tally) {
	worse := (t.Failures | other.Failures).Worst() != t.Failures.Worst()
	if t.Count == 0 || worse || t.Failures == 0 && other.Cost > t.Cost {
		t.Worst = other.Worst
	}
	t.Count, t.Failed = t.Count+other.Count, t.Failed+other.Failed
	t.Failures, t.Cost = t.Failures|other.Failures, max(t.Cost, other.Cost)
}

// A Role is the part that a request plays in its conversation.
type Role uint8

// The roles.
const (
	Alone           Role = iota // it is the whole conversation
	Opening                     // it asks for a task
	Decision                    // the system acted on it, with a tool that does the task
	OpeningDecision             // it is both
	FollowUp                    // any other turn of a task
	Pleasantry                  // it asks for nothing, and has no intent
)

// Opens reports whether the request says by itself what the user wants.
func (r Role) Opens() bool { return r == Alone || r == Opening || r == OpeningDecision }

// A Request stands for all the records with the same wording, history, context and vars.
type Request struct {
	Tally
	vectors.Digest
	First   int32 // record
	Cluster int32
	Role    Role
}

// AppendRequests appends a request for each turn of a conversation, whose first record has that index.
// Openings and decisions are not told from follow-ups yet.
func AppendRequests(requests []Request, first int, conversation []logs.Record) []Request {
	role := FollowUp
	if standsAlone(conversation) {
		role = Alone
	}
	var history vectors.Setting
	digested := 0
	for i, pleasantry := range dialogue.Pleasantries(conversation) {
		r := &conversation[i]
		history, digested = history.After(r.History[digested:]), len(r.History)
		q := Request{Tally: newTally(first+i, r), First: int32(first + i), Cluster: None, Role: role}
		q.Digest = vectors.NewDigest(r.Input).In(history.With(r.Context, r.Vars))
		if pleasantry {
			q.Role = Pleasantry
		}
		requests = append(requests, q)
	}
	return requests
}

func standsAlone(conversation []logs.Record) bool {
	byUser := func(turn casefile.Turn) bool { return turn.Role == "user" }
	return len(conversation) == 1 && !slices.ContainsFunc(conversation[0].History, byUser)
}

// DigestOf returns the digest of the request that a case stands for.
func DigestOf(c *casefile.Case) vectors.Digest {
	return vectors.NewDigest(c.Input).In(vectors.Setting(0).After(c.History).With(c.Context, c.Vars))
}
