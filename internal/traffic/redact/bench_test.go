package redact

import (
	"fmt"
	"strings"
	"testing"

	"goldset/internal/traffic/logs"
)

func BenchmarkRecords(b *testing.B) {
	const reply = "I'm sorry to hear that your parcel has not arrived yet. Let me look into it for you. " +
		"Could you please confirm the date on which you placed the order? Once I have that, I can check with our " +
		"warehouse and tell you when to expect it. If it is not there within 3 days, we will refund you in full."
	for name, input := range map[string]string{
		"plain":    "hello, where is the parcel that I ordered last week?",
		"personal": "this is Maria Garcia (mira@example.org, 415-555-0132), where is my parcel?",
	} {
		b.Run(name, func(b *testing.B) {
			r, records := newRedactor(b, Config{}), make([]logs.Record, 256)
			for i := range records {
				records[i] = logs.Record{ID: fmt.Sprint(i), Input: input, Output: reply}
			}
			b.SetBytes(int64(len(records) * (len(input) + len(reply))))
			b.ReportAllocs()
			for b.Loop() {
				r.Records(records)
			}
		})
	}
}

// BenchmarkHostile shows that no input is slow out of proportion: the rate must
// be the same at both sizes.
func BenchmarkHostile(b *testing.B) {
	r := newRedactor(b, Config{})
	for _, unit := range []string{
		"1", "1 ", "1-", "1.", "a@", "a.", "@", ":", "://", "A ", "Aa ", "sk-", "eyJ.",
		"password=", "password ", "token: ", "\"", "[", "{{",
		"%41", "路1", "先生", "Anna ", "1 Elm Street ",
		"-----BEGIN PRIVATE KEY-----", "aB3dE5fG7h/", "x at ", "passport A1 ",
		"ssn,", "ssn,dob\n", "pin,a\n1\n", "1 is my pin ", "a%d@b.co ",
		"tell zorvath ", "oksana ", "anna_berg_1 ", "@anna ", "/home/", "1.2345, ",
		"plate AB1 ", "x == Anna ", "at zorvath 1 ",
		"the Boyer-Moore-", "Basic YTpi", "00:1a:",
	} {
		for _, size := range []int{1 << 16, 1 << 20} {
			var text strings.Builder
			for i := 0; text.Len() < size; i++ {
				text.WriteString(strings.Replace(unit, "%d", fmt.Sprint(i), 1))
			}
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(text.Len()))
				for b.Loop() {
					r.Text(text.String())
				}
			})
		}
	}
}
