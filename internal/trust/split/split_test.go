package split

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/workspace"
)

var config = workspace.HoldoutConfig{Percent: 20, DevPercent: 30}

func member(intent, input string) Member {
	c := casefile.New(input, nil)
	c.Intent = intent
	return Member{Item: workspace.CaseItem("", &c)}
}

func distinct(intents, each int) (members []Member) {
	for i := range intents * each {
		word := fmt.Sprintf("%c%c%c", 'a'+i%26, 'a'+i/26%26, 'a'+i/676)
		members = append(members, member(fmt.Sprint("intent", i%intents), word))
	}
	return members
}

func TestSplitIsProportionalInEachIntentWhateverTheOrder(t *testing.T) {
	members := distinct(7, 10)
	shuffled := slices.Clone(members)
	random := rand.New(rand.NewPCG(1, 1))
	random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	Split(members, config)
	Split(shuffled, config)
	if !slices.Equal(members, shuffled) {
		t.Error("the split depends on the order")
	}
	counts := map[string]int{}
	for _, m := range members {
		counts[m.Item.Intent+string(m.Role)]++
	}
	for i := range 7 {
		intent := fmt.Sprint("intent", i)
		got := [3]int{counts[intent+"dev"], counts[intent+"regression"], counts[intent+"holdout"]}
		if got != [3]int{3, 5, 2} {
			t.Errorf("%s: %v", intent, got)
		}
	}
}

func TestNearDuplicatesShareARoleAcrossIntents(t *testing.T) {
	members := distinct(1, 20)
	for i, text := range []string{
		"Please cancel my order today", "please cancel my order today!",
		"PLEASE CANCEL MY ORDER TODAY", "please  cancel my order today.",
	} {
		members = append(members, member(fmt.Sprint("twin", i), text))
	}
	Split(members, config)
	roles := map[casefile.Role]bool{}
	for _, m := range members {
		if m.Item.Intent != "intent0" {
			roles[m.Role] = true
		}
	}
	if len(roles) != 1 {
		t.Errorf("roles: %v", roles)
	}
}

func TestExtendIsAboutProportionalAndIgnoresUnrelatedCases(t *testing.T) {
	together, holdout := distinct(1, 500), 0
	Extend(together, config)
	for _, m := range together {
		alone := []Member{{Item: m.Item}}
		Extend(alone, config)
		if alone[0].Role != m.Role {
			t.Fatalf("%s is %s alone and %s among others", m.Item.ID, alone[0].Role, m.Role)
		}
		if m.Role == casefile.Holdout {
			holdout++
		}
	}
	if holdout < 75 || holdout > 125 {
		t.Errorf("%d of 500 in the holdout", holdout)
	}
}

func TestTurnsOfOneConversationShareARole(t *testing.T) {
	var members []Member
	add := func(c casefile.Case) { members = append(members, Member{Item: workspace.CaseItem("", &c)}) }
	for topic := range strings.FieldsSeq("invoice password delivery warranty coupon address battery upgrade") {
		add(casefile.New(topic, nil))
		add(casefile.New("and then?", []casefile.Turn{{Role: "user", Content: topic}}))
	}
	Split(members, workspace.HoldoutConfig{Percent: 50})
	roles := map[string]casefile.Role{}
	for _, m := range members {
		topic := m.Item.Case.Input
		if history := m.Item.Case.History; len(history) > 0 {
			topic = history[0].Content
		}
		if roles[topic] != "" && roles[topic] != m.Role {
			t.Errorf("the conversation about %s is in %s and in %s", topic, roles[topic], m.Role)
		}
		roles[topic] = m.Role
	}
}
