package subgoal

import "slices"

// An entry of a subgoal's label is its cheapest way to one hub.
type entry struct {
	cost float64
	hub  int32 // its rank, where 0 is the most important
	node int32 // the subgoal's index in the hub's tree
}

// labels has the label of each subgoal, sorted by hub. The labels of two subgoals that a path joins share a
// hub on a cheapest such path.
type labels struct {
	forest  forest
	first   []int32 // the label of subgoal i is entries[first[i]:first[i+1]]
	entries []entry
}

// newLabels sorts the nodes of a forest by subgoal, and works out their costs.
func newLabels(s *subgoals, f forest, m *meter) (*labels, error) {
	first := make([]int32, len(s.points)+1)
	for _, tree := range f {
		if err := m.spend(workPerTreeNode * len(tree)); err != nil {
			return nil, err
		}
		for _, node := range tree {
			first[node.subgoal+1]++
		}
	}
	for i := range s.points {
		first[i+1] += first[i]
	}
	l := &labels{forest: f, first: first, entries: make([]entry, first[len(s.points)])}
	next := slices.Clone(first)
	var costs []float64
	for hub, tree := range f {
		if err := m.spend(workPerVisit * len(tree)); err != nil {
			return nil, err
		}
		costs = append(costs[:0], 0)
		for _, node := range tree[1:] {
			costs = append(costs, costs[node.parent]+s.cost(tree[node.parent].subgoal, node.subgoal))
		}
		for i, node := range tree {
			l.entries[next[node.subgoal]] = entry{cost: costs[i], hub: int32(hub), node: int32(i)}
			next[node.subgoal]++
		}
	}
	return l, nil
}

func (l *labels) of(subgoal int32) []entry { return l.entries[l.first[subgoal]:l.first[subgoal+1]] }
