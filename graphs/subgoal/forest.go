package subgoal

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

// A placement is what depthFirst works out for a node.
type placement struct {
	size  int32 // of its subtree
	index int32 // in the sorted tree
	free  int32 // the index for its next child
}

// depthFirst returns a copy of a tree in which each node is followed by all those below it.
// Most nodes then lie next to their parents, so the way to the root takes few cache lines.
// It overwrites a placement for each node.
func depthFirst(tree []treeNode, places []placement) []treeNode {
	for i := range tree {
		places[i] = placement{size: 1}
	}
	for i := len(tree) - 1; i > 0; i-- {
		places[tree[i].parent].size += places[i].size
	}
	sorted := make([]treeNode, len(tree))
	sorted[0] = tree[0]
	places[0].free = 1
	for i := 1; i < len(tree); i++ {
		own, parent := &places[i], &places[tree[i].parent]
		own.index = parent.free
		own.free = own.index + 1
		parent.free += own.size
		sorted[own.index] = treeNode{subgoal: tree[i].subgoal, parent: parent.index}
	}
	return sorted
}
