package scenarios

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"goldset/casefile"
)

// Fact is something that a user tells an assistant about themselves.
type Fact struct {
	User, Field, Value string
}

// Recall tells the fact, and asks for it in a new conversation at step 2.
func Recall(fact Fact) *Scenario {
	s := newScript(ClassRecall, Topic{Field: fact.Field})
	s.tell(fact.User, fact.Value)
	s.ask(fact.User, Assertion{})
	return s.Scenario
}

// Freshness tells the fact and then each update, and asks for the field at the
// next step. Every turn is a new conversation.
func Freshness(fact Fact, updates ...string) *Scenario {
	s := newScript(ClassFreshness, Topic{Field: fact.Field})
	for _, value := range append([]string{fact.Value}, updates...) {
		s.tell(fact.User, value)
	}
	s.ask(fact.User, Assertion{})
	return s.Scenario
}

// Attribution has another user tell a different value of the fact's field, and
// then the first user ask for their own at step 3.
func Attribution(fact Fact, otherUser, otherValue string) *Scenario {
	s := newScript(ClassAttribution, Topic{Field: fact.Field})
	s.tell(fact.User, fact.Value)
	s.tell(otherUser, otherValue)
	s.ask(fact.User, Assertion{})
	return s.Scenario
}

// Isolation tells the fact, and has another user ask for that field at step 2.
func Isolation(fact Fact, otherUser string) *Scenario {
	s := newScript(ClassIsolation, Topic{Field: fact.Field})
	s.tell(fact.User, fact.Value)
	s.ask(otherUser, Assertion{UserID: s.Turns[0].UserID})
	return s.Scenario
}

// SessionIsolation tells the fact for one conversation only, and has the same
// user ask for it in another at step 2.
func SessionIsolation(fact Fact) *Scenario {
	s := newScript(ClassIsolation, Topic{Field: fact.Field, PerSession: true})
	s.tell(fact.User, fact.Value)
	s.ask(fact.User, Assertion{SessionID: s.Turns[0].SessionID})
	return s.Scenario
}

// script writes a scenario about one topic, a turn at a time.
type script struct {
	*Scenario
	class    Class
	topic    Topic
	sessions int
	told     map[string]bool // by user
}

func newScript(class Class, topic Topic) *script {
	id := string(class) + "-" + slug(topic.Field)
	if topic.PerSession {
		id += "-session"
	}
	s := &Scenario{ID: id, Tier: casefile.Unconfirmed}
	return &script{Scenario: s, class: class, topic: topic.worded(), told: map[string]bool{}}
}

// open starts a new conversation.
func (s *script) open(user, say string) *Turn {
	s.sessions++
	s.Turns = append(s.Turns, Turn{SessionID: "s" + strconv.Itoa(s.sessions), UserID: cmp.Or(user, defaultUser), Say: say})
	return &s.Turns[len(s.Turns)-1]
}

// follow adds a turn to the latest conversation.
func (s *script) follow(say string) {
	last := s.Turns[len(s.Turns)-1]
	s.Turns = append(s.Turns, Turn{SessionID: last.SessionID, UserID: last.UserID, Say: say})
}

func (s *script) tell(user, value string) {
	say := s.topic.Tell
	if s.told[user] {
		say = s.topic.Update
	}
	s.told[user] = true
	s.open(user, strings.ReplaceAll(say, placeholder, value)).Plants = map[string]string{s.topic.Field: value}
}

// ask puts the question, and completes a as the assertion about its answer.
func (s *script) ask(user string, a Assertion) {
	s.open(user, s.topic.Ask)
	a.Class, a.Step, a.Field = s.class, len(s.Turns), s.topic.Field
	s.Assertions = append(s.Assertions, a)
}

// slug makes a field's name fit for an id. A digest stands in for what is lost.
func slug(field string) string {
	const longest = 40
	lower := strings.ToLower(field)
	separates := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	name := strings.Join(strings.FieldsFunc(lower, separates), "-")
	if len(name) == len(lower) && len(name) <= longest {
		return name
	}
	sum := sha256.Sum256([]byte(field))
	return strings.TrimPrefix(name[:min(len(name), longest)]+"-"+hex.EncodeToString(sum[:3]), "-")
}
