package dissect

import "context"

// peelDegree is the most neighbours that a node can have and be peeled.
const peelDegree = 2

// peel gives the first places to dead ends and to nodes along a road, which are most of a road
// network. It returns what is left once they are contracted.
//
// No two nodes of one round are neighbours, so a road of n nodes takes about log n rounds, and a
// search up from one of them takes as many steps.
func (p part) peel(ctx context.Context) (part, error) {
	// A round is worth its time if it takes one node in so many.
	const worthwhile = 50
	for {
		peeled, count := independentLowNodes(p.graph)
		if count <= len(p.nodes)/worthwhile {
			return p, nil
		}
		var err error
		p, err = p.contract(ctx, peeled)
		if err != nil {
			return p, err
		}
	}
}

// independentLowNodes picks nodes of low degree of which no two are neighbours.
func independentLowNodes(g *Graph) (picked []bool, count int) {
	picked = make([]bool, g.Len())
	blocked := make([]bool, g.Len())
	for node := range g.Len() {
		neighbours := g.Neighbours(node)
		if len(neighbours) > peelDegree || blocked[node] {
			continue
		}
		picked[node] = true
		count++
		for _, other := range neighbours {
			blocked[other] = true
		}
	}
	return picked, count
}

// contract gives the first places to the peeled nodes. It returns the others, with an edge between
// any two that a peeled node joined.
func (p part) contract(ctx context.Context, peeled []bool) (rest part, err error) {
	rest.places = p.places
	local := make([]int32, len(p.nodes)) // by node, its number in the rest
	for node, original := range p.nodes {
		if peeled[node] {
			rest.places[0] = original
			rest.places = rest.places[1:]
		} else {
			local[node] = int32(len(rest.nodes))
			rest.nodes = append(rest.nodes, original)
		}
	}
	edges := make([][2]int32, 0, p.graph.EdgeCount())
	for node := range p.graph.Len() {
		if err := poll(ctx, int(node)); err != nil {
			return rest, err
		}
		neighbours := p.graph.Neighbours(node)
		for i, other := range neighbours {
			if peeled[node] {
				for _, earlier := range neighbours[:i] {
					edges = append(edges, [2]int32{local[earlier], local[other]})
				}
			} else if node < other && !peeled[other] {
				edges = append(edges, [2]int32{local[node], local[other]})
			}
		}
	}
	rest.graph, err = NewGraph(ctx, int32(len(rest.nodes)), edges)
	return rest, err
}
