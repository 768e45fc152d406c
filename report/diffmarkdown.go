package report

import (
	"fmt"
	"strings"

	"goldset/internal/base/display"
)

// markdownLimit keeps the text within GitHub's 1 MiB for a job summary.
const markdownLimit = 900 << 10

// Markdown returns the diff for a pull request or a job summary.
func (d *Diff) Markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "## goldset: %.12s → %.12s\n\n%s\n\n", d.From, d.To, d.Summary())
	for i, c := range d.Changes {
		if heading := d.Heading(i); heading != "" {
			if i > 0 {
				b.WriteString("\n")
			}
			fmt.Fprintf(&b, "### %s\n\n", heading)
		}
		entry := c.markdown()
		if b.Len()+len(entry) > markdownLimit {
			fmt.Fprintf(&b, "\n…and %d more. Run `goldset diff %.12s %.12s` to see all.\n", len(d.Changes)-i, d.From, d.To)
			break
		}
		b.WriteString(entry + "\n")
	}
	return b.String()
}

var spanTags = map[string]string{"equal": "code", "delete": "del", "insert": "ins"}

func (c Change) markdown() string {
	entry := fmt.Sprintf("- **%s** <code>%s</code> %s", c.Kind.Label(), inert(c.Subject()), inert(c.Detail))
	if c.Hidden {
		entry += "<br>_locked holdout: text not shown_"
	} else if c.Input != "" {
		entry += "<br><code>" + inert(display.Line(c.Input, 200)) + "</code>"
	}
	if len(c.Words) > 0 {
		entry += "<br>"
	}
	for _, span := range c.Words {
		entry += fmt.Sprintf("<%s>%s</%[1]s>", spanTags[span.Op], inert(span.Text))
	}
	return entry
}

// inert keeps text as text in Markdown. It writes as character references
// whatever Markdown, HTML or GitHub would act on. GitHub finds mentions and issue numbers
// after rendering, so a word joiner, which has no width, parts those signs from what follows.
func inert(text string) string {
	var b strings.Builder
	runes := []rune(display.Text(text))
	for i, r := range runes {
		beforeWord := i+1 < len(runes) && runes[i+1] != ' '
		inWord := beforeWord && i > 0 && isAlphanumeric(runes[i-1]) && isAlphanumeric(runes[i+1])
		switch {
		case r == '\n':
			b.WriteString("<br>")
		case strings.ContainsRune("@#:", r) && beforeWord:
			fmt.Fprintf(&b, "&#%d;&#8288;", r)
		case strings.ContainsRune("&<>*`[]\\|~$", r), r == '_' && !inWord, r == '.' && inWord:
			fmt.Fprintf(&b, "&#%d;", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}
