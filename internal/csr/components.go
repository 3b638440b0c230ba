package csr

// Components numbers the strongly connected components from 0, so that no edge
// leads to a higher number. It is Tarjan's algorithm (1972) with an explicit
// stack, in O(V+E).
func (g *Graph[C]) Components() (component []int32, count int) {
	type frame struct{ node, edge, order int32 }
	var (
		path    []frame
		open    []int32 // visited nodes that have no component yet
		low     = make([]int32, g.Len())
		visited int32
	)
	const done = -1
	component = make([]int32, g.Len())
	visit := func(node int32) {
		visited++
		low[node] = visited
		path, open = append(path, frame{node, g.First[node], visited}), append(open, node)
	}
	for root := range int32(g.Len()) {
		if low[root] == 0 {
			visit(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.edge < g.First[top.node+1] {
				// An edge is looked at again after the visit that it begins.
				to := g.Edges[top.edge].To
				if low[to] == 0 {
					visit(to)
					continue
				}
				if top.edge++; low[to] != done {
					low[top.node] = min(low[top.node], low[to])
				}
				continue
			}
			if path = path[:len(path)-1]; low[top.node] == top.order {
				for low[top.node] != done {
					last := open[len(open)-1]
					open, low[last], component[last] = open[:len(open)-1], done, int32(count)
				}
				count++
			}
		}
	}
	return component, count
}
