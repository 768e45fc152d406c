package meaning

import (
	"fmt"
	"strings"
	"testing"
)

const reply = "Thanks for waiting! I've cancelled order 5521, and your refund of $40.50 will arrive within five " +
	"business days. Is there anything else that I can help you with? "

// BenchmarkFind reports bytes a second, which stay level as the answer grows.
func BenchmarkFind(b *testing.B) {
	for _, copies := range []int{1, 100, 10_000} {
		answer := strings.Repeat(reply, copies)
		b.Run(fmt.Sprint(len(answer), " bytes"), func(b *testing.B) {
			b.SetBytes(int64(len(answer)))
			for b.Loop() {
				Find("the refund has been cancelled", answer, "where is my money?")
			}
		})
	}
}
