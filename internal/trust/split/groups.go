package split

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/unionfind"
	"goldset/internal/mining/vectors"
)

// TurnKey stands for all that a user has said in a conversation, up to one turn.
type TurnKey [sha256.Size]byte

func (k TurnKey) then(said string) TurnKey { return sha256.Sum256(append(k[:], said...)) }

// EarlierTurns returns the key of each user's turn in a history. A case shows
// all of them, so it gives away any case that was made of one.
func EarlierTurns(history []casefile.Turn) (keys []TurnKey) {
	var key TurnKey
	for _, turn := range history {
		if turn.Role == "user" {
			key = key.then(turn.Content)
			keys = append(keys, key)
		}
	}
	return keys
}

// KeyOf returns the key of the turn that follows a history.
func KeyOf(history []casefile.Turn, input string) TurnKey {
	var last TurnKey
	if earlier := EarlierTurns(history); len(earlier) > 0 {
		last = earlier[len(earlier)-1]
	}
	return last.then(input)
}

// group is members that give each other away, by id: near duplicates, whatever
// their context, and turns of one conversation.
type group []*Member

func groupsOf(members []Member) (groups []group) {
	slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(a.Item.ID, b.Item.ID) })
	cases := make([]casefile.Case, len(members))
	byTurn := make(map[TurnKey]int, len(members))
	for i, m := range members {
		cases[i] = casefile.Case{Input: m.Item.Text(), History: m.Item.History()}
		byTurn[KeyOf(cases[i].History, cases[i].Input)] = i
	}
	sets := unionfind.New(len(members))
	for i, twin := range vectors.DuplicateCases(cases) {
		sets.Join(i, twin)
		for _, key := range EarlierTurns(cases[i].History) {
			if earlier, found := byTurn[key]; found {
				sets.Join(i, earlier)
			}
		}
	}
	place := make([]int, len(members))
	for i := range members {
		first := sets.Find(i)
		if first == i {
			place[i] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[first]] = append(groups[place[first]], &members[i])
	}
	return groups
}
