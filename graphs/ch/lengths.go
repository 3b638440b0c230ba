package ch

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/internal/parallel"
)

// Table is the table of table.go, with the length of each path beside its weight.
func (h *numberedHierarchy) Table(ctx context.Context, starts, goals [][]numbered.End, put func(row int, costs, lengths []float64)) error {
	arcLengths, err := h.arcLengths(ctx)
	if err != nil {
		return err
	}
	peaksOfGoals := make([][]peak, len(goals))
	err = parallel.Try(len(goals), func(column int) (err error) {
		peaksOfGoals[column], err = h.peaks(ctx, goals[column], backward, arcLengths)
		return err
	})
	if err != nil {
		return err
	}
	buckets, err := newBuckets(ctx, h.net.nodeCount(), peaksOfGoals, true)
	if err != nil {
		return err
	}

	mayLoseRoutes := h.router.mayLoseRoutes(0)
	scratch := sync.Pool{New: func() any { return new(make([]float64, 2*len(goals))) }}
	return parallel.Try(len(starts), func(row int) error {
		peaks, err := h.peaks(ctx, starts[row], forward, arcLengths)
		if err != nil {
			return err
		}
		both := scratch.Get().(*[]float64)
		defer scratch.Put(both)
		costs, lengths := (*both)[:len(goals)], (*both)[len(goals):]
		measureRow(costs, lengths, peaks, buckets)
		if mayLoseRoutes && slices.Contains(costs, math.Inf(1)) {
			return errTooHeavy
		}
		put(row, costs, lengths)
		return ctx.Err()
	})
}

// measureRow is fillRow with lengths.
func measureRow(costs, lengths []float64, peaks []peak, goals *buckets) {
	for column := range costs {
		costs[column] = math.Inf(1)
	}
	floats := scale{float: true}
	for _, p := range peaks {
		b, paid := &goals.all[goals.index[p.rank]], floats.magnitude(p.weight)
		weights := b.weights[:len(b.columns)]
		for i, column := range b.columns {
			if cost := paid + floats.magnitude(weights[i]); cost < costs[column] {
				costs[column] = cost
				lengths[column] = p.length + b.lengths[i]
			}
		}
	}
}

// peaks returns the peaks of a position, with their lengths.
func (h *numberedHierarchy) peaks(ctx context.Context, ends []numbered.End, d direction, arcLengths []float64) ([]peak, error) {
	s := borrow(h.router, budget.New(ctx, 0, 0))
	defer s.release()
	s.beginAt(ends, d)
	if err := s.climbToPeaks(d); err != nil {
		return nil, err
	}
	s.measure(ends, d, arcLengths)
	peaks := s.peaks(d)
	for i := range peaks {
		peaks[i].length = s.lengths[peaks[i].rank]
	}
	return peaks, nil
}

// measure finds the length of the way by which the search came to each rank.
func (s *workspace) measure(ends []numbered.End, d direction, arcLengths []float64) {
	if s.lengths == nil {
		s.lengths = make([]float64, len(s.labels))
	}
	for _, rank := range s.reached {
		s.lengths[rank] = math.NaN()
	}
	// In the core a rank may come before its parent, which then goes first.
	waiting := make([]int32, 0, 16)
	for _, rank := range s.reached {
		waiting = waiting[:0]
		for ; rank != none && math.IsNaN(s.lengths[rank]); rank = s.labels[rank][d].parent {
			waiting = append(waiting, rank)
		}
		for _, rank := range slices.Backward(waiting) {
			if parent := s.labels[rank][d].parent; parent == none {
				s.lengths[rank] = cheapestAt(ends, s.router.plan.order[rank]).Length
			} else {
				s.lengths[rank] = s.lengths[parent] + arcLengths[s.graph.arcBetween(parent, rank, d)]
			}
		}
	}
}
