package dialogue

import (
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// ToolUse counts how tools are called, to tell those that do what a user wants
// (cancel_reservation) from the steps on the way (get_user_details, think).
// The zero value is empty.
type ToolUse struct {
	conversations int
	tools         map[string]*toolCounts
}

type toolCounts struct {
	conversations, turns int
	withOthers           int // turns that called another tool too
	starting             int // conversations that called no tool before it
	ending               int // conversations that called no tool after it
}

// Add counts one conversation, given the tools of each turn.
func (u *ToolUse) Add(turns [][]string) {
	if u.tools == nil {
		u.tools = map[string]*toolCounts{}
	}
	u.conversations++
	seen, last := map[string]bool{}, &toolCounts{}
	for _, tools := range turns {
		for _, name := range tools {
			if u.tools[name] == nil {
				u.tools[name] = &toolCounts{}
			}
			counts := u.tools[name]
			counts.turns++
			if len(tools) > 1 {
				counts.withOthers++
			}
			if len(seen) == 0 {
				counts.starting++
			}
			last = counts
			if !seen[name] {
				counts.conversations++
			}
			seen[name] = true
		}
	}
	last.ending++
}

// Tasks lists, in order of name, the tools that each stand for a task.
func (u *ToolUse) Tasks() (tasks []string) {
	for name, counts := range u.tools {
		step := counts.supporting(u.conversations) && !logs.ChangesState(name)
		if !step && !logs.HandsOff(name) && !generalPurpose(name) {
			tasks = append(tasks, name)
		}
	}
	slices.Sort(tasks)
	return tasks
}

// supporting reports whether a tool is called as a step is, and not for its own sake.
func (c *toolCounts) supporting(allConversations int) bool {
	routine := 2*c.conversations > allConversations
	accompanies := 2*c.withOthers >= c.turns
	between := 10*c.starting < c.conversations && 2*c.ending < c.conversations
	rareAside := c.ending == 0 && c.conversations < 5
	return routine || accompanies || between || rareAside
}

// generalWords make the names of tools that serve any request, such as search_docs and run_python.
var generalWords = set(`search find lookup look up get fetch retrieve retriever retrieval query read write edit list run
	execute exec call use ask tool function api http request web internet google bing browse browser url page kb knowledge
	base knowledgebase faq faqs doc docs document documents documentation article articles help center vector
	index rag context database db sql code python bash shell terminal command interpreter computer file files grep glob
	think thought plan reason calculate calculator math memory final answer respond response result reply done`)

func generalPurpose(tool string) bool {
	return !slices.ContainsFunc(logs.NameWords(tool), func(word string) bool { return !generalWords[word] })
}

// Tools lists, once each, the names of calls.
func Tools(calls []casefile.ToolCall) (names []string) {
	for _, call := range calls {
		if call.Name != "" && !slices.Contains(names, call.Name) {
			names = append(names, strings.Clone(call.Name))
		}
	}
	return names
}

// Exercised lists the tools that a case expects, or that its own turn called.
func Exercised(c *casefile.Case) []string {
	calls := slices.Concat(c.Source.ToolCalls, c.ToolResults)
	for _, a := range c.Assertions {
		switch a.Kind {
		case casefile.ToolCalled:
			calls = append(calls, a.Call())
		case casefile.ToolOrder:
			for _, name := range a.Texts() {
				calls = append(calls, casefile.ToolCall{Name: name})
			}
		}
	}
	return Tools(calls)
}
