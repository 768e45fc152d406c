package redact

import (
	"fmt"
	"testing"
)

func TestAnAnswerIsReadAsWhatWasAskedFor(t *testing.T) {
	r := newRedactor(t, Config{})
	for _, c := range []struct{ question, answer, want string }{
		{"What is your date of birth?", "03/14/1985", "[BIRTH_DATE_1]"},
		{"What is your social security number?", "512449087", "[NATIONAL_ID_1]"},
		{"Please confirm your name.", "Zorvath", "[NAME_1]"},
		{"What is your account number?", "sure, it's 12345678", "sure, it's [ACCOUNT_1]"},
		{"Please enter the verification code that we sent you.", "482193", "[PASSWORD_1]"},
		{"Please tell me your password", "marzipan7", "[PASSWORD_1]"},
		{"Wie lautet Ihre Postleitzahl?", "10115", "[ADDRESS_1]"},
		{"I need your full name and date of birth.", "summer stone, March 14, 1985", "[NAME_1], [BIRTH_DATE_1]"},
		{"1. Your name\n2. Birthday\n3. Order number", "1. Zorvath\n2. 02/11/1969", "1. [NAME_1]\n2. [BIRTH_DATE_1]"},

		{"What is your order number?", "48213377", "48213377"},
		{"I have reset your password. What is your order number?", "48213377", "48213377"},
		{"What is your name?", "Cancel my order", "Cancel my order"},
		{"What is your address?", "I want a refund for 2 items", "I want a refund for 2 items"},
		{"Can you give me the address?", "It has a 3.1 rating", "It has a 3.1 rating"},
		{"What is your name?", "Zorblax crashed again", "Zorblax crashed again"},
		{"Do you want to reset your password?", "yes please", "yes please"},
		{"What is the zip code of Boston?", "90210", "90210"},
	} {
		question, answer := c.question, c.answer
		fields := []Field{{Text: &question}, {new("assistant"), Identifier}, {Text: &answer}}
		if found := r.FindAll(fields)[2]; (len(found) > 0) != (c.want != c.answer) {
			t.Errorf("%q: the check before a commit finds %v", c.answer, found)
		}
		r.Together(fields...)
		check(t, answer, c.want)

		const line = `{"messages":[{"content":%q},{"role":"user","content":%q}]}`
		lines := []string{fmt.Sprintf(line, c.question, c.answer)}
		r.Lines(lines)
		check(t, lines[0], fmt.Sprintf(line, c.question, c.want))
	}
}
