package roads

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/numbered"
)

// A mainNetwork is built round the strong component of the open turn graph that has the most edges.
type mainNetwork struct {
	leadsIn, isReached []bool // by node: whether it has a path to that component, and one from it
	hasRoad            []bool // whether a trip can both come from there to the road, and go back
}

// findMain finds the main network, in O(V+E). If the turn graph has no cycle, that has no roads.
func (n *Network) findMain(ctx context.Context) (*mainNetwork, error) {
	open, err := n.openGraph(ctx)
	if err != nil {
		return nil, err
	}
	core, err := largestComponent(ctx, open)
	if err != nil {
		return nil, err
	}
	reversed, err := open.Transpose(ctx)
	if err != nil {
		return nil, err
	}
	main := &mainNetwork{leadsIn: reachable(ctx, reversed, core), isReached: reachable(ctx, open, core), hasRoad: make([]bool, n.roadCount())}
	g := &n.turns
	canLeave := func(l leg) bool { return n.isOpen(l) && main.leadsIn[g.after[l]] }
	for node := range g.nodeCount() {
		if err := budget.PollAt(ctx, int(node)); err != nil {
			return nil, err
		}
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			l := g.legOf(edge)
			if main.isReached[node] && n.isOpen(l) && (canLeave(l) || canLeave(l.reverse())) {
				main.hasRoad[l.road()] = true
			}
		}
	}
	return main, ctx.Err()
}

// openGraph returns the turn graph without its closed edges.
func (n *Network) openGraph(ctx context.Context) (*csr.Graph, error) {
	g := &n.turns
	open := csr.WithRoom(int(g.nodeCount()), len(g.Heads))
	for node := range g.nodeCount() {
		if err := budget.PollAt(ctx, int(node)); err != nil {
			return nil, err
		}
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			if n.isOpen(g.legOf(edge)) {
				open.AddEdge(g.Heads[edge], 0)
			}
		}
		open.EndRow()
	}
	return open, nil
}

// largestComponent returns a node of the strong component with the most edges, or none if none has any.
func largestComponent(ctx context.Context, g *csr.Graph) (int32, error) {
	componentOf, count, err := g.Components(ctx)
	if err != nil {
		return none, err
	}
	sizes := make([]int, count)
	largest, most := int32(none), 0
	for a := range g.Arcs() {
		if c := componentOf[a.From]; c == componentOf[a.To] {
			sizes[c]++
			if sizes[c] > most {
				largest, most = a.From, sizes[c]
			}
		}
	}
	return largest, nil
}

// reachable tells which nodes have a path from one, which may be none. It stops early if the context ends.
func reachable(ctx context.Context, g *csr.Graph, from int32) []bool {
	isSeen := make([]bool, g.Len())
	if from == none {
		return isSeen
	}
	isSeen[from] = true
	for i, queue := 0, []int32{from}; i < len(queue) && budget.PollAt(ctx, i) == nil; i++ {
		for _, e := range g.Out(queue[i]) {
			if !isSeen[e.To] {
				isSeen[e.To] = true
				queue = append(queue, e.To)
			}
		}
	}
	return isSeen
}

// offFragment returns a stop as it is, unless it is cut off from the main network and that is near enough.
func (n *Network) offFragment(main *mainNetwork, s stop, r role) stop {
	if main.hasRoad[s.road] {
		return s
	}
	isJoined := main.leadsIn
	if r == goal {
		isJoined = main.isReached
	}
	if slices.ContainsFunc(n.appendEnds(nil, s.spot, r), func(end numbered.End) bool { return isJoined[end.Node] }) {
		return s
	}
	if moved, found := n.snapAmong(s.position, func(road int32) bool { return main.hasRoad[road] }); found && n.isNear(moved) {
		return moved
	}
	return s
}
