package dissect

import (
	"context"
	"math"
	"slices"
)

// endShares are the percentages of the nodes, at each end of an axis, that a cut must keep apart.
// A larger share forces a better balance, perhaps with a larger cut.
var endShares = []int{15, 25, 35, 45}

// A cut is a set of nodes whose removal splits a graph in two.
type cut struct {
	nodes   []int32
	smaller int // the number of nodes on its smaller side
}

// isBetterThan reports whether c has fewer nodes than other for each node that it splits off.
func (c cut) isBetterThan(other cut) bool {
	return int64(len(c.nodes))*int64(other.smaller+1) < int64(len(other.nodes))*int64(c.smaller+1)
}

// findSeparator returns a few nodes, and at least one, that split a connected graph evenly.
//
// It lines the nodes up along several axes, and takes the best minimum cut between the two ends of
// one. That is Inertial Flow (Schild and Sommer, 2015), but with axes made from the graph itself.
func findSeparator(ctx context.Context, g *Graph) ([]int32, error) {
	if hubs := findHubs(g); len(hubs) > 0 {
		return hubs, nil
	}
	axes, err := findAxes(ctx, g)
	if err != nil {
		return nil, err
	}
	var best cut
	f := newFlow(g)
	for _, positions := range axes {
		line := lineUp(positions)
		f.reset()
		for _, share := range endShares {
			count := max(1, int(int64(len(line))*int64(share)/100))
			c, err := f.minimumCut(ctx, line[:count], line[len(line)-count:])
			if err != nil {
				return nil, err
			}
			if best.nodes == nil || c.isBetterThan(best) {
				best = c
			}
		}
	}
	return best.nodes, nil
}

// findHubs returns the nodes that have far more neighbours than a separator should have nodes.
// They bring all others close together, which would leave the graph with no axes.
func findHubs(g *Graph) (hubs []int32) {
	limit := 16 + int(math.Sqrt(float64(g.Len())))
	for node := range g.Len() {
		if len(g.Neighbours(node)) > limit {
			hubs = append(hubs, node)
		}
	}
	return hubs
}

// findAxes returns the position of each node along four axes. Two of them join a pair of nodes that
// are far apart, and a position is how much nearer a node is to one of the pair than to the other.
// The other two are their diagonals.
func findAxes(ctx context.Context, g *Graph) (axes [4][]int32, err error) {
	remoteness, err := g.hopsFrom(ctx, 0)
	if err != nil {
		return axes, err
	}
	for i := range 2 {
		near, err := g.hopsFrom(ctx, indexOfMax(remoteness))
		if err != nil {
			return axes, err
		}
		far, err := g.hopsFrom(ctx, indexOfMax(near))
		if err != nil {
			return axes, err
		}
		axes[i] = make([]int32, g.Len())
		for node := range g.Len() {
			axes[i][node] = near[node] - far[node]
			remoteness[node] = min(near[node], far[node])
		}
	}
	axes[2] = make([]int32, g.Len())
	axes[3] = make([]int32, g.Len())
	for node := range g.Len() {
		axes[2][node] = axes[0][node] + axes[1][node]
		axes[3][node] = axes[0][node] - axes[1][node]
	}
	return axes, nil
}

func indexOfMax(values []int32) int32 { return int32(slices.Index(values, slices.Max(values))) }

// lineUp sorts the nodes by position, by counting.
func lineUp(positions []int32) []int32 {
	least := slices.Min(positions)
	next := make([]int32, slices.Max(positions)-least+2)
	for _, position := range positions {
		next[position-least+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	line := make([]int32, len(positions))
	for node, position := range positions {
		line[next[position-least]] = int32(node)
		next[position-least]++
	}
	return line
}
