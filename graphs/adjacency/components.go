package adjacency

import (
	"cmp"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/unionfind"
	"github.com/pathfinder/pathfinder/search"
)

// StrongComponents divides the nodes into groups in which each can reach every other.
// An edge that costs +Inf joins nothing. The largest group comes first; groups of one
// size, and the nodes within a group, are in the order of [Graph.Nodes]. It is Tarjan's
// algorithm (1972), in O(V+E) and the time to sort the groups.
func (g *Graph[N, C]) StrongComponents() [][]N {
	passable := csr.New(g.Len(), func(yield func(csr.Arc[C]) bool) {
		for a := range g.edges.Arcs() {
			if !num.IsInf(a.Cost) && !yield(a) {
				return
			}
		}
	})
	component, count := passable.Components()

	const unlisted = -1
	groups := make([][]N, 0, count)
	groupOf := slices.Repeat([]int{unlisted}, count)
	for _, number := range g.added {
		c := component[number]
		if groupOf[c] == unlisted {
			groupOf[c] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[c]] = append(groups[groupOf[c]], g.Node(number))
	}
	slices.SortStableFunc(groups, func(a, b []N) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// A region says which parts of the graph a node lies in. Edges that cost +Inf count
// here, since a query may give them another cost.
type region struct {
	island    int32 // no edge leads to another island
	component int32 // a strongly connected one; no edge leads to a higher number
}

// regionsOf returns the region of each node.
func regionsOf[C search.Cost](edges *csr.Graph[C]) []region {
	component, count := edges.Components()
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

// Separated implements [search.Separator], in O(1).
func (g *Graph[N, C]) Separated(from, to N) bool {
	if g.backward {
		from, to = to, from
	}
	i, fromKnown := g.Number(from)
	j, toKnown := g.Number(to)
	if !fromKnown || !toKnown {
		return true
	}
	a, b := g.regions[i], g.regions[j]
	return a.island != b.island || a.component < b.component
}
