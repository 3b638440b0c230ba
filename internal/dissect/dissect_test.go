package dissect

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func graphOf(t *testing.T, nodes int32, edges [][2]int32) *Graph {
	t.Helper()
	g, err := NewGraph(t.Context(), nodes, edges)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func randomGraph(t *testing.T, rng *rand.Rand, nodes int32) *Graph {
	edges := make([][2]int32, rng.Int32N(3*nodes))
	for i := range edges {
		edges[i] = [2]int32{rng.Int32N(nodes), rng.Int32N(nodes)}
	}
	return graphOf(t, nodes, edges)
}

func orderOf(t *testing.T, g *Graph) []int32 {
	t.Helper()
	order, err := Order(t.Context(), g, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	for i, node := range slices.Sorted(slices.Values(order)) {
		if node != int32(i) || len(order) != int(g.Len()) {
			t.Fatalf("%v is no order of %d nodes", order, g.Len())
		}
	}
	return order
}

func TestEveryNodeGetsOnePlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		g := randomGraph(t, rng, 1+rng.Int32N(60))
		if !slices.Equal(orderOf(t, g), orderOf(t, g)) {
			t.Fatal("two runs gave two orders")
		}
	}
}

func TestABridgeBetweenTwoTownsComesLast(t *testing.T) {
	const side, town = 12, 12 * 12
	bridge := [2]int32{town - 1, town}
	edges := [][2]int32{bridge}
	for node := range int32(2 * town) {
		if node%side+1 < side {
			edges = append(edges, [2]int32{node, node + 1})
		}
		if node%town+side < town {
			edges = append(edges, [2]int32{node, node + side})
		}
	}
	if last := orderOf(t, graphOf(t, 2*town, edges))[2*town-1]; !slices.Contains(bridge[:], last) {
		t.Errorf("node %d comes last", last)
	}
}

// separates reports whether a set of nodes, one bit each, meets every path from a source to a sink.
func separates(g *Graph, removed uint, sources, sinks []int32) bool {
	queue := slices.Clone(sources)
	for ; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if removed>>node&1 != 0 {
			continue
		}
		if slices.Contains(sinks, node) {
			return false
		}
		removed |= 1 << node
		queue = append(queue, g.Neighbours(node)...)
	}
	return true
}

func TestCutsAreSmallest(t *testing.T) {
	const nodes = 10
	rng := rand.New(rand.NewPCG(2, 1))
	line := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	for range 100 {
		g := randomGraph(t, rng, nodes)
		f := newFlow(g)
		f.reset()
		for count := 2; count <= 4; count++ {
			sources, sinks := line[:count], line[nodes-count:]
			c, err := f.minimumCut(t.Context(), sources, sinks)
			var set uint
			for _, node := range c.nodes {
				set |= 1 << node
			}
			if err != nil || !separates(g, set, sources, sinks) {
				t.Fatalf("%v, %v is no cut", c.nodes, err)
			}
			for other := range uint(1 << nodes) {
				if bits.OnesCount(other) < len(c.nodes) && separates(g, other, sources, sinks) {
					t.Fatalf("%b is a smaller cut than %v", other, c.nodes)
				}
			}
		}
	}
}
