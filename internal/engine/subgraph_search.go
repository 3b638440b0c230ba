package engine

import (
	"context"
	"errors"

	"github.com/pathfinder/pathfinder/internal/intern"
)

// A subgraphSearch searches among the vertices of a subgraph. It is the Front of a Run of its own.
type subgraphSearch struct {
	Front  // the outer one, which puts costs into words
	run    *Run
	graph  *subgraph
	layout Layout
	starts []int32
}

func (s *subgraphSearch) Open(Direction) (Layout, error) { return s.layout, nil }
func (s *subgraphSearch) End(start int) (int32, error)   { return s.starts[start], nil }
func (s *subgraphSearch) IsGoal(v int32) bool            { return s.graph.vertices[v].isGoal }
func (s *subgraphSearch) Name(v int32) string            { return s.Front.Name(s.graph.vertices[v].slot) }
func (s *subgraphSearch) bytes() int64                   { return s.run.monitor.bytes() }

func spareSubgraphSearch(t *task, g *subgraph) *subgraphSearch {
	s := spareEngine[subgraphSearch](t.spares)
	if s.run == nil {
		s.run = NewRun(s, new(intern.Index), t.Arithmetic)
	}
	s.Front = t.problem.front
	s.graph = g
	return s
}

// release drops the references to the subgraph and the context.
func (s *subgraphSearch) release() {
	s.run.Release()
	*s = subgraphSearch{run: s.run}
}

// pose returns the next query, from some vertices along the given edges, for the caller to complete.
func (s *subgraphSearch) pose(edges func(from int32) ([]Edge, error), starts []int32, maxMemory int64) *Query {
	s.layout = Layout{Edges: edges, IsNumbered: true, Numbers: len(s.graph.vertices)}
	s.starts = starts
	*s.run.Query() = Query{Starts: len(starts), MaxMemory: maxMemory}
	return s.run.Query()
}

// settleAll runs UCS for that query, and hands settle each vertex that it reaches. It reports
// whether overflow kept it from any.
func (s *subgraphSearch) settleAll(ctx context.Context, settle func(v int32, cost Cost)) (overflowed bool, err error) {
	err = s.run.sweep(ctx, false, func(routes forest, id int32, _ bool) (bool, error) {
		settled := routes.route(id)
		settle(settled.slot, settled.total)
		return true, nil
	})
	if errors.Is(err, ErrOverflow) {
		return true, nil
	}
	return false, err
}
