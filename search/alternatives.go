package search

import (
	"context"
	"errors"
	"iter"
	"math"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// Paths yields the loop-free paths that q admits, cheapest first; stop after k
// for the k cheapest. Paths differ in their nodes, so parallel edges make no
// duplicates, and each ends at the first goal it meets. The heuristic must be
// admissible; Weight and Closest are ignored.
//
// It is Yen's algorithm (1971) with Lawler's partition (1972): each further path
// takes at most one A* search per node of the one before. MaxExpanded, MaxMemory
// and Stats cover all the searches so far. If there is no path at all, or a
// search fails, the error is the last thing yielded.
func (s *Searcher[N, C]) Paths(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return s.alternatives(ctx, q, false)
}

// CheapestPaths is [Searcher.Paths] for only the paths that cost as little as
// the first. Floating-point costs that differ by rounding alone count as equal.
func (s *Searcher[N, C]) CheapestPaths(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return s.alternatives(ctx, q, true)
}

func (s *Searcher[N, C]) alternatives(ctx context.Context, q Query[N, C], tiesOnly bool) iter.Seq2[Result[N, C], error] {
	q.Weight, q.Closest = 0, false
	return func(yield func(Result[N, C], error) bool) {
		y := yen[N, C]{graph: s.graph, query: q, run: borrow[N, C]()}
		defer y.run.release()
		err := y.begin(ctx, tiesOnly)
		for err == nil && y.queue.Len() > 0 {
			best := y.queue.Pop().Value
			y.bytes -= best.bytes()
			if !yield(best.copyWith(y.stats), nil) {
				return
			}
			err = y.split(ctx, best)
		}
		if err == nil && y.overflowed && !tiesOnly {
			err = ErrOverflow
		}
		if err != nil {
			yield(Result[N, C]{Stats: y.stats}, err)
		}
	}
}

// A candidate is the cheapest of the paths that share its first fixed nodes and
// do not go on to a banned one. No two candidates stand for the same path.
type candidate[N comparable, C Cost] struct {
	Result[N, C]
	fixed  int
	banned []N
}

func (c *candidate[N, C]) copyWith(stats Stats) Result[N, C] {
	return Result[N, C]{slices.Clone(c.Path), slices.Clone(c.Costs), c.Cost, slices.Clone(c.Edges), stats}
}

func (c *candidate[N, C]) bytes() int64 {
	return int64(reflect.TypeFor[candidate[N, C]]().Size()) +
		int64(len(c.Path)+len(c.banned))*int64(reflect.TypeFor[Edge[N, C]]().Size())
}

type yen[N comparable, C Cost] struct {
	graph      Graph[N, C]
	query      Query[N, C]
	run        *run[N, C]
	queue      pq.Heap[*candidate[N, C]]
	queued     uint32
	bytes      int64 // of the queue
	stats      Stats
	overflowed bool
}

// begin queues the cheapest path.
func (y *yen[N, C]) begin(ctx context.Context, tiesOnly bool) error {
	q := &y.query
	best, err := y.search(ctx, q, 0)
	if err != nil {
		return err
	}
	y.push(&candidate[N, C]{Result: best})
	q.Starts, q.Goals = slices.Clone(y.run.query.Starts), slices.Clone(y.run.query.Goals) // as the graph spells them
	// Bans are made with Reprice, but leave the graph's own heuristic admissible.
	if own := y.run.forward.guide.own; own != nil && y.run.forward.informed {
		q.Heuristic = own.Estimate
	}
	if tiesOnly {
		limit, _ := num.Add(best.Cost, roundingError(best.Costs))
		q.MaxCost = new(min(limit, y.run.forward.maxCost))
	}
	return nil
}

// roundingError bounds what rounding may have added to or taken from the last of a path's costs. A
// sum that is a whole number is taken to be exact.
func roundingError[C Cost](costs []C) C {
	roundings := 4.0
	for _, c := range costs {
		if float64(c) != math.Trunc(float64(c)) {
			roundings++
		}
	}
	return C(float64(costs[len(costs)-1]) * num.Epsilon[C]() * roundings)
}

func (y *yen[N, C]) push(c *candidate[N, C]) {
	y.queued++
	y.bytes += c.bytes()
	// The latest of equals first, which keeps the queue short among many ties.
	y.queue.Push(pq.Item[*candidate[N, C]]{Key: num.Key(c.Cost), Tie: ^y.queued, Value: c})
}

// search is A* for a path that has cost so much already.
func (y *yen[N, C]) search(ctx context.Context, q *Query[N, C], cost C) (Result[N, C], error) {
	r := y.run
	if err := r.start(y.graph, aStar, q, head[C]{cost, y.bytes}); err != nil {
		return Result[N, C]{}, err
	}
	y.stats.Stored += r.stats.Stored
	r.stats = y.stats
	err := r.advance(ctx, q.MaxExpanded)
	if y.stats = r.finalStats(); err != nil {
		return Result[N, C]{}, err
	}
	return r.path()
}

// split divides the other paths that c stood for by where they leave c, and
// queues the cheapest of each part.
func (y *yen[N, C]) split(ctx context.Context, c *candidate[N, C]) error {
	index := make(map[N]int, len(c.Path))
	for i, n := range c.Path {
		index[n] = i
	}
	for fixed := c.fixed; fixed < len(c.Path); fixed++ {
		next := &candidate[N, C]{fixed: fixed, banned: []N{c.Path[fixed]}}
		if fixed == c.fixed {
			next.banned = append(next.banned, c.banned...)
		}
		q, spur := y.restrict(c.Path, index, next), max(fixed-1, 0)
		if len(q.Starts) == 0 {
			continue
		}
		rest, err := y.search(ctx, &q, c.Costs[spur])
		if y.run.drained {
			y.overflowed = y.overflowed || errors.Is(err, ErrOverflow)
			continue
		} else if err != nil {
			return err
		}
		next.Path, next.Costs = slices.Concat(c.Path[:spur], rest.Path), slices.Concat(c.Costs[:spur], rest.Costs)
		if next.Cost = rest.Cost; q.RecordEdges {
			next.Edges = slices.Concat(c.Edges[:spur], rest.Edges)
		}
		y.push(next)
	}
	return nil
}

// restrict returns the query for the rest of a path in part, from its last fixed
// node on. With no node fixed, the bans apply to the starts.
func (y *yen[N, C]) restrict(path []N, index map[N]int, part *candidate[N, C]) Query[N, C] {
	q, spur := y.query, part.fixed-1
	isBanned := func(n N) bool { return slices.Contains(part.banned, n) }
	if spur < 0 {
		q.Starts = slices.DeleteFunc(slices.Clone(q.Starts), isBanned)
		return q
	}
	q.Starts = path[spur : spur+1]
	if q.MaxDepth != nil {
		q.MaxDepth = new(*q.MaxDepth - spur)
	}
	q.Reprice = func(from, to N, cost C) (C, bool) {
		if i, on := index[to]; on && i < spur || from == path[spur] && isBanned(to) {
			return 0, false
		}
		if y.query.Reprice != nil {
			return y.query.Reprice(from, to, cost)
		}
		return cost, true
	}
	return q
}
