package engine

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// RandomWalk follows edges at random.
var RandomWalk = &Algorithm{start: startRandomWalk, maxExpanded: 1_000_000}

func startRandomWalk(t task) (engine, error) {
	w := spareEngine[wanderer](t.spares)
	w.task = t
	w.random.Seed(t.problem.Seed, 0x9e3779b97f4a7c15)
	w.cutoffs.reset(t, true)
	w.starts = w.starts[:0]
	for _, start := range t.problem.starts {
		if w.cutoffs.admitsStart(start) {
			w.starts = append(w.starts, start)
		}
	}
	w.stuck = nil
	w.hops = w.hops[:0]
	w.trail.reset()
	return w, nil
}

// A wanderer is the engine of a random walk. It gives up early only when no start has
// an edge that it may follow.
type wanderer struct {
	task
	random  rand.PCG
	cutoffs cutoffs
	trail   trail
	starts  []Edge         // those not known to be stuck
	stuck   map[int32]bool // the others

	hops    []hop // the walk so far, by the cheapest of any parallel edges
	cost    Cost  // of the edges that it really took
	choices []int // a buffer for the indexes of the edges that it may take
}

func (w *wanderer) advance() error {
	for {
		if len(w.hops) == 0 {
			if len(w.starts) == 0 {
				return w.cutoffs.verdict(w)
			}
			start := w.starts[w.pick(len(w.starts))]
			w.cost = 0
			w.trail.retreatTo(0)
			if err := w.walk(hop{slot: start.To, cost: start.Cost}, start.Cost); err != nil {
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

func (w *wanderer) here() int32 { return w.hops[len(w.hops)-1].slot }

// pick returns a number below n, the same on every platform.
func (w *wanderer) pick(n int) int {
	i, _ := bits.Mul64(w.random.Uint64(), uint64(n))
	return int(i)
}

// step follows a random edge, and reports whether there was one.
func (w *wanderer) step() (moved bool, err error) {
	from, depth := w.here(), len(w.hops)-1
	if w.cutoffs.atMaxDepth(from, depth) {
		return false, nil
	}
	edges, err := w.edgesToExpand(w, int32(depth), from)
	if err != nil {
		return false, err
	}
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
	best := w.cheapestEdge(edges, taken.To)
	return true, w.walk(w.space.hop(best, edges[best]), taken.Cost)
}

// walk adds a hop to the walk, and charges for it.
func (w *wanderer) walk(h hop, charge Cost) error {
	w.hops = append(w.hops, h)
	w.cost, _ = w.Add(w.cost, charge)
	if !w.problem.Closest {
		return nil
	}
	estimate, err := w.estimate(h.slot, 1)
	if err == nil {
		w.trail.consider(&w.task, w, len(w.hops), estimate, w.cost)
	}
	return err
}

// abandon ends a walk that is stuck. If it never left its start, no walk will.
func (w *wanderer) abandon() {
	if len(w.hops) == 1 {
		slot := w.here()
		if w.stuck == nil {
			w.stuck = map[int32]bool{}
		}
		w.stuck[slot] = true
		w.starts = slices.DeleteFunc(w.starts, func(start Edge) bool { return start.To == slot })
	}
	w.hops = w.hops[:0]
}

// route implements forest, with depths as ids. It knows the total of the whole walk alone.
func (w *wanderer) route(depth int32) route {
	return route{hop: w.hops[depth], total: w.cost, parent: depth - 1, depth: depth}
}

func (w *wanderer) reached(slot int32) bool      { return w.stuck[slot] }
func (w *wanderer) hopAt(index int) hop          { return w.hops[index] }
func (w *wanderer) path() ([]Step, error)        { return w.addUp(w.hops) }
func (w *wanderer) closestPath() ([]Step, error) { return w.trail.path(&w.task) }
func (w *wanderer) bytes() int64                 { return memory.Of(w.hops) + w.cutoffs.bytes() }
