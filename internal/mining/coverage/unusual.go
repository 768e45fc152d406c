package coverage

import (
	"slices"

	"goldset/internal/mining/vectors"
)

const (
	peerCount = 12
	// decoyCount known texts are hidden among the fresh ones, to learn what ordinary traffic scores.
	decoyCount = 1000
	maxFolds   = 5 // a small sample gives a fifth of its texts at a time
	// falseAlarms is the most of the ordinary traffic that is called novel.
	falseAlarms = 0.035
)

// unusual judges against a sample of ordinary traffic. It also returns each
// fresh text's highest cosine with a known one.
func (s *comparison) unusual() (novel []bool, nearest []float32) {
	if s.support == nil {
		for _, neighbours := range vectors.Neighbours(s.known[:len(s.texts)], 2) {
			s.support = append(s.support, support(neighbours))
		}
	}
	size := min(decoyCount, len(s.texts)/maxFolds)
	folds := min(maxFolds, decoyCount/size)
	scores := make([]float32, len(s.fresh))
	nearest = make([]float32, len(s.fresh))
	var ordinary []float32
	for fold := range folds { // the sample is in no order of meaning
		all := s.score(len(s.texts)-(fold+1)*size, len(s.texts)-fold*size, nearest)
		for i := range scores {
			scores[i] += all[i] / float32(folds)
		}
		ordinary = append(ordinary, all[len(scores):]...)
	}
	bar := threshold(ordinary, scores)
	novel = make([]bool, len(scores))
	for i, score := range scores {
		novel[i] = score >= bar
	}
	return novel, nearest
}

// score scores the fresh texts, and after them the known texts from and to, as
// if those were fresh too. Scores are averaged over neighbours, so that a group
// stands out where its members alone would not. It fills in nearest.
func (s *comparison) score(from, to int, nearest []float32) []float32 {
	texts := slices.Concat(s.fresh, s.known[from:to])
	peers, own := vectors.Neighbours(texts, peerCount), make([]float32, len(texts))
	vectors.NewIndex(s.known).Compare(texts, func(i int, cosines []float32) {
		closest := vectors.Highest(cosines[from:to]).Similarity
		clear(cosines[from:to])
		known := vectors.Best(cosines, 5)
		own[i] = s.strangeness(known, peers[i])
		if len(known) > 0 {
			closest = max(closest, known[0].Similarity)
		}
		if i < len(nearest) {
			nearest[i] = closest
		}
	})
	scores := own
	for range 3 {
		scores = spread(own, peers, scores)
	}
	return scores
}

// support returns a text's mean cosine with the nearest two of its neighbours, which come best first.
func support(neighbours []vectors.Match) (mean float32) {
	for _, m := range neighbours[:min(2, len(neighbours))] {
		mean += m.Similarity / 2
	}
	return mean
}

// strangeness is high for a text that is far from the known ones, farther than
// those are from each other, and close to other fresh texts. The last counts
// least, since a surge in a known intent has it too.
func (s *comparison) strangeness(known, peers []vectors.Match) float32 {
	closeness := support(known)
	var usual, count, gap float32
	for _, m := range known {
		if int(m.Index) < len(s.support) {
			usual += s.support[m.Index]
			count++
		}
	}
	if count > 0 {
		gap = usual/count - closeness
	}
	return gap - 0.7*closeness + 0.25*support(peers)
}

// spread mixes each text's own score with those of its neighbours.
func spread(own []float32, neighbours [][]vectors.Match, scores []float32) []float32 {
	mixed := make([]float32, len(own))
	for i, matches := range neighbours {
		sum, total := float32(0), float32(0.05) // so that faint neighbours have little say
		for _, m := range matches {
			weight := m.Similarity * m.Similarity
			sum += weight * (scores[m.Index] - own[i])
			total += weight
		}
		mixed[i] = own[i] + 0.75*sum/total
	}
	return mixed
}

// threshold returns the lowest score that few ordinary texts reach, and that
// well over twice as many of scores reach as chance would have it. So traffic
// with no drift in it raises next to no alarm.
func threshold(ordinary, scores []float32) float32 {
	ordinary, scores = slices.Sorted(slices.Values(ordinary)), slices.Sorted(slices.Values(scores))
	for i, score := range scores {
		below, _ := slices.BinarySearch(ordinary, score)
		chance := float64(len(ordinary)-below+1) / float64(len(ordinary)+1)
		if chance <= falseAlarms && 2.5*chance*float64(len(scores)) <= float64(len(scores)-i) {
			return score
		}
	}
	return scores[len(scores)-1] + 1
}
