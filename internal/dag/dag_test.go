package dag_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/dag"
)

// walk follows every path from a node to an end, and returns how many there are and the most arcs on one.
func walk(arcs []dag.Arc, ends []int32, from int32) (count int64, longest int) {
	if slices.Contains(ends, from) {
		return 1, 0
	}
	for _, a := range arcs {
		if a.From != from {
			continue
		}
		if paths, length := walk(arcs, ends, a.To); paths > 0 {
			count += paths
			longest = max(longest, length+1)
		}
	}
	return count, longest
}

func TestCountsAgreeWithWalkingEveryPath(t *testing.T) {
	const nodes = 9
	ends := []int32{7, 8}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var arcs []dag.Arc
		for edge := range rng.IntN(25) {
			from := rng.Int32N(ends[0])
			arcs = append(arcs, dag.Arc{From: from, To: from + 1 + rng.Int32N(nodes-1-from), Edge: edge})
		}
		g := dag.New(nodes, arcs, ends)
		want, longest := walk(arcs, ends, 0)
		if got, finite := g.Count(); !finite || got.Int64() != want || g.Longest != longest {
			t.Fatalf("%v has %v paths of up to %d arcs, want %d of up to %d", arcs, got, g.Longest, want, longest)
		}
		for place, node := range g.Nodes {
			into := slices.DeleteFunc(slices.Clone(arcs), func(a dag.Arc) bool { return a.To != node })
			isLate := func(a dag.Arc) bool { return !slices.Contains(g.Nodes[:place], a.From) }
			if !slices.Equal(g.Into(node), into) || slices.ContainsFunc(into, isLate) {
				t.Fatalf("%v is sorted as %v, with %v into %d", arcs, g.Nodes, g.Into(node), node)
			}
		}
	}
}

func TestOnlyACycleThatLeadsToAnEndIsEndless(t *testing.T) {
	aside := []dag.Arc{{From: 0, To: 3}, {From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 1}}
	if count, finite := dag.New(4, aside, []int32{3}).Count(); !finite || count.Int64() != 1 {
		t.Errorf("a cycle in a dead end gives %v paths", count)
	}
	onTheWay := slices.Concat(aside, []dag.Arc{{From: 2, To: 3}})
	if count, finite := dag.New(4, onTheWay, []int32{3}).Count(); finite {
		t.Errorf("a cycle on the way gives %v paths", count)
	}
}
