package subgoal

import (
	"encoding/binary"

	"github.com/pathfinder/pathfinder/internal/input"
)

// encode returns the forest as varints. See docs/prepared-maps.md.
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
	latestTree := make([]int, g.Len()) // by subgoal, counting from 1
	for hub := range f {
		size := 1 + d.unsigned(min(g.Len()-1, len(d.data)/2))
		if err := m.reserve(bytesPerEntry * int64(size)); err != nil {
			return nil, input.Errorf("the subgoal index cannot be used: %w", err)
		}
		tree := make([]treeNode, size)
		tree[0] = treeNode{subgoal: int32(d.unsigned(g.Len() - 1)), parent: none}
		latestTree[tree[0].subgoal] = hub + 1
		for i := 1; i < size && !d.failed; i++ {
			parent := i - 1 - d.unsigned(i-1)
			from := int(tree[parent].subgoal)
			to := from + d.signed(-from, g.Len()-1-from)
			if latestTree[to] == hub+1 || !hasEdge(g, int32(from), int32(to)) {
				return nil, format.Damaged("a tree is not one of paths on the map")
			}
			latestTree[to] = hub + 1
			tree[i] = treeNode{subgoal: int32(to), parent: int32(parent)}
		}
		f[hub] = tree
	}
	if d.failed || len(d.data) > 0 {
		return nil, errMalformed()
	}
	return f, nil
}

// A decoder reads varints. Once one is missing or out of range, it has failed.
type decoder struct {
	data   []byte
	failed bool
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
