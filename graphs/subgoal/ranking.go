package subgoal

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pathfinder/pathfinder/internal/pq"
)

// sampleNodesPerSubgoal sets the size of a sample. A larger one gives shorter labels, slowly.
const sampleNodesPerSubgoal = 10

// growForest labels a graph, taking as the next hub the subgoal that lies on the most cheapest
// paths that no hub covers yet. It judges that by a sample of trees of such paths (Delling,
// Goldberg, Pajor and Werneck, 2014), and draws a new sample when one is mostly covered.
func growForest(g *graph, m *meter, report *progress) (forest, error) {
	l := newLabeller(g, m)
	s := newSample(g.Len())
	report.update(0, g.Len())
	for len(l.forest) < g.Len() {
		if err := s.draw(l); err != nil {
			return nil, err
		}
		for enough := s.paths / 4; s.paths > enough; {
			hub := s.best()
			if err := l.addHub(hub); err != nil {
				return nil, err
			}
			if err := s.cover(hub, m); err != nil {
				return nil, err
			}
			report.update(len(l.forest), g.Len())
		}
	}
	return l.forest, nil
}

// A sample is a forest of cheapest paths. Each node stands for the path to it from its root.
//
// A subgoal's score counts the uncovered paths that it lies on, each weighted by how far along
// the path that is (Geisberger, Sanders and Schultes, 2008). Without the weights, the few roots
// that happen to be drawn would look the most important.
type sample struct {
	random *rand.Rand
	roots  []int32 // the subgoals that were not hubs when the sample was drawn
	nodes  []sampleNode
	paths  int // how many are not covered

	latest     []int32        // by subgoal, the last of its nodes, or none
	scores     []int64        // by subgoal
	candidates pq.Heap[int32] // by their scores when they were queued, highest first
	stack      []int32
}

// A sampleNode refers to others by their indexes, or none.
type sampleNode struct {
	subgoal     int32
	paths       int32 // the uncovered ones that end here or below
	depth       int32 // 1 at the root
	parent      int32
	child       int32 // the last one
	sibling     int32 // the parent's child before this one
	sameSubgoal int32 // its node in an earlier tree
}

func newSample(subgoals int) *sample {
	s := &sample{
		random: rand.New(rand.NewPCG(1, 1)),
		roots:  make([]int32, subgoals),
		nodes:  make([]sampleNode, 0, sampleNodesPerSubgoal*subgoals),
		latest: make([]int32, subgoals),
		scores: make([]int64, subgoals),
	}
	for i := range s.roots {
		s.roots[i] = int32(i)
	}
	return s
}

// draw replaces the sample with trees from random roots.
func (s *sample) draw(l *labeller) error {
	s.roots = slices.DeleteFunc(s.roots, func(root int32) bool { return l.isHub[root] })
	s.random.Shuffle(len(s.roots), func(i, j int) { s.roots[i], s.roots[j] = s.roots[j], s.roots[i] })
	for _, subgoal := range s.roots {
		s.latest[subgoal] = none
		s.scores[subgoal] = 0
	}
	s.nodes = s.nodes[:0]
	for _, root := range s.roots {
		if len(s.nodes)+len(s.roots) > cap(s.nodes) {
			break // another tree might not fit
		}
		tree, err := l.uncovered(root)
		if err != nil {
			return err
		}
		s.add(tree)
	}
	s.paths = len(s.nodes)
	s.candidates.Reset()
	for _, subgoal := range s.roots {
		s.candidates.Push(s.candidate(subgoal))
	}
	return nil
}

// add adds a tree to the sample.
func (s *sample) add(tree []treeNode) {
	root := int32(len(s.nodes))
	for _, t := range tree {
		i := int32(len(s.nodes))
		node := sampleNode{subgoal: t.subgoal, paths: 1, depth: 1, parent: none, child: none, sibling: none, sameSubgoal: s.latest[t.subgoal]}
		s.latest[t.subgoal] = i
		if t.parent != none {
			node.parent = root + t.parent
			node.depth = s.nodes[node.parent].depth + 1
			node.sibling = s.nodes[node.parent].child
			s.nodes[node.parent].child = i
		}
		s.nodes = append(s.nodes, node)
	}
	for i := len(s.nodes) - 1; i >= int(root); i-- {
		node := s.nodes[i]
		s.scores[node.subgoal] += int64(node.paths) * int64(node.depth)
		if node.parent != none {
			s.nodes[node.parent].paths += node.paths
		}
	}
}

func (s *sample) candidate(subgoal int32) pq.Item[int32] {
	return pq.Item[int32]{Key: math.MaxUint64 - uint64(s.scores[subgoal]), Value: subgoal}
}

// best removes and returns the candidate with the highest score. Scores only fall, so the
// first in the queue is the best if its score has not changed since it was queued.
func (s *sample) best() int32 {
	for {
		queued := s.candidates.Pop()
		current := s.candidate(queued.Value)
		if current.Key == queued.Key {
			return queued.Value
		}
		s.candidates.Push(current)
	}
}

// cover removes the paths through a hub.
func (s *sample) cover(hub int32, m *meter) error {
	for i := s.latest[hub]; i != none; i = s.nodes[i].sameSubgoal {
		paths := s.nodes[i].paths
		if paths == 0 {
			continue
		}
		s.paths -= int(paths)
		s.removeSubtree(i)
		for above := s.nodes[i].parent; above != none; above = s.nodes[above].parent {
			s.subtract(above, paths)
		}
		if err := m.spend(workPerTreeNode * int(paths+s.nodes[i].depth)); err != nil {
			return err
		}
	}
	return nil
}

// removeSubtree leaves a node and all below it with no paths.
func (s *sample) removeSubtree(top int32) {
	s.stack = append(s.stack, top)
	for len(s.stack) > 0 {
		i := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		s.subtract(i, s.nodes[i].paths)
		for child := s.nodes[i].child; child != none; child = s.nodes[child].sibling {
			if s.nodes[child].paths > 0 {
				s.stack = append(s.stack, child)
			}
		}
	}
}

func (s *sample) subtract(node, paths int32) {
	s.nodes[node].paths -= paths
	s.scores[s.nodes[node].subgoal] -= int64(paths) * int64(s.nodes[node].depth)
}
