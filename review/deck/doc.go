// Package deck defines the cards on which people grade what a system produced,
// and the reports that their verdicts give.
//
// Each output is a [Row]. A [Curation], which goldset.Set.Curation returns, deals
// rows as cards, signs the verdicts on them, has a model judge more, and reports.
//
// A card's id is a digest of the question that it asks, so a verdict counts for
// every output that asks the same question, in any version. A card's text
// reaches git only with a person's verdict on it. docs/decks.md has the formats.
package deck
