package hdbscan

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

// agreement is the share of vectors whose label is the one that their wanted
// cluster mostly has, or the other way round if that is less. Noise matches only noise.
func agreement(got, want []int32) float64 {
	oneWay := func(a, b []int32) float64 {
		pairs, most := map[[2]int32]int{}, map[int32]int{}
		for i := range a {
			if (a[i] == Noise) == (b[i] == Noise) {
				pairs[[2]int32{a[i], b[i]}]++
				most[a[i]] = max(most[a[i]], pairs[[2]int32{a[i], b[i]}])
			}
		}
		sum := 0
		for _, n := range most {
			sum += n
		}
		return float64(sum) / float64(len(a))
	}
	return min(oneWay(got, want), oneWay(want, got))
}

func TestAgainstScikitLearn(t *testing.T) {
	f, err := os.Open(cmp.Or(os.Getenv("GOLDSET_REFERENCE"), "testdata/reference.json"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	for d, first := json.NewDecoder(f), true; first || d.More(); first = false {
		var set struct {
			Name    string
			Vectors [][]float32
			Runs    []struct {
				Options
				Labels []int32
			}
		}
		if err := d.Decode(&set); err != nil {
			t.Fatal(err)
		}
		for _, run := range set.Runs {
			got, err := Cluster(t.Context(), len(set.Vectors), euclidean(set.Vectors), run.Options)
			if err != nil {
				t.Fatal(err)
			}
			// With more than one sample, edges tie, and each implementation orders them its own way.
			// Shuffling its input moves up to 5% of scikit-learn's own labels.
			least := 0.94
			if run.MinSamples == 1 {
				least = 1
			}
			share := agreement(got, run.Labels)
			t.Logf("%s %+v: %d clusters against %d, %.4f agree", set.Name, run.Options, slices.Max(got)+1,
				slices.Max(run.Labels)+1, share)
			if share < least {
				t.Errorf("less than %v agree", least)
			}
		}
	}
}

func euclidean(vectors [][]float32) Metric {
	return func(from []int, visit func(int, []float32)) {
		for _, p := range from {
			distances := make([]float32, len(vectors))
			for q, other := range vectors {
				for d, x := range vectors[p] {
					distances[q] += (x - other[d]) * (x - other[d])
				}
			}
			visit(p, distances)
		}
	}
}

func blobs(n, dim, centres int) [][]float32 {
	r := rand.New(rand.NewPCG(1, 2))
	vectors := make([][]float32, n)
	for i := range vectors {
		vectors[i] = make([]float32, dim)
		for j := range dim {
			vectors[i][j] = float32(r.NormFloat64())
		}
		vectors[i][i%centres%dim] += 12
	}
	return vectors
}

func TestSpanningTreeIsMinimal(t *testing.T) {
	const n, samples = 150, 4
	vectors := blobs(n, 3, 3)
	distances, core := make([][]float64, n), make([]float64, n)
	for i, a := range vectors {
		for _, b := range vectors {
			distances[i] = append(distances[i], math.Pow(float64(a[0]-b[0]), 2)+math.Pow(float64(a[1]-b[1]),
				2)+math.Pow(float64(a[2]-b[2]), 2))
		}
		core[i] = slices.Sorted(slices.Values(distances[i]))[samples-1]
	}
	// Prim's algorithm.
	want, reach := 0.0, map[int]float64{}
	for p := range n {
		reach[p] = math.Inf(1)
	}
	for p := 0; len(reach) > 1; want += reach[p] {
		delete(reach, p)
		next := -1
		for q := range reach {
			reach[q] = min(reach[q], max(distances[p][q], core[p], core[q]))
			if next < 0 || reach[q] < reach[next] {
				next = q
			}
		}
		p = next
	}

	tree, err := spanningTree(t.Context(), n, euclidean(vectors), samples)
	got := 0.0
	for _, e := range tree {
		got += float64(e.weight)
	}
	if err != nil || len(tree) != n-1 || math.Abs(got-want) > 0.01 {
		t.Fatalf("%d edges weigh %v, want %v; error %v", len(tree), got, want, err)
	}
}

func TestSmallAndRepeatedInput(t *testing.T) {
	a, b := []float32{0.6, 0.8}, []float32{1, 0}
	for name, c := range map[string]struct {
		vectors [][]float32
		want    []int32
	}{
		"none":       {nil, nil},
		"too few":    {[][]float32{a, b, a}, []int32{Noise, Noise, Noise}},
		"one point":  {slices.Repeat([][]float32{a}, 30), slices.Repeat([]int32{Noise}, 30)},
		"two points": {slices.Repeat([][]float32{a, b}, 30), slices.Repeat([]int32{0, 1}, 30)},
	} {
		got, err := Cluster(t.Context(), len(c.vectors), euclidean(c.vectors), Options{5, 5})
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Cluster(ctx, 20, euclidean(blobs(20, 2, 2)), Options{5, 5}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
