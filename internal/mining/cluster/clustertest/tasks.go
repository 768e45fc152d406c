package clustertest

import (
	"fmt"
	"strings"

	"goldset/internal/traffic/logs"
)

// Tasks returns n conversations with a concierge, of which every third changes task, and each turn's task.
// A pleasantry has the task "". Without tools, the calls are left out.
func Tasks(n int, tools bool) (records []logs.Record, tasks []string) {
	scripts := [][]string{
		{"book-table",
			"I want a table for dinner at a restaurant in %s | Two restaurants have a table, at 7 and 9. | get_guest",
			"yes, the 7 pm one | Your dinner table is booked. | book_table"},
		{"cancel-room",
			"I need to cancel my hotel room in %s | Which night of the hotel stay? | get_guest",
			"the second one | The room for that night is refundable. Go on?",
			"yes please | Your hotel room is cancelled. | cancel_room"},
		{"order-taxi",
			"Can you get me a taxi to the airport from %s | Which taxi, shared or private? | get_guest",
			"private | A taxi driver is on the way. | order_taxi",
			"how long will it take? | The taxi ride is half an hour."},
	}
	places := strings.Fields("Lisbon Porto Oslo Bergen Lyon Nice Graz Linz Bern Basel Ghent Bruges Cork Turin Bari")
	for i := range n {
		var turns []string
		chosen := [][]string{scripts[i%3]}
		if i/3%3 == 0 {
			chosen = append(chosen, scripts[(i+1)%3])
		}
		for _, script := range chosen {
			turns = append(turns, fmt.Sprintf(script[1], places[i%len(places)]))
			turns = append(turns, script[2:]...)
			for range script[1:] {
				tasks = append(tasks, script[0])
			}
		}
		conversation := Conversation(append(turns, "Thanks, that's all! | Goodbye.")...)
		for j := 0; j < len(conversation) && !tools; j++ {
			conversation[j].ToolCalls = nil
		}
		records = append(records, conversation...)
		tasks = append(tasks, "")
	}
	return records, tasks
}
