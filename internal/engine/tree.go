package engine

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/paged"
)

// A Tree holds a cheapest path to each node that a search reached, among the numbers of a NodeSet.
type Tree struct {
	Branches []Branch
	Cheapest []int32 // by node, an index of Branches; any further nodes only lie on paths
	Stats    Stats

	isUnordered bool // whether the nodes are not numbered in order of cost
	costs       num.Arithmetic
}

// A Branch extends another by one node. Under MaxDepth a node may have several.
type Branch struct {
	Node, Parent, Depth int32
	Cost                Cost
}

// UCSTree returns the tree of UCS. With an error it returns the part that it had finished.
func UCSTree(ctx context.Context, r *Run, nodes NodeSet) (t Tree, err error) {
	var branchOf paged.Array[int32] // by the id of a route
	err = r.sweep(ctx, false, func(routes forest, id int32, _ bool) (bool, error) {
		settled := routes.route(id)
		next := Branch{Node: nodes.Add(settled.slot), Parent: none, Cost: settled.total}
		if settled.parent != none {
			next.Parent = *branchOf.At(settled.parent)
			next.Depth = t.Branches[next.Parent].Depth + 1
		}
		index := int32(len(t.Branches))
		if int(next.Node) == len(t.Cheapest) { // the first route to a node is its cheapest
			t.Cheapest = append(t.Cheapest, index)
		}
		t.Branches = append(t.Branches, next)
		branchOf.Set(id, index)
		r.monitor.extra = nodes.Index.Bytes() + memory.Of(t.Cheapest) + memory.Of(t.Branches) + branchOf.Bytes()
		return true, nil
	})
	t.Stats = r.monitor.report()
	return t, err
}

// InOrder returns the cheapest branch to each node, in order of cost.
//
//go:noinline
func (t *Tree) InOrder() []int32 {
	if !t.isUnordered {
		return t.Cheapest
	}
	order := slices.Clone(t.Cheapest)
	slices.SortStableFunc(order, func(a, b int32) int {
		x, y := t.Branches[a].Cost, t.Branches[b].Cost
		return int(oneIf(t.costs.Less(y, x))) - int(oneIf(t.costs.Less(x, y)))
	})
	return order
}

// Visit describes a branch.
func (t *Tree) Visit(branch int32) Visit {
	at := t.Branches[branch]
	v := Visit{Node: at.Node, Parent: at.Node, Cost: at.Cost, Depth: int(at.Depth)}
	if at.Parent != none {
		v.Parent = t.Branches[at.Parent].Node
	}
	return v
}
