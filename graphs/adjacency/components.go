package adjacency

import "github.com/pathfinder/pathfinder/internal/num"

// StrongComponents divides the nodes into groups in which each can reach every other.
// An edge that costs +Inf joins nothing. The largest group comes first; groups of one
// size, and the nodes within a group, are in the order of [Graph.Nodes]. It is Tarjan's
// algorithm (1972), in O(V+E) and the time to sort the groups.
//
// It knows nothing of banned turns, which can still cut a node off.
func (g *Graph[N, C]) StrongComponents() [][]N {
	numbered := g.net.strongComponents(num.ArithmeticOf[C]())
	groups := make([][]N, len(numbered))
	for i, numbers := range numbered {
		groups[i] = make([]N, len(numbers))
		for j, number := range numbers {
			groups[i][j] = g.Node(number)
		}
	}
	return groups
}

// Separated implements [search.Separator], in O(1).
func (g *Graph[N, C]) Separated(from, to N) bool {
	i, fromKnown := g.Number(from)
	j, toKnown := g.Number(to)
	return !fromKnown || !toKnown || g.net.separated(i, j)
}
