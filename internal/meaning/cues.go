package meaning

// role is the part that a word or a phrase plays in negation, time or doubt. A phrase may have several.
type role uint64

const (
	negation role = 1 << iota
	negationAfter
)

var cues = []struct {
	role    role
	phrases string
}{
	{negation, `not, no, never, neither, none, non, without, cannot, nothing, nobody, hardly, unable, dont, isnt, arent,
		doesnt, didnt, cant, wont, wasnt, werent, havent, hasnt, couldnt, ni, nunca, sin, tampoco, ne, pas, jamais, aucun, nicht,
		kein, keine, keinen, keinem, nie, weder, nao, nem, niet, geen, inte, ikke, tidak, bukan, khong, не, нет, ни, δεν,
		لا, ليس, لست, לא, 不, 没, 沒, 未`},
	{negationAfter, `않, degil, degilsiniz, degilsin, नहीं`},
}
