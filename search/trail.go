package search

import "slices"

// A trail is a copy of the path to the closest node, for the engines that keep only
// their current path. It holds nodes, since their slots may be given out again.
type trail[N comparable, C Cost] struct {
	closest closest[C]
	nodes   []N
	hops    []hop[C]
	// shared is how many of its first nodes are still on the engine's path, so that a
	// long descent does not copy them again.
	shared int
}

// A walker has a current path.
type walker[C Cost] interface {
	// hopAt returns the hop at an index of that path, by the cheapest of any parallel edges.
	hopAt(index int) hop[C]
}

func (t *trail[N, C]) reset() {
	t.closest = closest[C]{}
	t.truncate(0)
	t.shared = 0
}

func (t *trail[N, C]) truncate(length int) {
	clear(t.nodes[length:])
	t.nodes = t.nodes[:length]
	t.hops = t.hops[:length]
}

// retreatTo notes that the engine's path has shrunk to the given length.
func (t *trail[N, C]) retreatTo(length int) { t.shared = min(t.shared, length) }

// considerWalk copies a walker's path if it ends at the closest node so far.
func (m *pathMaker[N, C]) considerWalk(w walker[C], length int, estimate, cost C) {
	trail := &m.trail
	if !trail.closest.consider(none, estimate, cost) {
		return
	}
	trail.truncate(trail.shared)
	for i := trail.shared; i < length; i++ {
		h := w.hopAt(i)
		trail.hops = append(trail.hops, h)
		trail.nodes = append(trail.nodes, m.space.node(h.slot))
	}
	trail.shared = length
}

// closestWalk returns the path that considerWalk last copied.
func (m *pathMaker[N, C]) closestWalk() (Result[N, C], error) {
	trail := &m.trail
	if !trail.closest.found {
		return m.pathOfFirstStart()
	}
	return m.addUp(slices.Clone(trail.nodes), trail.hops)
}
