package ch

import (
	"context"
	"errors"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// CostTable is search.CostTable in one upward search per start and goal, on all cores (Knopp,
// Sanders, Schultes, Schulz and Wagner, 2007). With floating-point costs an entry may differ from
// the cost of the path by rounding.
func (h *Hierarchy[N, C]) CostTable(ctx context.Context, starts, goals []N) ([][]search.Distance[C], error) {
	if !h.isMade() {
		return nil, errUnmade
	}
	startRanks, err := h.ranksOf(ctx, starts, "start")
	if err != nil {
		return nil, err
	}
	goalRanks, err := h.ranksOf(ctx, goals, "goal")
	if err != nil {
		return nil, err
	}
	table, err := h.router.costTable(ctx, startRanks, goalRanks)
	if errors.Is(err, errUndecided) {
		return search.CostTable(ctx, h.plainGraph(), starts, goals)
	}
	return table, err
}

func (h *Hierarchy[N, C]) ranksOf(ctx context.Context, names []N, role string) (ranks []int32, err error) {
	ranks = make([]int32, len(names))
	for i, name := range names {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		ranks[i], err = h.rankOf(name, role)
		if err != nil {
			return nil, err
		}
	}
	return ranks, nil
}

// costTable returns the costs between ranks, or errUndecided.
func (rt *router[C]) costTable(ctx context.Context, starts, goals []int32) ([][]search.Distance[C], error) {
	peaksOfGoals := make([][]peak, len(goals))
	err := parallel.Try(len(goals), func(column int) (err error) {
		peaksOfGoals[column], err = rt.peaks(ctx, goals[column], backward)
		return err
	})
	if err != nil {
		return nil, err
	}
	buckets, err := newBuckets(ctx, rt.net.nodeCount(), peaksOfGoals)
	if err != nil {
		return nil, err
	}

	table := make([][]search.Distance[C], len(starts))
	scratch := sync.Pool{New: func() any { return new(make([]weight, len(goals))) }}
	err = parallel.Try(len(starts), func(row int) error {
		peaks, err := rt.peaks(ctx, starts[row], forward)
		if err != nil {
			return err
		}
		weights := scratch.Get().(*[]weight)
		defer scratch.Put(weights)
		fillRow[C](*weights, peaks, buckets)
		table[row], err = rt.distances(*weights)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return table, nil
}

// peaks returns the peaks of a start or a goal. Only the searches from starts go on into the
// core, as they will meet the others where those enter it.
func (rt *router[C]) peaks(ctx context.Context, end int32, d direction) ([]peak, error) {
	s := rt.borrow(budget.New(ctx, 0, 0))
	defer rt.release(s)
	s.begin(end, d, 0)
	err := s.climb()
	if err == nil && d == forward {
		err = s.searchCore(d)
	}
	if err != nil {
		return nil, err
	}
	s.descend(d)
	peaks := make([]peak, 0, len(s.reached))
	for _, rank := range s.reached {
		// No cheapest path peaks at a rank that is better reached from above.
		l := s.labels[rank][d]
		if l.weight < infinite && (l.parent < rank || rank >= s.graph.core) {
			peaks = append(peaks, peak{weight: l.weight, rank: rank})
		}
	}
	return peaks, nil
}

// distances returns a row of weights in the caller's terms.
func (rt *router[C]) distances(weights []weight) ([]search.Distance[C], error) {
	limit := heaviest[C]()
	mayLoseRoutes := rt.mayLoseRoutes(0)
	row := make([]search.Distance[C], len(weights))
	for column, w := range weights {
		if w <= limit {
			row[column] = search.Distance[C]{Cost: costOf[C](w), Found: true}
		} else if w < infinite || mayLoseRoutes {
			return nil, errUndecided
		}
	}
	return row, nil
}
