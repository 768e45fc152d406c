package export

import (
	"bytes"
	"encoding/json"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"goldset/internal/testkit/testrepo"
)

var patterns = pieces([]string{
	"a", "b", "k", "s", "é", "σ", "👍", "𐐀", "7", " ", ".", ".", `\n`, `\.`, `\{`, `\}`, "#", "%",
	"file://", "package:", `\Q{{\E`, `\x{41}`, `\x{D800}`,
	`\d`, `\D`, `\w`, `\W`, `\s`, `\S`, `\pL`, `\PL`, `\p{Greek}`, `\p{Han}`, `[[:alpha:]]`, `[^a]`,
	`[^👍]`, `[a👍]`, `[\x{10400}-\x{1F44D}]`, `[a\-z]`, `[\^\]]`, `[^\x00-\x{10FFFF}]`,
	"^", "$", `\A`, `\z`, `\b`, `\B`, "(?i)", "(?s)", "(?m)", "(?U)", "(a|b7)", "(?P<n>.)", "(|a)", "(a*)", "|",
	"*", "*", "+", "?", "*?", "{2}", "{0,1}", "{1,}",
}, 1, 5)

func TestRegexTranslationStaysReadable(t *testing.T) {
	for pattern, want := range map[string]string{
		`order #\d{4,}`:       `order #[0-9]{4,}`,
		`(?i)\Ano\z`:          `^[Nn][Oo]$`,
		`(?s)a.*b`:            `a[\s\S]*b`,
		`(?P<verb>paid|sent)`: `(?:paid|sent)`,
		`\Q{{x}}\E`:           `\x7b\x7bx\x7d\x7d`,
		`file://x`:            `(?:file://x)`,
		`👍+`:                  `(?:👍)+`,
	} {
		if got, err := jsRegex(pattern); got != want || err != nil {
			t.Errorf("%s became %s (%v), want %s", pattern, got, err, want)
		}
	}
}

func TestTranslatedRegexesMatchTheSameTexts(t *testing.T) {
	t.Parallel()
	testrepo.Program(t, "node")
	var job struct{ Patterns, Texts []string }
	var originals []*regexp.Regexp
	for seed := range 4000 {
		if re, err := regexp.Compile(patterns.Example(seed)); err == nil {
			translated, err := jsRegex(re.String())
			if err != nil || interpreted(translated) {
				t.Fatalf("%s became %s: %v", re, translated, err)
			}
			originals, job.Patterns = append(originals, re), append(job.Patterns, translated)
		}
	}
	job.Texts = append(rapid.SliceOfN(pieces(letters, 0, 4), 80, 80).Example(1), letters...)
	job.Texts = append(job.Texts, "a👍a", "👍👍", "a\n", "b7", "\U0010FFFF")
	input, _ := json.Marshal(job)
	cmd := offline(t, t.TempDir(), "node", "-p", `const job = JSON.parse(fs.readFileSync(0));
		job.Patterns.map((p) => new RegExp(p)).map((re) => job.Texts.map((text) => Number(re.test(text))).join("")).join("")`)
	cmd.Stdin = bytes.NewReader(input)
	verdicts, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, verdicts)
	}
	t.Log(len(originals), "patterns on", len(job.Texts), "texts")
	for i, re := range originals {
		for j, text := range job.Texts {
			if want := re.MatchString(text); want != (verdicts[i*len(job.Texts)+j] == '1') {
				t.Errorf("%s on %q is %v, but not as %.200s", re, text, want, job.Patterns[i])
				break
			}
		}
	}
}
