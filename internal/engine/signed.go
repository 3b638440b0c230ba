package engine

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A NegativeCycle is the error of BellmanFord for slots whose edges add up to less than zero.
type NegativeCycle []int32

func (NegativeCycle) Error() string { return "negative cycle" }

// A signedSearch is what the two engines of BellmanFord share: the rules for costs of
// either sign, and the making of a Tree.
type signedSearch struct {
	task
	overflowed []int32 // the slots to which a route was too dear for its type
}

func (s *signedSearch) bytes() int64 { return memory.Of(s.overflowed) }

// cannotAdd deals with an edge whose cost cannot be added to that of a route. It returns nil if
// the search can go on without that edge.
func (s *signedSearch) cannotAdd(routes forest, id int32, e Edge) error {
	switch {
	case s.IsInf(e.Cost):
		return nil
	case s.IsFloat() && !(s.Float(e.Cost) >= -s.Float(s.Max)): // NaN or -Inf
		return s.space.badEdge(routes.route(id).slot, e)
	case !s.IsBad(e.Cost): // any route there that fits is cheaper
		s.overflowed = append(s.overflowed, e.To)
		return nil
	}
	if cycle := cycleThrough(routes, id, e); cycle != nil {
		return s.checkCycle(cycle)
	}
	return s.overflowAt(e.To)
}

// cycleThrough returns the cycle that an edge closes at the end of a route, or nil.
func cycleThrough(routes forest, last int32, e Edge) []hop {
	first := last
	for first != none {
		r := routes.route(first)
		if r.slot == e.To {
			break
		}
		first = r.parent
	}
	if first == none {
		return nil
	}
	var cycle []hop
	for id := last; id != first; id = routes.route(id).parent {
		cycle = append(cycle, routes.route(id).hop)
	}
	cycle = append(cycle, hop{slot: e.To, cost: e.Cost})
	slices.Reverse(cycle)
	return cycle
}

// checkCycle is given a cycle that has lowered a cost. It returns a NegativeCycle, or nil
// if rounding alone explains that.
func (s *signedSearch) checkCycle(cycle []hop) error {
	total := num.Sum{Exists: true}
	for _, h := range cycle {
		total = s.Extend(total, h.cost)
	}
	if s.IsFloat() && total.Exists && -s.Float(total.Cost) <= total.Error {
		return nil
	}
	slots := make(NegativeCycle, len(cycle))
	for i, h := range cycle {
		slots[i] = h.slot
	}
	return slots
}

// treeOf makes a Tree of branches whose nodes are slots, given the index of each slot's cheapest.
// It replaces each slot by its number in nodes. Those over MaxCost are numbered last, so that the
// Tree does not list them, but can still give the paths that pass through them.
func (s *signedSearch) treeOf(branches []Branch, cheapest []int32, nodes NodeSet) (Tree, error) {
	t := Tree{Branches: branches, isUnordered: true, costs: s.Arithmetic}
	t.Cheapest = slices.DeleteFunc(cheapest, func(id int32) bool { return s.Less(s.problem.MaxCost, branches[id].Cost) })
	nodes.Index.Reserve(len(cheapest))
	isNumbered := make([]bool, len(branches))
	for i, id := range t.Cheapest {
		if err := s.monitor.PollInLoop(i); err != nil {
			return Tree{}, err
		}
		branches[id].Node = nodes.Add(branches[id].Node)
		isNumbered[id] = true
	}
	for id := range branches {
		if err := s.monitor.PollInLoop(id); err != nil {
			return Tree{}, err
		}
		if !isNumbered[id] {
			branches[id].Node = nodes.Add(branches[id].Node)
		}
	}
	return t, nil
}
