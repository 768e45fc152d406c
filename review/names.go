package review

import (
	"slices"
	"strings"
	"unicode"

	"goldset/internal/traffic/corpus"
)

const (
	sampledRecords = 500 // are read to learn which words the log's users and system commonly write
	commonFrom     = 3   // conversations that write a word in lower case
)

// commonWords returns the words that several of the log's conversations write in lower case.
// They belong to the product's vocabulary, as "itinerary" does to an airline's.
func commonWords(records *corpus.Corpus) (map[string]bool, error) {
	writers, common := map[string][]string{}, map[string]bool{}
	for i := 0; i < records.Len(); i += 1 + records.Len()/sampledRecords {
		record, err := records.At(i)
		if err != nil {
			return nil, err
		}
		conversation := record.Input
		if len(record.History) > 0 {
			conversation = record.History[0].Content
		}
		for word := range strings.FieldsFuncSeq(record.Input+" "+record.Output, isNotLetter) {
			if common[word] || !isLowerCase(word) || slices.Contains(writers[word], conversation) {
				continue
			}
			writers[word] = append(writers[word], conversation)
			common[word] = len(writers[word]) >= commonFrom
		}
	}
	return common, nil
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

func isLowerCase(word string) bool { return word == strings.ToLower(word) }

// possibleNames returns the rare words of a card that might be a name.
func (q *queue) possibleNames(card *Card) []string {
	parts := flatten(card.Parts)
	for _, output := range card.Trial.Outputs {
		parts = append(append(parts, Part{Kind: ReplyPart, Text: output.Text}), output.Actions...)
	}
	names := []string{}
	for _, part := range parts {
		for _, found := range q.redactor.Suspects(part.Text) {
			word := part.Text[found.Start:found.End]
			// A system capitalises names, unless it repeats the user, in whose message the word is then found.
			systemsProse := part.Kind == ReplyPart && isLowerCase(word) && !card.Scenario
			if !systemsProse && !q.known.common[strings.ToLower(word)] {
				names = append(names, word)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
