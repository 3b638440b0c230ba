package ch

import (
	"context"
	"slices"
)

const (
	maxRun      = 32      // edges in a run
	maxRunEdges = 1 << 30 // in all runs together
)

// An unpacker turns arcs back into edges.
//
// Following a shortcut's parts down to its edges costs a cache miss for each. So a short
// shortcut has a run: its edges, side by side.
type unpacker struct {
	edges     int32 // the first arc that is a shortcut
	shortcuts []shortcut
	first     []uint32 // the run of arc i is runs[first[i]:first[i+1]], and may be empty
	runs      []int32
}

// maxHops bounds the edges of a shortcut, which could otherwise double with each one.
func maxHops(edges int) int32 { return int32(min(edges, 1<<27)*4 + 16) }

// newUnpacker needs each shortcut to come after its parts.
func newUnpacker(ctx context.Context, edges int, shortcuts []shortcut) (unpacker, error) {
	arcs := edges + len(shortcuts)
	u := unpacker{edges: int32(edges), shortcuts: shortcuts, first: make([]uint32, arcs+1)}
	hops := make([]int32, arcs)
	for edge := range edges {
		hops[edge] = 1
		u.first[edge+1] = uint32(edge + 1)
	}
	for i, s := range shortcuts {
		if err := poll(ctx, i); err != nil {
			return u, err
		}
		arc := edges + i
		hops[arc] = hops[s.first] + hops[s.second]
		if hops[arc] > maxHops(edges) {
			return u, errNotAPath
		}
		u.first[arc+1] = u.first[arc]
		if hops[arc] <= maxRun && u.first[arc] < maxRunEdges {
			u.first[arc+1] += uint32(hops[arc])
		}
	}

	u.runs = make([]int32, u.first[arcs])
	for edge := range u.edges {
		u.runs[edge] = edge
	}
	for i, s := range shortcuts {
		if err := poll(ctx, i); err != nil {
			return u, err
		}
		run := u.run(int32(edges + i))
		copied := copy(run, u.run(s.first))
		copy(run[copied:], u.run(s.second))
	}
	return u, nil
}

func (u *unpacker) run(arc int32) []int32 { return u.runs[u.first[arc]:u.first[arc+1]] }

// A route is a path in the making. It keeps its memory from one query to the next.
type route struct {
	start int32   // a node
	paid  weight  // already, at the start
	edges []int32 // in order

	stack  []int32 // the arcs that are yet to be unpacked, the next one last
	leaves []int32 // scratch for cutLoops
}

// unpack empties the stack into the edges.
func (r *route) unpack(u *unpacker) {
	stack, edges := r.stack, r.edges[:0]
	for len(stack) > 0 {
		arc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if run := u.run(arc); len(run) > 0 {
			edges = append(edges, run...)
		} else {
			parts := u.shortcuts[arc-u.edges]
			stack = append(stack, parts.second, parts.first)
		}
	}
	r.stack, r.edges = stack, edges
}

// cutLoops cuts out each part that leads back to a node of the route, and reports whether
// there was one. Two shortcuts can make a loop between them if it is free, or costs so
// little that rounding hides it.
func (r *route) cutLoops(heads []int32, nodes int32) bool {
	// leaves[node] is the step on which the route leaves the node for the last time.
	r.leaves = slices.Grow(r.leaves[:0], int(nodes))[:nodes]
	leaves, edges := r.leaves, r.edges
	leaves[r.start] = 0
	for step, edge := range edges {
		leaves[heads[edge]] = int32(step + 1)
	}
	kept := 0
	for step := leaves[r.start]; int(step) < len(edges); kept++ {
		edge := edges[step]
		edges[kept] = edge
		step = leaves[heads[edge]]
	}
	r.edges = edges[:kept]
	return kept < len(edges)
}
