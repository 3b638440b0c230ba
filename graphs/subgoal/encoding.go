package subgoal

import "encoding/binary"

// encode returns the forest as varints. See docs/saved-files.md.
func (f forest) encode() []byte {
	var data []byte
	for _, tree := range f {
		data = binary.AppendUvarint(data, uint64(len(tree)-1))
		data = binary.AppendUvarint(data, uint64(tree[0].subgoal))
		for i := 1; i < len(tree); i++ {
			node := tree[i]
			data = binary.AppendUvarint(data, uint64(i-1-int(node.parent)))
			data = binary.AppendVarint(data, int64(node.subgoal-tree[node.parent].subgoal))
		}
	}
	return data
}

// decodeForest is the inverse of encode. It checks all that a query relies on to end with a path of
// the map: that the trees are trees, and are made of the edges of g.
func decodeForest(data []byte, g *graph, m *meter) (forest, error) {
	d := decoder{data: data}
	f := make(forest, g.Len())
	inTree := make([]bool, g.Len())
	for hub := range f {
		size := 1 + d.unsigned(g.Len()-1)
		if err := m.reserve(bytesPerEntry * int64(size)); err != nil {
			return nil, errUnusable(err)
		}
		f[hub] = make([]treeNode, size)
		if !d.tree(f[hub], g, inTree) {
			return nil, format.Damaged("it holds something other than trees of paths on the map")
		}
	}
	if len(d.data) > 0 {
		return nil, format.Damaged("it goes on after its last tree")
	}
	return f, nil
}

// A decoder reads varints. Once one is missing or out of range, it has failed.
type decoder struct {
	data   []byte
	failed bool
}

// tree fills in the nodes of a tree, and reports whether they are sound. If so, inTree is all false
// afterwards, as it must be before.
func (d *decoder) tree(tree []treeNode, g *graph, inTree []bool) bool {
	last := g.Len() - 1
	tree[0] = treeNode{subgoal: int32(d.unsigned(last)), parent: none}
	inTree[tree[0].subgoal] = true
	for i := 1; i < len(tree); i++ {
		parent := i - 1 - d.unsigned(i-1)
		from := tree[parent].subgoal
		to := from + int32(d.signed(-int(from), last-int(from)))
		if inTree[to] || !hasEdge(g, from, to) {
			return false
		}
		inTree[to] = true
		tree[i] = treeNode{subgoal: to, parent: int32(parent)}
	}
	for _, node := range tree {
		inTree[node.subgoal] = false
	}
	return !d.failed
}

// unsigned returns the next number, which must be from 0 to most, or else 0.
func (d *decoder) unsigned(most int) int {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n > uint64(most) {
		d.failed = true
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// signed returns the next number, which must be from least to most, or else 0.
func (d *decoder) signed(least, most int) int {
	n, size := binary.Varint(d.data)
	if size <= 0 || n < int64(least) || n > int64(most) {
		d.failed = true
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}
