package dialogue_test

import (
	"slices"
	"strings"
	"testing"

	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/mining/dialogue"
)

func TestPleasantries(t *testing.T) {
	for _, conversation := range [][]string{ // a pleasantry starts with ~
		{"~Thank you so much!"}, {"~good morning"}, {"~谢谢你"}, {"~Vielen Dank"}, {"~👍"},
		{"help"}, {"no"}, {"stop"}, {"hi, reset my password"}, {"translate thank you"}, {"谢谢，请取消订单"},
		{"~hello", "cancel my order", "~thanks", "and the other one", "~No, that's all. Thanks for sorting it out!"},
		{"find a hotel", "~That sounds great.", "~Have a nice day! ###STOP###"},
		{"find a hotel", "That sounds great.", "book it"},
		{"cancel my order | Shall I cancel it?", "yes, thanks"},
		{"book a table | Please confirm: two people at seven.", "That's right.", "~thanks"},
		{"book a table | Booked. Anything else?", "~I'm good"},
		{"cancel my order | Is it the blue one?", "no"},
		{"cancel my order", "ok, thanks | Done. | cancel_order"},
		{"cancel my order", "no, that's not right"},
		{"cancel my order", "thanks, now refund it"},
		{"cancel my order", "thanks for that but the refund is missing"},
		{"cancel my order", "thanks, is that all?"},
	} {
		var turns []string
		var want []bool
		for _, turn := range conversation {
			text, marked := strings.CutPrefix(turn, "~")
			turns, want = append(turns, text), append(want, marked)
		}
		if got := dialogue.Pleasantries(ct.Conversation(turns...)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", conversation, got)
		}
	}
}

func TestStepsOnTheWayAreNoTasks(t *testing.T) {
	var use dialogue.ToolUse
	use.Add([][]string{{"get_customer"}, {"get_order", "cancel_order"}})
	use.Add([][]string{{"get_customer", "get_order"}, {"transfer_to_human"}})
	use.Add([][]string{{"list_countries"}, {"get_customer"}, {"FindStore"}})
	use.Add([][]string{{"search_docs"}})
	if got := use.Tasks(); !slices.Equal(got, []string{"FindStore", "cancel_order"}) {
		t.Errorf("got %v", got)
	}
}
