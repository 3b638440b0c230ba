// Package searchtest checks a graph and a heuristic against what package search assumes of them,
// as testing/fstest checks a file system.
//
// It looks at a bounded sample, so it works on an infinite graph. Every fault that it reports is
// real and comes with a counterexample; a fault outside the sample goes unseen. It takes
// O(E log E) time per goal for a sample of E edges, and is safe for concurrent use.
package searchtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Options adjust [Check]. A nil *Options is the same as the zero Options.
type Options struct {
	// MaxNodes is how many nodes to sample, breadth first from the starts. The default is 2,000.
	MaxNodes int
	// AllowInconsistent accepts an admissible heuristic that falls by more than the cost of an
	// edge. A* is still right with one, but may expand nodes again.
	AllowInconsistent bool
}

// Check samples g from q.Starts, and returns its faults joined, one of each kind, or nil:
//
//   - a negative or NaN cost, or edges that differ from call to call;
//   - an optional interface that disagrees with the plain edges;
//   - an estimate that is NaN, inadmissible or inconsistent.
//
// The estimate is q.Estimate toward q's goals, or else q.Heuristic toward each of q.Goals, or else
// the graph's own toward those and a few sampled nodes, which also stand in if there are no goals.
// The other fields of q are ignored.
func Check[N comparable, C search.Cost](g search.Graph[N, C], q search.Query[N, C], opts *Options) error {
	if opts == nil {
		opts = new(Options)
	}
	if g == nil || len(q.Starts) == 0 || opts.MaxNodes < 0 {
		return fmt.Errorf("%w: Check needs a graph, Starts, and a sample size that is not negative", search.ErrBadQuery)
	}
	c := &checker[N, C]{graph: g, opts: opts, edges: map[N][]search.Edge[N, C]{}, reported: map[string]bool{}}
	q.Starts = respell(g, q.Starts)
	q.Goals = respell(g, q.Goals)
	c.sample(q.Starts, cmp.Or(opts.MaxNodes, 2000))
	c.checkStable()
	if len(c.faults) == 0 { // the other checks rest on the edges
		c.checkOptional()
		c.checkEstimates(&q)
	}
	return errors.Join(c.faults...)
}

type checker[N comparable, C search.Cost] struct {
	graph    search.Graph[N, C]
	opts     *Options
	nodes    []N                       // the sample
	edges    map[N][]search.Edge[N, C] // of the sample
	faults   []error
	reported map[string]bool
}

// faultf keeps the first fault of each kind.
func (c *checker[N, C]) faultf(kind, format string, args ...any) {
	if !c.reported[kind] {
		c.reported[kind] = true
		c.faults = append(c.faults, fmt.Errorf("%s: %w", kind, fmt.Errorf(format, args...)))
	}
}

// sample lists the edges of up to size nodes, breadth first from the starts.
func (c *checker[N, C]) sample(starts []N, size int) {
	add := func(n N) {
		if _, known := c.edges[n]; !known && len(c.nodes) < size {
			c.nodes = append(c.nodes, n)
			c.edges[n] = slices.Clone(c.graph.AppendEdges(nil, n))
		}
	}
	for _, n := range starts {
		add(n)
	}
	for i := 0; i < len(c.nodes); i++ {
		for _, e := range c.edges[c.nodes[i]] {
			add(e.To)
			if num.IsBad(e.Cost) {
				c.faultf("edges", "%w: the edge from %v to %v costs %v", search.ErrBadCost, c.nodes[i], e.To, e.Cost)
			}
		}
	}
}

// checkStable lists the edges again. It takes several rounds, as the order of a small map
// repeats by chance.
func (c *checker[N, C]) checkStable() {
	for round := 0; round < 8 && len(c.faults) == 0; round++ {
		for _, n := range c.nodes {
			before := search.Edge[N, C]{To: n, Cost: 101}
			switch again := c.graph.AppendEdges([]search.Edge[N, C]{before}, n); {
			case len(again) == 0 || again[0] != before:
				c.faultf("append", "AppendEdges(dst, %v) does not keep what is in dst", n)
			case !slices.Equal(again[1:], c.edges[n]):
				c.faultf("unstable edges", "%v had %v, and then %v", n, c.edges[n], again[1:])
			}
		}
	}
}

// targets returns a few nodes from all over the sample.
func (c *checker[N, C]) targets() (nodes []N) {
	for i := len(c.nodes) - 1; i >= 0; i -= len(c.nodes)/8 + 1 {
		nodes = append(nodes, c.nodes[i])
	}
	return nodes
}
