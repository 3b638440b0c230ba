package ch

import (
	"context"
	"errors"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// CostTable is search.CostTable in one upward search per start and goal, on all cores (Knopp,
// Sanders, Schultes, Schulz and Wagner, 2007). With floating-point costs an entry may differ from
// the cost of the path by rounding.
func (h *Hierarchy[N, C]) CostTable(ctx context.Context, starts, goals []N) ([][]search.Distance[C], error) {
	if !isMade(h) {
		return nil, errUnmade
	}
	startNodes, err := nodesOf(ctx, h.source.graph, starts, "start")
	if err != nil {
		return nil, err
	}
	goalNodes, err := nodesOf(ctx, h.source.graph, goals, "goal")
	if err != nil {
		return nil, err
	}
	table := make([][]search.Distance[C], len(starts))
	err = h.router.costTable(ctx, startNodes, goalNodes, func(row int, weights []weight) (err error) {
		table[row], err = distancesOf[C](h.router, weights)
		return err
	})
	if errors.Is(err, errUndecided) {
		return search.CostTable(ctx, plainGraph(h), starts, goals)
	}
	if err != nil {
		return nil, err
	}
	return table, nil
}

func nodesOf[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C], names []N, role string) (nodes []int32, err error) {
	nodes = make([]int32, len(names))
	for i, name := range names {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, err
		}
		nodes[i], err = nodeOf(g, name, role)
		if err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// distancesOf returns a row of weights in the caller's terms, or errUndecided.
func distancesOf[C search.Cost](rt *router, weights []weight) ([]search.Distance[C], error) {
	limit := rt.metric.heaviest()
	mayLoseRoutes := rt.mayLoseRoutes(0)
	row := make([]search.Distance[C], len(weights))
	for column, w := range weights {
		if w <= limit {
			row[column] = search.Distance[C]{Cost: num.Narrow[C](num.Wide(w)), Found: true}
		} else if w < infinite || mayLoseRoutes {
			return nil, errUndecided
		}
	}
	return row, nil
}

// costTable calls put with the weights from each start to the goals, from many goroutines. They
// are valid only during the call.
func (rt *router) costTable(ctx context.Context, starts, goals []int32, put func(row int, weights []weight) error) error {
	peaksOfGoals := make([][]peak, len(goals))
	err := parallel.Try(len(goals), func(column int) (err error) {
		peaksOfGoals[column], err = rt.peaks(ctx, goals[column], backward)
		return err
	})
	if err != nil {
		return err
	}
	buckets, err := newBuckets(ctx, rt.net.nodeCount(), peaksOfGoals, false)
	if err != nil {
		return err
	}

	scratch := sync.Pool{New: func() any { return new(make([]weight, len(goals))) }}
	err = parallel.Try(len(starts), func(row int) error {
		peaks, err := rt.peaks(ctx, starts[row], forward)
		if err != nil {
			return err
		}
		weights := scratch.Get().(*[]weight)
		defer scratch.Put(weights)
		if rt.metric.float {
			fillRow[float64](*weights, peaks, buckets)
		} else {
			fillRow[uint64](*weights, peaks, buckets)
		}
		return put(row, *weights)
	})
	if err != nil {
		return err
	}
	return ctx.Err()
}

// peaks returns the peaks of a start or a goal.
func (rt *router) peaks(ctx context.Context, end int32, d direction) ([]peak, error) {
	s := borrow(rt, budget.New(ctx, 0, 0))
	defer s.release()
	s.begin(rt.plan.ranks[end], d, 0)
	if err := s.climbToPeaks(d); err != nil {
		return nil, err
	}
	return s.peaks(d), nil
}

// climbToPeaks searches for a table. Only the searches from starts go on into the core, as they
// will meet the others where those enter it.
func (s *upwardSearch) climbToPeaks(d direction) error {
	if err := s.climb(); err != nil || d == backward {
		return err
	}
	return s.searchCore(d)
}

// peaks returns those of the ranks that climbToPeaks reached.
func (s *upwardSearch) peaks(d direction) []peak {
	s.descend(d)
	peaks := make([]peak, 0, len(s.reached))
	for _, rank := range s.reached {
		// No cheapest path peaks at a rank that is better reached from above.
		l := s.labels[rank][d]
		if l.weight < infinite && (l.parent < rank || rank >= s.graph.core) {
			peaks = append(peaks, peak{weight: l.weight, rank: rank})
		}
	}
	return peaks
}
