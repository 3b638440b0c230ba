package engine

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/dag"
)

// A DAG is the graph that all the cheapest paths of a query form, among the numbers of a NodeSet.
type DAG struct {
	Cost         Cost
	Stats        Stats
	Predecessors *csr.Graph // an edge to each node that comes just before one
	Paths        *dag.Graph // among numbers of its own
}

// AllCheapest returns the DAG of the query. It is one A* search that goes on through the nodes that
// tie with the goal, and then a pass over a copy of the edges that it listed.
func (r *Run) AllCheapest(ctx context.Context, nodes NodeSet) (d DAG, err error) {
	err = r.explore(ctx, func(x *exploration, first []Step) error {
		best := x.graph.sumAlong(x.edgesOf(first))
		ties, allFit, err := x.findTies(best)
		if err == nil && !allFit {
			ties, err = x.findTiesByDepth(best)
		}
		if err == nil {
			d, err = x.newDAG(ties, best.Cost, nodes)
		}
		return err
	})
	return d, err
}

func (x *exploration) newDAG(ties *tieGraph, cost Cost, nodes NodeSet) (DAG, error) {
	numberOf := make([]int32, len(ties.vertexOf))
	for i, state := range ties.Nodes {
		if err := x.monitor.PollInLoop(i); err != nil {
			return DAG{}, err
		}
		if state != source {
			numberOf[state] = nodes.Add(x.graph.vertices[ties.vertexOf[state]].slot)
		}
	}
	var arcs []csr.Arc
	isListed := make([]bool, len(x.graph.edges)) // an edge may serve at several depths
	for _, state := range ties.Nodes {
		for _, a := range ties.Into(state) {
			if a.From != source && !isListed[a.Edge] {
				isListed[a.Edge] = true
				arcs = append(arcs, csr.Arc{From: numberOf[state], To: numberOf[a.From]})
			}
		}
	}
	predecessors := csr.New(nodes.Index.Len(), slices.Values(arcs))
	return DAG{Cost: cost, Stats: x.monitor.report(), Predecessors: predecessors, Paths: ties.Graph}, nil
}
