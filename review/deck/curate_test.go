package deck_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"goldset"
	"goldset/review/deck"
)

func (f fixture) curateText(text string) error {
	entries, err := deck.ReadEntries("-", strings.NewReader(text))
	if err == nil {
		_, err = f.Set.CurateMany("quality", entries)
	}
	return err
}

func encode(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOneBadEntrySavesNothing(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", filter("<a> note", "keep"), transform("order 7", `{"price": 1.50, "n": 9007199254740993}`))
	var sound, entry string
	for _, card := range f.open().Claims {
		if text := encode(t, card.Mark(true, "")); card.Kind == deck.KeepDrop {
			sound = text
		} else {
			entry = text
		}
	}
	head := f.Git("rev-parse", "HEAD")
	for _, edit := range [][3]string{
		{"order 7", "order 8", "altered"},
		{"9007199254740993", "9007199254740992", "altered"},
		{`"task":"t"`, `"task":"u"`, "altered"},
		{`"version":"v1"`, `"version":"v2"`, "altered"},
		{`"kind"`, `"note":1,"kind"`, "altered"},
		{`["good","bad"]`, `["bad","good"]`, "altered"},
		{`"bad":false,`, "", `"bad" is missing`},
		{`"bad":false`, `"bad":true`, "are true"},
		{`"good":true`, `"good":false`, "no label is true"},
		{`"bad":false`, `"bad":false,"meh":false`, "unknown label"},
		{`"bad":false`, `"bad":null`, "true or false"},
		{`"bad":false`, `"good":false,"bad":false`, "each label once"},
		{`"reason":""`, `"reasons":""`, "unknown key"},
		{`"reason":""`, `"fields":["price"]`, "wrong fields go with"},
		{`"bad":false,"good":true}`, `"bad":true,"good":false},"fields":["cost"]`, "not in the output"},
		{entry, sound, "given twice"},
	} {
		fails(t, f.curateText("["+sound+",\n"+strings.Replace(entry, edit[0], edit[1], 1)+"]"), "stdin:2: ")
		fails(t, f.curateText("["+sound+",\n"+strings.Replace(entry, edit[0], edit[1], 1)+"]"), edit[2])
	}
	fails(t, f.curateText("["+sound), "cut off")
	if f.Git("rev-parse", "HEAD") != head || f.Git("status", "--porcelain") != "" {
		t.Fatal("something was saved")
	}
	// A program that reads and writes the file may respell a number.
	f.Check(f.curateText("[" + sound + "," + strings.Replace(entry, "1.50", "1.5", 1) + "]"))
	f.scores("t v1 2 2 2")
}

func TestAVerdictCarriesToTheSameQuestion(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	const mail = "mail mira@example.org, not omar@example.org"
	f.record("v1", pair("z mira@example.org", "a omar@example.org", "same"), filter("spam", "drop"),
		transform(mail, `{"to": "mira@example.org", "not": "omar@example.org"}`))
	f.markAll(always)
	f.record("reordered", pair("a omar@example.org", "z mira@example.org", "same"),
		transform(mail, `{"not": "omar@example.org", "to": "mira@example.org"}`))
	f.record("flipped", pair("a omar@example.org", "z mira@example.org", "independent"),
		filter("spam", "keep"), filter("spam", "keep"))
	f.record("swapped", transform(mail, `{"to": "omar@example.org", "not": "mira@example.org"}`))
	f.scores("t v1 3 3 3", "t reordered 2 2 2", "t flipped 3 3 0", "t swapped 1 0 0")
	lacks(t, "the set", f.onDisk()+f.history(), "mira@", "omar@")
}

func TestOnlyTasksNamedTogetherShareVerdicts(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", filter("spam", "drop"), strings.Replace(filter("spam", "keep"), `"t"`, `"u"`, 1))
	f.markAll(always)
	f.Replace(reviewFile, "[t]", "[u]")
	f.scores("u v1 1 0 0")
	f.Replace(reviewFile, "[u]", "[t, u]")
	f.scores("t v1 1 1 1", "u v1 1 1 0")
}

func TestTwoReviewersDifferOnTwoBranches(t *testing.T) {
	t.Parallel()
	alice := declare(t, plainReview)
	bob := alice.join("bob", "human")
	alice.record("v1", notes(1)...)
	card := alice.open().Claims[0]
	alice.Git("checkout", "-qb", "side")
	bob.curate(card.Mark(false, "an advert"))
	bob.finish()
	alice.Git("checkout", "-q", "main")
	alice.open()
	alice.curate(card.Mark(true, ""))
	alice.finish()
	alice.Git("merge", "-q", "side")

	alice.scores("t v1 1 0 0")
	report := alice.report()
	if got := encode(t, report.Disagreements[0].Verdicts); report.Tasks[0].Disputed != 1 ||
		got != `[{"by":"alice","label":"keep"},{"by":"bob","label":"drop","reason":"an advert"}]` {
		t.Fatal(got)
	}

	// Saying it again does not overrule Bob; only he can change his verdict.
	_, err := alice.curation().Correct(card.ID, deck.Draft{Label: "keep", Reason: "I am sure"})
	alice.Check(err)
	alice.scores("t v1 1 0 0")
	_, err = bob.curation().Correct(card.ID, deck.Draft{Label: "keep"})
	alice.Check(err)
	alice.scores("t v1 1 1 1")
	report = alice.report()
	if len(report.Disagreements) != 0 || encode(t, report.Tasks[0].By) != `{"alice":1,"bob":1}` {
		t.Errorf("got %+v", report)
	}
}

func TestCorrectionsWithinOneSecondKeepTheirOrder(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", notes(1)...)
	card := f.open().Claims[0]
	for _, want := range []string{"1", "0", "1", "0"} {
		f.curate(card.Mark(want == "1", ""))
		f.scores("t v1 1 1 " + want)
	}
	outcome, err := f.Set.CurateMany("quality", []deck.Entry{card.Mark(false, "")})
	if err != nil || outcome.Commit != "" {
		t.Errorf("the same verdict was signed again: %v", err)
	}
}

func TestAnOraclesVerdictHoldsNoTextAndYieldsToAPersons(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	oracle := f.join("checker", "oracle")
	f.record("v1", filter("zebra", "keep"))
	card := f.open().Claims[0]
	verdict := []deck.Entry{card.Mark(true, "the zebra is fine")}
	if _, err := oracle.Set.CurateMany("quality", verdict); !errors.Is(err, goldset.ErrNotAllowed) {
		t.Fatalf("an oracle signed as a person: %v", err)
	}
	_, err := oracle.curation().Curate(verdict, true)
	f.Check(err)
	f.scores("t v1 1 1 1")
	lacks(t, "history", f.history(), "zebra")
	f.curate(card.Mark(false, "ask mira@example.org"))
	f.scores("t v1 1 1 0")
	lacks(t, "the set", f.onDisk()+f.history(), "mira@")
}

func TestAForgedVerdictFailsTheReport(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", notes(1)...)
	f.markAll(always)
	f.Replace(f.Git("ls-files", ".goldset/verdicts"), `"label":"keep"`, `"label":"drop"`)
	if _, err := f.Set.DeckReport("quality"); !errors.Is(err, goldset.ErrGateFailed) {
		t.Error(err)
	}
}

func TestTransformationsRegressByTheirInput(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", transform("2+2", `{"sum": 4}`), transform("3+3", `{"sum": 6}`))
	f.markAll(always)
	f.record("v2", transform("2+2", `{"sum": 5, "parts": [2, 2]}`), transform("3+3", `{"sum": 6.0}`))
	if got := f.report().Tasks[1]; got.Unjudged != 1 || got.Regressed != 0 {
		t.Errorf("got %+v", got)
	}
	wrong := f.open().Claims[0].Mark(false, "")
	wrong.Fields = []string{"sum", "parts.1"}
	f.curate(wrong)
	report := f.report()
	got := report.Tasks[1]
	if got.Regressed != 1 || encode(t, got.WrongFields) != `{"parts.1":1,"sum":1}` ||
		report.Regressions[0].Card != wrong.Claim.ID {
		t.Errorf("got %+v", report)
	}
}
