package csr

import "context"

// Localize returns g with its nodes renumbered in depth-first order, so that a road becomes a
// run of memory, and each node's new number by its old one. Each node's edges keep their order.
// It takes O(V+E), and stops if ctx ends.
func (g *Graph) Localize(ctx context.Context) (local *Graph, numbers []int32, err error) {
	order, numbers, err := g.depthFirstOrder(ctx)
	if err != nil {
		return nil, nil, err
	}
	local = WithRoom(g.Len(), len(g.Edges))
	for _, node := range order {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for _, e := range g.Out(node) {
			local.AddEdge(numbers[e.To], e.Cost)
		}
		local.EndRow()
	}
	return local, numbers, nil
}

// depthFirstOrder lists the nodes as a depth-first search visits them, and each one's place in that list.
func (g *Graph) depthFirstOrder(ctx context.Context) (order, places []int32, err error) {
	order = make([]int32, 0, g.Len())
	places = make([]int32, g.Len())
	visited := make([]bool, g.Len())
	var stack []int32
	for root := range int32(g.Len()) {
		stack = append(stack, root)
		for len(stack) > 0 {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			node := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if visited[node] {
				continue
			}
			visited[node] = true
			places[node] = int32(len(order))
			order = append(order, node)
			for _, e := range g.Out(node) {
				if !visited[e.To] {
					stack = append(stack, e.To)
				}
			}
		}
	}
	return order, places, nil
}
