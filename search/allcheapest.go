package search

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/pathfinder/pathfinder/internal/intern"
)

// AllCheapest returns the graph that the cheapest paths form. Each of them ends at the
// first goal it meets. Floating-point costs that differ by rounding alone count as equal.
// The heuristic must be admissible; Weight and Closest are ignored.
//
// It is one A* search that goes on through the nodes that tie with the goal, and then a
// pass over a copy of the edges that it listed: O(E log E) time and O(E) memory. A
// MaxDepth that binds can multiply both by up to its value.
func (s *Searcher[N, C]) AllCheapest(ctx context.Context, q Query[N, C]) (*DAG[N, C], error) {
	x := newExploration[N, C]()
	defer x.release()
	first, err := x.begin(ctx, s.graph, q)
	if err != nil {
		return nil, err
	}
	best := x.graph.sumAlong(x.edgesOf(first.Path))
	ties, allFit, err := x.findTies(best)
	if err == nil && !allFit {
		ties, err = x.findTiesByDepth(best)
	}
	if err != nil {
		return nil, err
	}
	return x.newDAG(ties, best.cost)
}

// A DAG is the graph that all the cheapest paths of a query form. It is acyclic unless
// those paths can go round a cycle that costs nothing. It is safe for concurrent use.
type DAG[N comparable, C Cost] struct {
	nodes        intern.Table[N]
	predecessors incoming // between the numbers of nodes
	ties         *tieGraph
	cost         C
	stats        Stats
}

func (x *exploration[N, C]) newDAG(ties *tieGraph, cost C) (*DAG[N, C], error) {
	d := &DAG[N, C]{ties: ties, cost: cost, stats: x.run.stats()}
	numberOf := make([]int32, len(ties.vertexOf))
	for i, state := range ties.states {
		if err := x.monitor.pollInLoop(i); err != nil {
			return nil, err
		}
		if state != source {
			node := x.space.node(x.graph.vertices[ties.vertexOf[state]].slot)
			numberOf[state] = d.nodes.Add(&node)
		}
	}
	var arcs []arc
	isListed := make([]bool, len(x.graph.edges)) // an edge may serve at several depths
	for _, state := range ties.states {
		for _, a := range ties.in.into(state) {
			if a.from != source && !isListed[a.edge] {
				isListed[a.edge] = true
				arcs = append(arcs, arc{from: numberOf[a.from], to: numberOf[state]})
			}
		}
	}
	d.predecessors = groupArcs(d.nodes.Len(), arcs)
	return d, nil
}

// Cost returns the cost of each of the paths.
func (d *DAG[N, C]) Cost() C { return d.cost }

// Stats returns the work of the search.
func (d *DAG[N, C]) Stats() Stats { return d.stats }

// Nodes yields the nodes that lie on some cheapest path, once each. Unless there is a
// free cycle or MaxDepth binds, each comes after its predecessors.
func (d *DAG[N, C]) Nodes() iter.Seq[N] { return d.nodes.All() }

// Predecessors yields the nodes that come just before n on some cheapest path, once each.
// It takes n only as the graph spells it.
func (d *DAG[N, C]) Predecessors(n N) iter.Seq[N] {
	return func(yield func(N) bool) {
		number, ok := d.nodes.Find(n)
		if !ok {
			return
		}
		for _, a := range d.predecessors.into(number) {
			if !yield(d.nodes.Key(a.from)) {
				return
			}
		}
	}
}

// Count returns how many cheapest paths there are, as sequences of nodes, in one addition
// per edge. A free cycle makes them endless, and then it returns nil and false.
func (d *DAG[N, C]) Count() (n *big.Int, finite bool) {
	t := d.ties
	if !t.acyclic {
		return nil, false
	}
	// Counting back from the ends lets each count go as soon as it has been passed on.
	ways := make([]big.Int, len(t.vertexOf))
	for _, end := range t.ends {
		ways[end].SetInt64(1)
	}
	for _, state := range slices.Backward(t.states) {
		for _, a := range t.in.into(state) {
			ways[a.from].Add(&ways[a.from], &ways[state])
		}
		if state != source {
			ways[state] = big.Int{}
		}
	}
	return new(big.Int).Set(&ways[source]), true
}
