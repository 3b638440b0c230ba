package engine

import (
	"context"
	"math/big"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
)

// A DAG is the graph that all the cheapest paths of a query form, among the numbers of a NodeSet.
type DAG struct {
	Cost  Cost
	Stats Stats

	predecessors *csr.Graph
	ties         *tieGraph
}

// AllCheapest returns the DAG of the query. It is one A* search that goes on through the nodes that
// tie with the goal, and then a pass over a copy of the edges that it listed.
func (r *Run) AllCheapest(ctx context.Context, nodes NodeSet) (dag DAG, err error) {
	err = r.explore(ctx, func(x *exploration, first []Step) error {
		best := x.graph.sumAlong(x.edgesOf(first))
		ties, allFit, err := x.findTies(best)
		if err == nil && !allFit {
			ties, err = x.findTiesByDepth(best)
		}
		if err == nil {
			dag, err = x.newDAG(ties, best.Cost, nodes)
		}
		return err
	})
	return dag, err
}

func (x *exploration) newDAG(ties *tieGraph, cost Cost, nodes NodeSet) (DAG, error) {
	numberOf := make([]int32, len(ties.vertexOf))
	for i, state := range ties.states {
		if err := x.monitor.PollInLoop(i); err != nil {
			return DAG{}, err
		}
		if state != source {
			numberOf[state] = nodes.Add(x.graph.vertices[ties.vertexOf[state]].slot)
		}
	}
	var arcs []csr.Arc
	isListed := make([]bool, len(x.graph.edges)) // an edge may serve at several depths
	for _, state := range ties.states {
		for _, a := range ties.in.into(state) {
			if a.from != source && !isListed[a.edge] {
				isListed[a.edge] = true
				arcs = append(arcs, csr.Arc{From: numberOf[state], To: numberOf[a.from]})
			}
		}
	}
	return DAG{Cost: cost, Stats: x.monitor.report(), predecessors: csr.New(nodes.Index.Len(), slices.Values(arcs)), ties: ties}, nil
}

// Predecessors returns an edge to each node that comes just before one, for reading only.
func (d *DAG) Predecessors(node int32) []Edge { return d.predecessors.Out(node) }

// Count returns how many cheapest paths there are, or false if they are endless.
func (d *DAG) Count() (n *big.Int, finite bool) {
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
