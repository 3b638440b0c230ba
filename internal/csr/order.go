package csr

import "github.com/pathfinder/pathfinder/search"

// Localize returns g with new numbers, by old one, that are near for nodes that are near. They
// follow a depth-first search, so a road becomes a run of memory.
func (g *Graph[C]) Localize() (local *Graph[C], numbers []int32) {
	numbers = make([]int32, g.Len()) // from 1, until all are given
	order := make([]int32, 0, g.Len())
	var stack []int32
	for root := range int32(g.Len()) {
		for stack = append(stack, root); len(stack) > 0; {
			node := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; numbers[node] != 0 {
				continue
			}
			order = append(order, node)
			numbers[node] = int32(len(order))
			for _, e := range g.Out(node) {
				if numbers[e.To] == 0 {
					stack = append(stack, e.To)
				}
			}
		}
	}
	local = &Graph[C]{make([]int32, 1, len(g.First)), make([]search.Edge[int32, C], 0, len(g.Edges))}
	for node := range numbers {
		numbers[node]--
	}
	for _, node := range order {
		for _, e := range g.Out(node) {
			local.Edges = append(local.Edges, search.Edge[int32, C]{To: numbers[e.To], Cost: e.Cost})
		}
		local.First = append(local.First, int32(len(local.Edges)))
	}
	return local, numbers
}
