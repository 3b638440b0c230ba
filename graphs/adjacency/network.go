package adjacency

import (
	"cmp"
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// A network is a graph that knows its nodes only by number. It has no type parameters, and so is
// not compiled again in every package that uses a Graph.
type network struct {
	edges    csr.Graph
	ids      []int32  // of each of edges
	added    []int32  // the nodes' numbers, in the order in which they were added
	regions  []region // by number
	backward bool     // whether this is the reverse of the network that regions describes
	uniform  bool     // whether all edges cost the same, so that BFS is the search to expect
}

// A region says which parts of the graph a node lies in. Edges that cost +Inf count
// here, since a query may give them another cost.
type region struct {
	island    int32 // no edge leads to another island
	component int32 // a strongly connected one; no edge leads to a higher number
}

// newNetwork returns the network of some arcs among so many nodes. It renumbers the nodes, so
// that neighbours are close in memory.
func newNetwork(nodes int, arcs []csr.Arc, costs num.Arithmetic) network {
	edges, numbers, _ := csr.New(nodes, slices.Values(arcs)).Localize(context.Background())
	differs := func(a csr.Arc) bool { return costs.Less(a.Cost, arcs[0].Cost) || costs.Less(arcs[0].Cost, a.Cost) }
	uniform := !slices.ContainsFunc(arcs, differs)
	if uniform {
		edges.ListTargets()
	}
	return network{
		edges:   *edges,
		ids:     placeIDs(edges, arcs, numbers),
		added:   numbers,
		regions: regionsOf(edges),
		uniform: uniform,
	}
}

// placeIDs returns the id of each edge of g, which was sorted from arcs and then had its
// nodes given new numbers. It relies on each node's edges having kept their order.
func placeIDs(g *csr.Graph, arcs []csr.Arc, numbers []int32) []int32 {
	ids := make([]int32, len(arcs))
	next := slices.Clone(g.First)
	for id, a := range arcs {
		from := numbers[a.From]
		ids[next[from]] = int32(id)
		next[from]++
	}
	return ids
}

// regionsOf returns the region of each node.
func regionsOf(edges *csr.Graph) []region {
	component, count, _ := edges.Components(context.Background())
	islands := unionfind.New(count)
	for a := range edges.Arcs() {
		if component[a.From] != component[a.To] {
			islands.Union(component[a.From], component[a.To])
		}
	}
	regions := make([]region, edges.Len())
	for node, c := range component {
		regions[node] = region{island: islands.Find(c), component: c}
	}
	return regions
}

// transpose returns n with every edge turned around. Each edge keeps its id.
func (n *network) transpose() network {
	edges, _ := n.edges.Transpose(context.Background())
	if n.uniform {
		edges.ListTargets()
	}
	reverse := *n
	reverse.edges = *edges
	reverse.backward = true
	reverse.ids = make([]int32, len(n.ids))
	next := slices.Clone(edges.First)
	for position, e := range n.edges.Edges {
		reverse.ids[next[e.To]] = n.ids[position]
		next[e.To]++
	}
	return reverse
}

// separated reports whether the regions show that no path joins two nodes.
func (n *network) separated(from, to int32) bool {
	if n.backward {
		from, to = to, from
	}
	a, b := n.regions[from], n.regions[to]
	return a.island != b.island || a.component < b.component
}

// strongComponents is [Graph.StrongComponents] in numbers.
func (n *network) strongComponents(costs num.Arithmetic) [][]int32 {
	passable := csr.New(n.edges.Len(), func(yield func(csr.Arc) bool) {
		for a := range n.edges.Arcs() {
			if !costs.IsInf(a.Cost) && !yield(a) {
				return
			}
		}
	})
	component, count, _ := passable.Components(context.Background())

	const unlisted = -1
	groups := make([][]int32, 0, count)
	groupOf := slices.Repeat([]int{unlisted}, count)
	for _, number := range n.added {
		c := component[number]
		if groupOf[c] == unlisted {
			groupOf[c] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[c]] = append(groups[groupOf[c]], number)
	}
	slices.SortStableFunc(groups, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	return groups
}
