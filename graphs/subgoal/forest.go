package subgoal

import "slices"

// A forest has a tree of cheapest paths for each hub, in order of rank. A hub is the root of
// its tree, which holds the subgoals that have the hub in their labels. The forest is all that
// the build decides, and so all that a saved file holds.
type forest [][]treeNode

// A treeNode comes after its parent in its tree.
type treeNode struct {
	subgoal int32
	parent  int32 // an index of the tree; none at the root
}

// appendWay appends the subgoals from a node of a hub's tree up to the hub, both included.
func (f forest) appendWay(dst []int32, hub, node int32) []int32 {
	tree := f[hub]
	for node != none {
		dst = append(dst, tree[node].subgoal)
		node = tree[node].parent
	}
	return dst
}

// depthFirst returns a copy of a tree in which each node is followed by all those below it.
// Most nodes then lie next to their parents, so the way to the root takes few cache lines.
func depthFirst(tree []treeNode) []treeNode {
	sizes := slices.Repeat([]int32{1}, len(tree))
	for i := len(tree) - 1; i > 0; i-- {
		sizes[tree[i].parent] += sizes[i]
	}
	sorted := make([]treeNode, len(tree))
	sorted[0] = tree[0]
	places := make([]int32, len(tree)) // of each node in sorted
	taken := make([]int32, len(tree))  // how many places below each node have been given out
	for i := 1; i < len(tree); i++ {
		parent := tree[i].parent
		places[i] = places[parent] + 1 + taken[parent]
		taken[parent] += sizes[i]
		sorted[places[i]] = treeNode{subgoal: tree[i].subgoal, parent: places[parent]}
	}
	return sorted
}
