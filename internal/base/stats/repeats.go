package stats

import "math"

// Count is how often one case was run, and how often it passed.
type Count struct{ Runs, Passes int }

// Rate returns the share of the runs that passed.
func (c Count) Rate() float64 { return float64(c.Passes) / float64(c.Runs) }

// MeanRate returns the mean of the cases' pass rates, and its interval. A case's
// repeats are not independent trials, so the Wilson interval is given the
// effective sample size, which lies between the number of cases and that of runs.
func MeanRate(counts []Count) (rate float64, interval Interval) {
	cases := float64(len(counts))
	var runs, variance float64
	for _, c := range counts {
		rate += c.Rate()
		runs += float64(c.Runs)
	}
	rate /= cases
	for _, c := range counts {
		variance += (c.Rate() - rate) * (c.Rate() - rate) / cases
	}
	effective := cases
	if variance > 0 {
		effective = max(cases, min(runs, cases*rate*(1-rate)/variance))
	}
	return rate, Wilson(rate, int(math.Round(effective)))
}

// PassK returns pass^k: the chance that a case passes k times out of k, as a
// mean over the cases (Yao et al. 2024). Each case must have k runs or more.
func PassK(counts []Count, k int) float64 {
	var sum float64
	for _, c := range counts {
		chance := 1.0
		for i := range k {
			chance *= float64(max(0, c.Passes-i)) / float64(c.Runs-i)
		}
		sum += chance
	}
	return sum / float64(len(counts))
}

// Pair is one case in a baseline and in a later run.
type Pair struct{ Before, Now Count }

// Significant reports whether a value from [LossTest] is beyond chance. A mid-p
// value is at least half of the exact one, so false alarms stay within 5%.
func Significant(midP float64) bool { return midP <= 0.025+1e-9 }

// LossTest is an exact permutation test, stratified by case. It returns the
// mid-p value of losing this many passes or more if both runs came from one
// system. A case that improved does not make up for one that broke. With one
// run on each side, this is McNemar's test.
func LossTest(pairs []Pair) (midP float64) {
	observed := 0
	for _, pair := range pairs {
		observed += pair.lost()
	}
	// chances[n] is that of n lost passes so far; its last entry stands for any more than observed.
	chances := make([]float64, observed+2)
	chances[0] = 1
	for _, pair := range pairs {
		if losses := pair.lossChances(); len(losses) > 1 {
			chances = convolve(chances, losses)
		}
	}
	return chances[observed+1] + chances[observed]/2
}

// lost returns how many fewer passes the later run has than the baseline's rate would give it.
func (p Pair) lost() int {
	return max(0, int(math.Round(p.Before.Rate()*float64(p.Now.Runs)))-p.Now.Passes)
}

// lossChances returns the chance of each loss when the pair's passes are dealt to its two runs at random.
func (p Pair) lossChances() (chances []float64) {
	runs, passes := p.Before.Runs+p.Now.Runs, p.Before.Passes+p.Now.Passes
	for now := max(0, passes-p.Before.Runs); now <= min(passes, p.Now.Runs); now++ {
		lost := Pair{Count{p.Before.Runs, passes - now}, Count{p.Now.Runs, now}}.lost()
		if chances == nil { // the first deal loses the most
			chances = make([]float64, lost+1)
		}
		ways := logChoose(p.Now.Runs, now) + logChoose(p.Before.Runs, passes-now)
		chances[lost] += math.Exp(ways - logChoose(runs, passes))
	}
	return chances
}

// convolve returns the distribution of a sum. Sums past the end of a are counted in its last entry.
func convolve(a, b []float64) []float64 {
	sum := make([]float64, len(a))
	for i, x := range a {
		for j, y := range b {
			sum[min(i+j, len(a)-1)] += x * y
		}
	}
	return sum
}

func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n + 1))
	return value
}
