package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// RandomWalk wanders for up to a million steps. See [Searcher.RandomWalk].
func RandomWalk[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, seed uint64) (Result[N, C], error) {
	return once(ctx, g, randomWalk[N, C]{}, start, goal, Query[N, C]{Seed: seed})
}

// RandomWalk follows edges at random, as q.Seed determines, and begins again at
// a dead end. It is a baseline for teaching: its path may repeat nodes, and it
// gives up with [ErrLimit] after q.MaxExpanded steps, by default a million.
func (s *Searcher[N, C]) RandomWalk(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, randomWalk[N, C]{}, &q)
}

type randomWalk[N comparable, C Cost] struct{}

func (randomWalk[N, C]) findsCheapest() bool     { return false }
func (randomWalk[N, C]) defaultMaxExpanded() int { return 1_000_000 }

func (randomWalk[N, C]) start(t task[N, C]) (engine[N, C], error) {
	w := spareEngine[wanderer[N, C]](t.spares)
	w.task = t
	w.random.Seed(t.problem.query.Seed, 0x9e3779b97f4a7c15)
	w.cutoffs.reset(t, true)
	w.starts = w.starts[:0]
	for _, start := range t.problem.starts {
		if w.cutoffs.admitsStart(start) {
			w.starts = append(w.starts, start)
		}
	}
	w.stuck = nil
	w.hops = w.hops[:0]
	t.paths.trail.reset()
	return w, nil
}

// A wanderer is the engine of a random walk. It gives up early only when no start has
// an edge that it may follow.
type wanderer[N comparable, C Cost] struct {
	task[N, C]
	random  rand.PCG
	cutoffs cutoffs[N, C]
	starts  []Edge[int32, C] // those not known to be stuck
	stuck   map[int32]bool   // the others

	hops    []hop[C] // the walk so far, by the cheapest of any parallel edges
	cost    C        // of the edges that it really took
	choices []int    // a buffer for the indexes of the edges that it may take
}

func (w *wanderer[N, C]) advance() error {
	for {
		if len(w.hops) == 0 {
			if len(w.starts) == 0 {
				return w.cutoffs.verdict(w)
			}
			start := w.starts[w.pick(len(w.starts))]
			w.cost = 0
			w.paths.trail.retreatTo(0)
			if err := w.walk(hop[C]{slot: start.To, cost: start.Cost}, start.Cost); err != nil {
				return err
			}
		}
		moved, err := w.step()
		if err != nil {
			return err
		}
		if !moved {
			w.abandon()
		} else if w.problem.isGoal(w.here()) {
			return nil
		}
	}
}

func (w *wanderer[N, C]) here() int32 { return w.hops[len(w.hops)-1].slot }

// pick returns a number below n, the same on every platform.
func (w *wanderer[N, C]) pick(n int) int {
	i, _ := bits.Mul64(w.random.Uint64(), uint64(n))
	return int(i)
}

// step follows a random edge, and reports whether there was one.
func (w *wanderer[N, C]) step() (moved bool, err error) {
	from := w.here()
	if w.cutoffs.atMaxDepth(from, len(w.hops)-1) {
		return false, nil
	}
	if w.monitor.due() {
		if err := w.monitor.admit(w, from); err != nil {
			return false, err
		}
	}
	edges, err := w.space.edges(from)
	if err != nil {
		return false, err
	}
	w.monitor.count(len(edges))

	w.choices = w.choices[:0]
	for i, e := range slices.Backward(edges) { // the order decides which walk a seed gives
		_, ok, err := w.cutoffs.follow(from, w.cost, e)
		if err != nil {
			return false, err
		}
		if ok {
			w.choices = append(w.choices, i)
		}
	}
	if len(w.choices) == 0 {
		return false, nil
	}
	taken := edges[w.choices[w.pick(len(w.choices))]]
	best := cheapestEdge(edges, taken.To)
	return true, w.walk(hop[C]{slot: taken.To, edge: w.space.origin(best), cost: edges[best].Cost}, taken.Cost)
}

// walk adds a hop to the walk, and charges for it.
func (w *wanderer[N, C]) walk(h hop[C], charge C) error {
	w.hops = append(w.hops, h)
	w.cost, _ = num.Add(w.cost, charge)
	if !w.problem.query.Closest {
		return nil
	}
	estimate, err := w.problem.guide.estimate(w.space.node(h.slot))
	if err == nil {
		w.paths.considerWalk(w, len(w.hops), estimate, w.cost)
	}
	return err
}

// abandon ends a walk that is stuck. If it never left its start, no walk will.
func (w *wanderer[N, C]) abandon() {
	if len(w.hops) == 1 {
		slot := w.here()
		if w.stuck == nil {
			w.stuck = map[int32]bool{}
		}
		w.stuck[slot] = true
		w.starts = slices.DeleteFunc(w.starts, func(start Edge[int32, C]) bool { return start.To == slot })
	}
	w.hops = w.hops[:0]
}

func (w *wanderer[N, C]) reached(slot int32) bool { return w.stuck[slot] }
func (w *wanderer[N, C]) hopAt(index int) hop[C]  { return w.hops[index] }

func (w *wanderer[N, C]) visit(slot int32) Visit[N, C] {
	depth := len(w.hops) - 1
	parent := none
	if depth > 0 {
		parent = w.hops[depth-1].slot
	}
	return w.paths.describe(slot, parent, w.cost, depth)
}

func (w *wanderer[N, C]) path() (Result[N, C], error)        { return w.paths.result(w.hops) }
func (w *wanderer[N, C]) closestPath() (Result[N, C], error) { return w.paths.closestWalk() }
func (w *wanderer[N, C]) bytes() int64                       { return memory.Of(w.hops) + w.cutoffs.bytes() }
