package ch

import (
	"context"
	"slices"
)

// A bucket is made dense if it lists at least one goal in so many.
const denseShare = 3

// A peak is a rank at which a cheapest path from a start, or to a goal, may stop climbing.
type peak struct {
	weight weight  // between the rank and that start or goal
	length float64 // of that path, if the table gives lengths
	rank   int32
}

// A bucket holds the weights from one rank to the goals that have it as a peak.
type bucket struct {
	// columns says which goal each weight is for. It is nil in a dense bucket, which has a
	// weight for every goal, if only an infinite one.
	columns []int32
	weights []weight
	lengths []float64 // if the table gives them; the bucket is then not dense
}

// buckets is all that a table knows of its goals.
type buckets struct {
	index []int32  // by rank, in all
	all   []bucket // the first is empty, for the ranks that are no goal's peak
}

func newBuckets(ctx context.Context, ranks int32, peaksOfGoals [][]peak, hasLengths bool) (*buckets, error) {
	index := make([]int32, ranks)
	sizes := []int{0}
	for _, peaks := range peaksOfGoals {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, p := range peaks {
			if index[p.rank] == 0 {
				index[p.rank] = int32(len(sizes))
				sizes = append(sizes, 0)
			}
			sizes[index[p.rank]]++
		}
	}
	all := make([]bucket, len(sizes))
	for i, size := range sizes {
		if size > len(peaksOfGoals)/denseShare && !hasLengths {
			all[i].weights = slices.Repeat([]weight{infinite}, len(peaksOfGoals))
			continue
		}
		all[i] = bucket{columns: make([]int32, 0, size), weights: make([]weight, 0, size)}
		if hasLengths {
			all[i].lengths = make([]float64, 0, size)
		}
	}
	for column, peaks := range peaksOfGoals {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, p := range peaks {
			all[index[p.rank]].put(column, p)
		}
	}
	return &buckets{index: index, all: all}, nil
}

func (b *bucket) isDense() bool { return b.columns == nil }

func (b *bucket) put(column int, p peak) {
	if b.isDense() {
		b.weights[column] = p.weight
		return
	}
	b.columns = append(b.columns, int32(column))
	b.weights = append(b.weights, p.weight)
	if b.lengths != nil {
		b.lengths = append(b.lengths, p.length)
	}
}

// A visit is a dense bucket, with the weight from a start to its rank.
type visit struct {
	base    weight
	weights []weight
}

// fillRow finds the weight from a start with the given peaks to each goal.
func fillRow[K kind](row []weight, peaks []peak, goals *buckets) {
	for column := range row {
		row[column] = infinite
	}
	var batch [4]visit
	waiting := 0
	for _, p := range peaks {
		b := &goals.all[goals.index[p.rank]]
		if !b.isDense() {
			relaxSparse[K](row, p.weight, b)
			continue
		}
		batch[waiting] = visit{base: p.weight, weights: b.weights}
		waiting++
		if waiting == len(batch) {
			relaxDense[K](row, &batch)
			waiting = 0
		}
	}
	if waiting > 0 {
		for i := waiting; i < len(batch); i++ {
			batch[i] = batch[0] // a repeat changes nothing
		}
		relaxDense[K](row, &batch)
	}
}

func relaxSparse[K kind](row []weight, base weight, b *bucket) {
	weights := b.weights[:len(b.columns)]
	for i, column := range b.columns {
		row[column] = min(row[column], addAs[K](base, weights[i]))
	}
}

// relaxDense takes four buckets at once, which reads and writes the row a quarter as often.
func relaxDense[K kind](row []weight, batch *[4]visit) {
	a, fromA := batch[0].base, batch[0].weights[:len(row)]
	b, fromB := batch[1].base, batch[1].weights[:len(row)]
	c, fromC := batch[2].base, batch[2].weights[:len(row)]
	d, fromD := batch[3].base, batch[3].weights[:len(row)]
	for i, w := range row {
		w = min(w, addAs[K](a, fromA[i]))
		w = min(w, addAs[K](b, fromB[i]))
		w = min(w, addAs[K](c, fromC[i]))
		row[i] = min(w, addAs[K](d, fromD[i]))
	}
}
