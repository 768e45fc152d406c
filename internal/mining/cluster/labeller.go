package cluster

import (
	"context"
	"slices"

	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// A Labeller finds the clusters of records that were not among those clustered.
type Labeller struct {
	traffic  *Traffic
	placer   *Placer
	profiles *vectors.Index
}

// NewLabeller labels with t's clusters. Its space must be ready for use.
func (t *Traffic) NewLabeller() *Labeller {
	return &Labeller{t, NewPlacer(t.Centres, t.Space.Dense()), t.profiles()}
}

// A Label is where a record belongs.
type Label struct {
	Placement
	Role Role
	// Asks is whether the record is worded as a new request, though it may resemble no other cluster.
	Asks bool
}

// Label labels the records of whole conversations.
func (l *Labeller) Label(ctx context.Context, records []logs.Record) ([]Label, error) {
	labels := slices.Repeat([]Label{{Placement: Placement{Cluster: None}, Role: Pleasantry}}, len(records))
	var batch []conversation
	first := 0
	for run := range logs.Conversations(records) {
		batch, first = append(batch, conversation{first, run}), first+len(run)
	}
	isRecord := func(record int) bool { return record != None }
	return labels, l.label(ctx, batch, isRecord, func(record int, label Label) { labels[record] = label })
}

// label calls found for each needed record of a batch that is no pleasantry.
func (l *Labeller) label(
	ctx context.Context, batch []conversation, needed func(int) bool, found func(int, Label),
) error {
	var alone []turn
	var inputs []string
	var conversations [][]turn
	for _, c := range batch {
		if !standsAlone(c.records) {
			conversations = append(conversations, turnsOf(c))
		} else if needed(c.first) && !dialogue.Pleasantries(c.records)[0] {
			alone = append(alone, turn{record: c.first, tools: dialogue.Tools(c.records[0].ToolCalls)})
			inputs = append(inputs, c.records[0].Input)
		}
	}
	t := l.traffic
	points, err := t.Space.Vectors(ctx, t.Templates.Gists(inputs))
	if err != nil {
		return err
	}
	for i, p := range l.placer.Place(points) {
		t.noteAction(&alone[i])
		if alone[i].acts {
			p.Cluster = alone[i].cluster
		}
		found(alone[i].record, Label{p, Alone, true})
	}
	if err := t.embed(ctx, flatten(conversations)); err != nil {
		return err
	}
	t.follow(conversations, l.profiles)
	for _, c := range conversations {
		for i := range c {
			if needed(c[i].record) {
				found(c[i].record, t.labelTurn(&c[i], i == 0))
			}
		}
	}
	return nil
}

// labelTurn describes a turn that has its cluster. A later turn that changes the
// task with "not now" is no opening: it must also be worded as a request.
func (t *Traffic) labelTurn(u *turn, first bool) Label {
	label := Label{Placement: Placement{Cluster: u.cluster}, Role: FollowUp}
	label.Asks = first || t.Openings.likely(t.Openings.score(u.words))
	switch opens := u.opens && label.Asks; {
	case opens && u.acts:
		label.Role = OpeningDecision
	case u.acts:
		label.Role = Decision
	case opens:
		label.Role = Opening
	}
	if label.Role.Opens() && u.cluster != None {
		label.Fit = u.vector.Dot(t.Centres[u.cluster])
	}
	return label
}
