package search

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A signedSearch is what the two engines of BellmanFord share: the rules for costs of
// either sign, and the making of a Tree.
type signedSearch[N comparable, C Cost] struct {
	task[N, C]
	run        *run[N, C]
	overflowed []int32 // the slots to which a route was too dear for C
}

// A signedEngine describes its routes and counts its memory.
type signedEngine[N comparable, C Cost] interface {
	visitor[N, C]
	memoryUser
}

func (s *signedSearch[N, C]) begin(r *run[N, C]) {
	*s = signedSearch[N, C]{task: r.task(), run: r}
}

// edges returns the edges of a slot, if the monitor admits expanding the engine's route to it.
func (s *signedSearch[N, C]) edges(e signedEngine[N, C], id, slot int32) ([]Edge[int32, C], error) {
	if s.monitor.due() {
		s.account(e)
		if err := s.monitor.admit(e, id); err != nil {
			return nil, err
		}
	}
	edges, err := s.space.edges(slot)
	s.monitor.count(len(edges))
	return edges, err
}

// account tells the run how much memory the search has.
func (s *signedSearch[N, C]) account(e signedEngine[N, C]) {
	s.run.extra = s.run.table.Bytes() + e.bytes() + memory.Of(s.overflowed)
}

// cannotAdd deals with an edge whose cost cannot be added to a route's. cycle is the one that
// it closes, if any. It returns nil if the search can go on without that edge.
func (s *signedSearch[N, C]) cannotAdd(from int32, e Edge[int32, C], cycle []hop[C]) error {
	switch {
	case num.IsInf(e.Cost):
		return nil
	case num.IsNaN(e.Cost), num.IsInf(-e.Cost):
		return s.space.badEdge(from, e)
	case e.Cost > 0: // any route there that fits is cheaper
		s.overflowed = append(s.overflowed, e.To)
		return nil
	case cycle != nil:
		return s.checkCycle(cycle)
	}
	return s.overflowAt(e.To)
}

func (s *signedSearch[N, C]) overflowAt(slot int32) error {
	return fmt.Errorf("%w: at %v", ErrOverflow, s.space.node(slot))
}

// checkCycle is given a cycle that has lowered a cost. It returns a NegativeCycleError, or nil
// if rounding alone explains that.
func (s *signedSearch[N, C]) checkCycle(cycle []hop[C]) error {
	total := sum[C]{exists: true}
	for _, h := range cycle {
		total = total.plus(h.cost)
	}
	if num.IsFloat[C]() && total.exists && -float64(total.cost) <= total.error {
		return nil
	}
	nodes := make([]N, len(cycle))
	for i, h := range cycle {
		nodes[i] = s.space.node(h.slot)
	}
	return &NegativeCycleError[N]{Cycle: nodes}
}

// treeOf makes a Tree of routes whose nodes are slots, given the index of each slot's cheapest.
// It replaces each slot by the Tree's own number. The nodes over MaxCost are numbered last, so
// that the Tree does not list them, but can still give the paths that pass through them.
func (s *signedSearch[N, C]) treeOf(routes []route[C], cheapest []int32) (*Tree[N, C], error) {
	t := &Tree[N, C]{routes: routes, cheapest: cheapest[:0], isUnordered: true}
	t.nodes.Reserve(len(cheapest))
	isNumbered := make([]bool, len(routes))
	number := func(id int32) error {
		node := s.space.node(routes[id].node)
		routes[id].node = t.nodes.Add(&node)
		isNumbered[id] = true
		return s.monitor.pollInLoop(int(id))
	}
	for _, id := range cheapest {
		if routes[id].cost > s.problem.maxCost {
			continue
		}
		t.cheapest = append(t.cheapest, id)
		if err := number(id); err != nil {
			return nil, err
		}
	}
	for id := range int32(len(routes)) {
		if isNumbered[id] {
			continue
		}
		if err := number(id); err != nil {
			return nil, err
		}
	}
	return t, nil
}
