package cluster

// A keyedSum sums positive weights by small key. Unlike a map, it lists its keys in a fixed order.
type keyedSum struct {
	sums []float64
	keys []int32
}

// reset empties the keyedSum, and makes room for keys below size.
func (t *keyedSum) reset(size int) {
	for _, k := range t.keys {
		t.sums[k] = 0
	}
	t.keys = t.keys[:0]
	if size > len(t.sums) {
		t.sums = make([]float64, size)
	}
}

func (t *keyedSum) add(key int32, weight float64) {
	if t.sums[key] == 0 && weight > 0 {
		t.keys = append(t.keys, key)
	}
	t.sums[key] += weight
}

func identity(n int) []int32 {
	labels := make([]int32, n)
	for i := range labels {
		labels[i] = int32(i)
	}
	return labels
}

// renumber makes labels count from 0 in order of appearance, and returns how
// many there are. A negative label means none, and stays.
func renumber(labels []int32) int {
	numbers := map[int32]int32{}
	for i, label := range labels {
		if label < 0 {
			continue
		}
		n, ok := numbers[label]
		if !ok {
			n = int32(len(numbers))
			numbers[label] = n
		}
		labels[i] = n
	}
	return len(numbers)
}

// Members lists the indexes that have each of count labels.
func Members(labels []int32, count int) [][]int {
	members := make([][]int, count)
	for i, label := range labels {
		if label >= 0 {
			members[label] = append(members[label], i)
		}
	}
	return members
}

// Pick returns the elements of all at some indexes.
func Pick[T any, I int | int32](all []T, indexes []I) []T {
	some := make([]T, len(indexes))
	for n, i := range indexes {
		some[n] = all[i]
	}
	return some
}
