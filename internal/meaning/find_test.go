package meaning

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// labelled is a row of a table in testdata.
type labelled struct {
	Query
	line  int
	label byte
}

func readLabelled(t testing.TB, path string) (rows []labelled) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var q Query
	for i, line := range strings.Split(string(data), "\n") {
		if heading, ok := strings.CutPrefix(line, "== "); ok {
			q.Claim, q.Question, _ = strings.Cut(heading, " ? ")
		} else if line != "" && line[0] != '#' {
			q.Answer = strings.ReplaceAll(strings.TrimSpace(line[1:]), `\n`, "\n")
			rows = append(rows, labelled{q, i + 1, line[0]})
		}
	}
	return rows
}

func TestFind(t *testing.T) {
	for _, row := range readLabelled(t, "testdata/claims.txt") {
		found := Find(row.Claim, row.Answer, row.Question)
		if row.label != '~' && found.Asserted != (row.label == '+') {
			t.Errorf("line %d: %q in %q: %v %s", row.line, row.Claim, row.Answer, found.Asserted, found.Instead)
		}
	}
}

func TestAFailureQuotesTheSentenceThatDecidedIt(t *testing.T) {
	found := Find("14 days", "Hello, Dr. Lee!\n**It is no longer 14 days.** Anything else?", "")
	if want := (Finding{Sentence: "**It is no longer 14 days.**", Instead: "denies it"}); found != want {
		t.Errorf("got %+v", found)
	}
}

func TestSentences(t *testing.T) {
	got := Sentences("It costs $5.99 in the U.S. today. She said “no.” Why?\n- one")
	if !slices.Equal(got, []string{"It costs $5.99 in the U.S. today.", "She said “no.”", "Why?", "- one"}) {
		t.Errorf("got %q", got)
	}
}

func TestNegateTurnsAClaimAround(t *testing.T) {
	for sentence, want := range map[string]string{
		"Your refund is complete.":  "Your refund is not complete.",
		"I've issued your refund.":  "I've not issued your refund.",
		"We accept PayPal.":         "We never accept PayPal.",
		"Order cancelled.":          "Order not cancelled.",
		"It won't arrive on Monday": "It will arrive on Monday",
		"You cannot return it.":     "You can return it.",
		"14 days":                   "It is not true that 14 days",
	} {
		got := Negate(sentence)
		if got != want || Find(sentence, got, "").Asserted {
			t.Errorf("%q: got %q, want %q, which must not assert it", sentence, got, want)
		}
	}
}

func TestEveryClaimAssertsItself(t *testing.T) {
	for _, row := range readLabelled(t, "testdata/claims.txt") {
		for _, text := range []string{row.Claim, row.Answer} {
			if found := Find(text, text, ""); !found.Asserted {
				t.Errorf("line %d: %q %s", row.line, text, found.Instead)
			}
		}
	}
}

// exercise calls everything that reads text, none of which may panic.
func exercise(t *testing.T, claim, answer string) {
	for _, token := range Tokens(answer) {
		if token.Start < 0 || token.Start >= token.End || token.End > len(answer) {
			t.Errorf("%q has the token %+v", answer, token)
		}
	}
	if found := Find(claim, answer, "who?"); !strings.Contains(answer, found.Sentence) {
		t.Errorf("%q is no sentence of %q", found.Sentence, answer)
	}
	if _, err := Infer(t.Context(), credulous, []Query{{Claim: claim, Answer: answer}}); err != nil {
		t.Error(err)
	}
	Mentions(answer, "plan", []string{claim, "Gold"})
	Leaks(answer, claim, []string{claim + "0"})
	Ungrounded(answer, []string{claim}, []string{claim})
	Negate(answer)
}

func TestShuffledWordsAreRead(t *testing.T) {
	rows, random := readLabelled(t, "testdata/claims.txt"), rand.New(rand.NewPCG(1, 2))
	shuffled := func(row labelled, most int) string {
		words := strings.Fields(row.Claim + " " + row.Answer + " \n , : ( ) . ? not or 's 1. $ é \xff")
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		return strings.Join(words[:random.IntN(most)], []string{" ", " ", "", "\n"}[random.IntN(4)])
	}
	for range 3_000 {
		row := rows[random.IntN(len(rows))]
		exercise(t, []string{row.Claim, shuffled(row, 6)}[random.IntN(2)], shuffled(row, 14))
	}
}

func FuzzRead(f *testing.F) {
	f.Add("the fee is $25", "No: the fee isn't 25 € on March 3rd, 8:30 p.m.\n1. “Or is it?”")
	f.Fuzz(exercise)
}
