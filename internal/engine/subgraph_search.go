package engine

import (
	"errors"

	"github.com/pathfinder/pathfinder/internal/intern"
)

// A subgraphFront shows an inner Run some edges among the vertices of a subgraph.
type subgraphFront struct {
	Front  // the outer one, which puts costs into words
	graph  *subgraph
	edges  func(from int32) ([]Edge, error)
	starts []int32
}

func (f *subgraphFront) Open(Direction) (Layout, error) {
	return Layout{Edges: f.edges, IsNumbered: true, Numbers: len(f.graph.vertices)}, nil
}

func (f *subgraphFront) End(start int) (int32, error) { return f.starts[start], nil }
func (f *subgraphFront) IsGoal(v int32) bool          { return f.graph.vertices[v].isGoal }
func (f *subgraphFront) Name(v int32) string          { return f.Front.Name(f.graph.vertices[v].slot) }

// An innerRun is a Run with a subgraphFront of its own. It is kept among the spares.
type innerRun struct {
	run   *Run
	front subgraphFront
}

// release drops the references to the subgraph and the context.
func (in *innerRun) release() {
	in.front = subgraphFront{}
	if in.run != nil {
		in.run.Release()
	}
}

func (in *innerRun) bytes() int64 {
	if in.run == nil {
		return 0
	}
	return in.run.monitor.bytes()
}

// poseInCopy returns a Run whose query is a sweep from some vertices of the copy, along the given edges.
func (x *exploration) poseInCopy(edges func(from int32) ([]Edge, error), starts []int32) *Run {
	if x.inner.run == nil {
		x.inner.run = NewRun(&x.inner.front, new(intern.Index), x.Arithmetic)
	}
	x.inner.front = subgraphFront{Front: x.problem.front, graph: x.graph, edges: edges, starts: starts}
	*x.inner.run.Query() = Query{Starts: len(starts), MaxMemory: x.problem.MaxMemory}
	return x.inner.run
}

// settleAll runs UCS along the given edges of the copy, and hands settle each vertex that it reaches.
// It reports whether overflow kept it from any.
func (x *exploration) settleAll(edges func(from int32) ([]Edge, error), from []int32, settle func(v int32, cost Cost)) (overflowed bool, err error) {
	ucs, err := x.poseInCopy(edges, from).startSweep(x.monitor.meter.Ctx, false)
	if err != nil {
		return false, err
	}
	err = sweep(ucs, func(id int32, _ bool) (bool, error) {
		settled := ucs.route(id)
		settle(settled.slot, settled.total)
		return true, nil
	})
	if errors.Is(err, ErrOverflow) {
		return true, nil
	}
	return false, err
}
