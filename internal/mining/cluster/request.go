package cluster

import (
	"math/bits"

	"goldset/casefile"
	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Failures are the signals of a record or of several. A graver one has a
// higher bit, so the number orders requests by how badly they went.
type Failures uint8

// The signals. A record does not bear HighCost by itself: that takes the rest of the traffic.
const (
	HighCost Failures = 1 << iota
	ThumbsDown
	Error
	Escalated
	Safety
)

// FailuresOf returns the failures that signals report.
func FailuresOf(s logs.Signals) (f Failures) {
	for bit, set := range [...]bool{s.ThumbsDown, s.Error, s.Escalated, s.Safety} {
		if set {
			f |= ThumbsDown << bit
		}
	}
	return f
}

// Gravity ranks the gravest of the failures, from 1. It is 0 if there is none.
func (f Failures) Gravity() int { return bits.Len8(uint8(f)) }

// Names lists the failures, worst first.
func (f Failures) Names() (names []string) {
	for rank, name := range [...]string{"safety", "escalated", "error", "thumbs_down", "high_cost"} {
		if f&(Safety>>rank) != 0 {
			names = append(names, name)
		}
	}
	return names
}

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
	if t.Count == 0 || other.Failures.Gravity() > t.Failures.Gravity() || t.Failures == 0 && other.Cost > t.Cost {
		t.Worst = other.Worst
	}
	t.Count += other.Count
	t.Failed += other.Failed
	t.Failures |= other.Failures
	t.Cost = max(t.Cost, other.Cost)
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

// Requests returns a request for each turn. Openings and decisions are not told from follow-ups yet.
func (c Conversation) Requests() []Request {
	role := FollowUp
	if c.standsAlone() {
		role = Alone
	}
	requests := make([]Request, len(c.Records))
	var history vectors.Setting
	digested := 0
	for i, pleasantry := range dialogue.Pleasantries(c.Records) {
		r := &c.Records[i]
		history = history.After(r.History[digested:])
		digested = len(r.History)
		requests[i] = Request{Tally: newTally(c.First+i, r), First: int32(c.First + i), Cluster: None, Role: role}
		requests[i].Digest = vectors.NewDigest(r.Input).In(history.With(r.Context, r.Vars))
		if pleasantry {
			requests[i].Role = Pleasantry
		}
	}
	return requests
}

// DigestOf returns the digest of the request that a case stands for.
func DigestOf(c *casefile.Case) vectors.Digest {
	return vectors.NewDigest(c.Input).In(vectors.Setting(0).After(c.History).With(c.Context, c.Vars))
}
