package search

import (
	"fmt"
	"sync"
)

// A Successor is an edge to a state that need not be comparable.
type Successor[S any, C Cost] struct {
	State S
	Cost  C
}

// Keyed is a [Fallible] graph of states that are not comparable, such as slices
// and maps. Its nodes are their keys, and it remembers a state for every key it
// has met. [Query.MaxMemory] does not count those states, so bound a search of an
// endless space with MaxExpanded, and drop the Keyed when the problem is solved.
// It is safe for concurrent use.
type Keyed[S any, K comparable, C Cost] struct {
	key  func(S) K
	next func(S) ([]Successor[S, C], error)

	mu     sync.RWMutex
	states map[K]S
}

// NewKeyed returns the graph in which next lists a state's successors. States
// with equal keys are one node. Neither function may change its argument.
func NewKeyed[S any, K comparable, C Cost](key func(S) K, next func(S) ([]Successor[S, C], error)) *Keyed[S, K, C] {
	return &Keyed[S, K, C]{key: key, next: next, states: map[K]S{}}
}

// Node returns the node for a state, such as the start.
func (g *Keyed[S, K, C]) Node(state S) K {
	key := g.key(state)
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, known := g.states[key]; !known {
		g.states[key] = state
	}
	return key
}

// State returns the state behind a node, or the zero S if g has not met it.
func (g *Keyed[S, K, C]) State(node K) S {
	state, _ := g.lookUp(node)
	return state
}

func (g *Keyed[S, K, C]) lookUp(node K) (S, bool) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	state, known := g.states[node]
	return state, known
}

// Self implements [Extended].
func (g *Keyed[S, K, C]) Self() Graph[K, C] { return g }

// AppendEdges implements [Graph]. A node whose successors fail has no edges.
func (g *Keyed[S, K, C]) AppendEdges(dst []Edge[K, C], from K) []Edge[K, C] {
	dst, _ = g.TryAppendEdges(dst, from)
	return dst
}

// TryAppendEdges implements [Fallible].
func (g *Keyed[S, K, C]) TryAppendEdges(dst []Edge[K, C], from K) ([]Edge[K, C], error) {
	state, known := g.lookUp(from)
	if !known {
		return dst, fmt.Errorf("%w: no state has this key; make the start with Keyed.Node", ErrBadNode)
	}
	successors, err := g.next(state)
	if err != nil {
		return dst, err
	}
	for _, s := range successors {
		dst = append(dst, Edge[K, C]{g.Node(s.State), s.Cost})
	}
	return dst, nil
}
