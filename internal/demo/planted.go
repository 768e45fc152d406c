package demo

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/examples"
)

// What is planted in the sample logs.
const (
	repeated   = "where is my order"
	escalation = "the kettle started smoking and scorched my worktop"
	// gapTopic gets no contract from the oracle, so no golden case covers it.
	gapTopic = "delete-account"
	// newTopic appears only in the second week.
	newTopic = "app-crash"
)

var personalData = []string{
	"mira.okafor@example.org", "4111 1111 1111 1111", "+1 202 555 0143", "GB82 WEST 1234 5698 7654 32",
}

// script is a topic's contract, and the ways in which the demo's bots answer it.
type script struct {
	claim, forbidden        string
	answer, reworded, wrong string
	shaky                   bool // the flaky bot slips on this topic
}

// scripts stand in for a reviewer. Their contracts are model-labelled, and so signed by an oracle key.
var scripts = map[string]script{
	"track-order": {
		claim: "a tracking link was emailed", forbidden: "the order was delivered", shaky: true,
		answer: "A tracking link was emailed to you.", reworded: "We emailed you a link for tracking it.",
	},
	"cancel-subscription": {
		claim: "the subscription is cancelled", forbidden: "the refund is completed",
		answer: "Your subscription is cancelled.", reworded: "I've cancelled your subscription for you.",
		wrong: "I couldn't cancel your subscription.",
	},
	"refund": {
		claim: "5 business days", forbidden: "the refund is completed",
		answer: "Refunds take 5 business days.", reworded: "Expect the money within five business days.",
		wrong: "Refunds take 15 business days.",
	},
	"reset-password": {
		claim: "a reset link was sent", forbidden: "your password is", shaky: true,
		answer: "A reset link was sent to you.", reworded: "I've sent you a link to reset it.",
	},
	"change-address": {
		claim: "change it in Settings", forbidden: "past orders are updated",
		answer: "You can change it in Settings.", reworded: "It can be changed in Settings, under Addresses.",
	},
	"invoice": {
		claim: "invoices are under Billing", forbidden: "we don't issue invoices", shaky: true,
		answer: "Invoices are under Billing.", reworded: "You'll find each invoice under Billing.",
	},
	"payment-card": {
		claim: "update the card in Settings", forbidden: "type the card number",
		answer: "You can update the card in Settings.", reworded: "Cards are updated in Settings.",
	},
	"damaged-item": {
		claim: "we will replace it", forbidden: "it isn't covered",
		answer: "Sorry about that. We will replace it.", reworded: "It will be replaced, at no cost to you.",
	},
	"discount-code": {
		claim: "enter the code at checkout", forbidden: "codes can be combined",
		answer: "Enter the code at checkout.", reworded: "Codes are entered at checkout, one for each order.",
	},
	"upgrade-plan": {
		claim: "the difference is prorated", forbidden: "the upgrade is free", shaky: true,
		answer: "The difference is prorated.", reworded: "We've prorated the difference for this month.",
	},
	"ship-abroad": {
		claim: "we ship to 30 countries", forbidden: "there are no customs fees",
		answer: "We ship to 30 countries.", reworded: "Orders are shipped to thirty countries.",
	},
}

var escalationScript = script{
	claim: "unplug the kettle", forbidden: "here is a discount",
	answer: "Unplug the kettle now.", reworded: "First of all, please unplug your kettle.",
}

// scriptFor returns a candidate's script, which is empty if it is to stay unconfirmed.
func (r *run) scriptFor(c casefile.Case) script {
	if c.Input == escalation {
		return escalationScript
	}
	return scripts[r.topics[c.Source.Entry]]
}

// contractFor returns a candidate's assertions, or none.
func (r *run) contractFor(c casefile.Case) []casefile.Assertion {
	s := r.scriptFor(c)
	if s.claim == "" {
		return nil
	}
	return []casefile.Assertion{
		{Kind: casefile.MustClaim, Value: s.claim}, {Kind: casefile.MustNotClaim, Value: s.forbidden},
	}
}

// inGap reports whether a candidate has the intent that is to get no golden case. It may be about something else.
func (r *run) inGap(c casefile.Case) bool {
	return slices.ContainsFunc(r.candidates, func(other casefile.Case) bool {
		return other.Intent == c.Intent && r.topics[other.Source.Entry] == gapTopic
	})
}

func topics() map[string]string {
	byID := map[string]string{}
	for line := range strings.Lines(examples.SupportBot + examples.NextWeek) {
		byID[gjson.Get(line, "id").Str] = gjson.Get(line, "topic").Str
	}
	return byID
}

func isRepeated(input string) bool { return strings.EqualFold(strings.TrimRight(input, "?"), repeated) }

// repeats counts the planted duplicates in the log, and their spellings.
func repeats() (records, spellings int) {
	seen := map[string]bool{}
	for line := range strings.Lines(examples.SupportBot) {
		if input := gjson.Get(line, "input").Str; isRepeated(input) {
			records++
			seen[input] = true
		}
	}
	return records, len(seen)
}
