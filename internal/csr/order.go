package csr

import (
	"context"

	"github.com/pathfinder/pathfinder/search"
)

// Localize returns g with its nodes renumbered in depth-first order, so that a road
// becomes a run of memory, and each node's new number by its old one. Each node's edges
// keep their order.
func (g *Graph[C]) Localize() (local *Graph[C], numbers []int32) {
	order, _ := g.DepthFirstOrder(context.Background())
	local, numbers, _ = g.Reorder(context.Background(), order)
	return local, numbers
}

// DepthFirstOrder lists the nodes as a depth-first search visits them, in O(V+E).
func (g *Graph[C]) DepthFirstOrder(ctx context.Context) ([]int32, error) {
	order := make([]int32, 0, g.Len())
	visited := make([]bool, g.Len())
	var stack []int32
	for root := range int32(g.Len()) {
		stack = append(stack, root)
		for len(stack) > 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			node := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if visited[node] {
				continue
			}
			visited[node] = true
			order = append(order, node)
			for _, e := range g.Out(node) {
				if !visited[e.To] {
					stack = append(stack, e.To)
				}
			}
		}
	}
	return order, nil
}

// Reorder returns g with the node order[i] renumbered as i, and each node's new number
// by its old one.
func (g *Graph[C]) Reorder(ctx context.Context, order []int32) (reordered *Graph[C], numbers []int32, err error) {
	numbers = make([]int32, g.Len())
	for number, node := range order {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		numbers[node] = int32(number)
	}
	first := make([]int32, 1, len(g.First))
	edges := make([]search.Edge[int32, C], 0, len(g.Edges))
	for _, node := range order {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for _, e := range g.Out(node) {
			edges = append(edges, search.Edge[int32, C]{To: numbers[e.To], Cost: e.Cost})
		}
		first = append(first, int32(len(edges)))
	}
	return &Graph[C]{First: first, Edges: edges}, numbers, nil
}
