package dialogue

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// set takes words as the tokenizer gives them: in lower case, without accents.
func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var (
	// courtesies greet, thank or take leave.
	courtesies = set(`hi hello hey hiya greetings thanks thank thx ty thankyou cheers appreciate appreciated grateful
		bye goodbye farewell goodnight hola gracias adios bonjour salut merci revoir hallo danke dank tschuss
		wiedersehen ciao grazie arrivederci ola obrigado obrigada tchau bedankt doei tack takk tak kiitos dziekuje
		tesekkurler спасибо привет дякую شكرا مرحبا תודה 👍 🙏 👋`)
	// padding stands beside a courtesy, and adds nothing to it.
	padding = set(`you u so very much a lot alot many again there i really ok okay alright great and for your the all
		help muchas muchisimas beaucoup bien au vielen schon auf mille muito большое`)
	// windingDown is what else people say as they leave.
	windingDown = set(`no nope nah nothing else more further that thats 's 'll 'm 've 're 'd
		this it its is was will would be should do
		does im am ill ive we were have has had been me my one got need needed wanted just now today yet then right oh
		well good fine perfect excellent awesome wonderful fantastic cool nice lovely brilliant super amazing best sounds
		sound seems looks works work like to too as at of with moment time set done enough everything think guess
		understand understood see later soon take care day night evening weekend youre youve helpful kind big assistance
		what looking yourself anything maybe may perhaps greatly truly yes yeah yep sure nein non nada rien alles tout todo`)
	approval = set(`yes yeah yep sure ok okay alright right good great fine perfect excellent awesome wonderful nice
		works work sounds best`)

	// unspacedCourtesies are those that the tokenizer would not give as one word.
	unspacedCourtesies = strings.NewReplacer("谢谢你", " thanks ", "谢谢您", " thanks ", "谢谢", " thanks ",
		"謝謝", " thanks ", "多谢", " thanks ", "你好", " hi ", "您好", " hi ", "再见", " bye ", "好的", " ok ",
		"ありがとうございました", " thanks ", "ありがとうございます", " thanks ", "ありがとう", " thanks ",
		"こんにちは", " hi ", "さようなら", " bye ", "감사합니다", " thanks ", "안녕하세요", " hi ",
		"धन्यवाद", " thanks ", "नमस्ते", " hi ")
	// stockPhrases mean what a courtesy does.
	stockPhrases = regexp.MustCompile(`(?i)good (morning|afternoon|evening)|have an? \w+ (day|one|night)|` +
		`\bnot (right now|now|yet|today|at (this time|the moment))|` +
		`\bi.ll [^.!,]*(reach out|in touch|get back to you|let you know)[^.!]*`)
	// endMark is how a simulated user hangs up. Nothing answers it.
	endMark = regexp.MustCompile(`###[A-Z]+###\s*$`)
)

// longestPleasantry is in bytes. It spares nearly every request the closer look.
const longestPleasantry = 200

func clauses(text string) (all [][]string) {
	text = stockPhrases.ReplaceAllString(unspacedCourtesies.Replace(text), ". bye .")
	endsClause := func(r rune) bool { return strings.ContainsRune(".,;!\n。，！", r) }
	for clause := range strings.FieldsFuncSeq(text, endsClause) {
		all = append(all, vectors.Words(clause))
	}
	return all
}

// Pleasantry reports whether a message only greets, thanks or takes leave, wherever it stands: "thanks a lot!".
func Pleasantry(text string) bool {
	const longest = 50
	if len(text) > longest || !mayOpenPleasantry(text) {
		return false
	}
	words := slices.Concat(clauses(text)...)
	asks := func(word string) bool { return !courtesies[word] && !padding[word] }
	return slices.ContainsFunc(words, isCourtesy) && !slices.ContainsFunc(words, asks)
}

// mayOpenPleasantry is a quick look at the first word, which settles most requests.
func mayOpenPleasantry(text string) bool {
	end := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || !unicode.IsLetter(r) })
	if end <= 0 || text[end] >= utf8.RuneSelf {
		return true
	}
	first := strings.ToLower(text[:end])
	return courtesies[first] || padding[first] || first == "good"
}

func isCourtesy(word string) bool { return courtesies[word] }

// closing reports whether a message asks for nothing, given that the user asked
// for nothing after it: "no, that's all. Thanks for sorting it out".
func closing(r *logs.Record) bool {
	text := r.Input
	if endMark.MatchString(text) {
		return true
	}
	if len(text) > longestPleasantry || strings.ContainsAny(text, "?？") {
		return false
	}
	var said []string
	for _, clause := range clauses(text) {
		said = append(said, withoutObjectOfThanks(clause)...)
	}
	for _, word := range said {
		if !courtesies[word] && !padding[word] && !windingDown[word] {
			return false
		}
	}
	if len(said) == 0 || slices.Equal(said, []string{"no"}) {
		return false
	}
	declines := said[0] == "no" || said[0] == "nope" || said[0] == "nah" || slices.Contains(said, "all")
	agrees := slices.ContainsFunc(said, func(word string) bool { return approval[word] })
	return declines || !agrees || !followsProposal(r) // which makes "sounds good" an answer
}

// withoutObjectOfThanks cuts "thanks for finding my parcel" down to "thanks".
func withoutObjectOfThanks(clause []string) []string {
	at := slices.IndexFunc(clause, isCourtesy)
	if at < 0 || slices.Contains(clause, "but") {
		return clause
	}
	if clause[at] == "appreciate" {
		return clause[:at+1]
	}
	if object := slices.Index(clause[at:], "for"); object > 0 {
		return clause[:at+object]
	}
	return clause
}
