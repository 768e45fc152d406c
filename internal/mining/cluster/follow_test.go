package cluster_test

import (
	"math"
	"slices"
	"testing"

	"goldset/examples"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/traffic/logs"
)

func TestTurnsFollowTheirTask(t *testing.T) {
	for _, conversations := range []int{6, 60, 3500} { // the last has more turns than are sampled
		records, tasks := ct.Tasks(conversations, true)
		in := ct.Learn(t, records, nil)
		for i, task := range tasks {
			if got := in.OfRecord(i); got != task {
				t.Fatalf("of %d conversations, %q has the intent %q, not %q", conversations, records[i].Input, got, task)
			}
		}
		total := 0.0
		for _, intent := range in.Catalog.Intents {
			total += intent.Share
		}
		if math.Abs(total-1) > 1e-6 || len(in.Catalog.Tools) != 4 {
			t.Errorf("got\n%s", in.Catalog.Marshal())
		}
	}
}

func TestTurnsFollowTheirTaskWithoutTools(t *testing.T) {
	records, tasks := ct.Tasks(60, false)
	in := ct.Learn(t, records, nil)
	if share := agreement(in, tasks); share < 0.99 || len(in.Catalog.Intents) != 3 {
		t.Errorf("the intents agree with the tasks on %.2f:\n%s", share, in.Catalog.Marshal())
	}
}

func TestATurnLoggedAloneFollowsItsHistory(t *testing.T) {
	all, allTasks := ct.Tasks(60, true)
	var records []logs.Record
	var tasks []string
	for i, r := range all {
		if r.Turn == 2 {
			r.Continues = false
			records, tasks = append(records, r), append(tasks, allTasks[i])
		}
	}
	if in := ct.Learn(t, records, nil); agreement(in, tasks) < 1 || len(in.Catalog.Intents) != 3 {
		t.Errorf("got\n%s", in.Catalog.Marshal())
	}
}

func TestUnrelatedQuestionsInOneSessionKeepTheirOwnIntents(t *testing.T) {
	alone, topics := ct.Sample(t, examples.SupportBot)
	for _, reply := range []string{"", "Content is masked."} {
		var records []logs.Record
		for session := range slices.Chunk(alone[:300], 3) {
			turn := func(i int) string { return session[i].Input + " | " + reply }
			records = append(records, ct.Conversation(turn(0), turn(1), turn(2))...)
		}
		if share := agreement(ct.Learn(t, records, nil), topics[:300]); share < 0.8 {
			t.Errorf("with the reply %q, the intents agree with the topics on %.2f", reply, share)
		}
	}
}

func TestConversationsAmongSingleRequestsKeepTheirTasks(t *testing.T) {
	records, tasks := ct.Tasks(60, false)
	for i := range records { // a manner of speaking that all tasks share
		records[i].Output += " Certainly, happy to assist. Just reply here whenever something needs changing."
	}
	in := ct.Learn(t, append(records, ct.Invented(100, 1, 2, 3)...), nil)
	if share := agreement(in, tasks); share < 0.99 {
		t.Errorf("the intents agree with the tasks on %.2f:\n%s", share, in.Catalog.Marshal())
	}
}

func TestALogOfPleasantriesHasNoIntents(t *testing.T) {
	if in := ct.Learn(t, ct.Conversation("hi", "thanks"), nil); len(in.Catalog.Intents) > 0 || in.OfRecord(0) != "" {
		t.Errorf("got\n%s", in.Catalog.Marshal())
	}
}

func TestOneConversationIsAnIntent(t *testing.T) {
	records := ct.Conversation("book a table | At 7 or at 9?", "yes, the 7 pm one | Booked.", "thanks")
	in := ct.Learn(t, records, nil)
	got := []string{in.OfRecord(0), in.OfRecord(1), in.OfRecord(2)}
	if !slices.Equal(got, []string{"book-table", "book-table", ""}) {
		t.Errorf("got %q", got)
	}
}
