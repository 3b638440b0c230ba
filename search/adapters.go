package search

import "iter"

// appender is a graph made of its one method.
type appender[N comparable, C Cost] func(dst []Edge[N, C], from N) []Edge[N, C]

func (f appender[N, C]) AppendEdges(dst []Edge[N, C], from N) []Edge[N, C] { return f(dst, from) }

// Unweighted returns the graph in which next lists a node's neighbours, and
// every edge costs 1. The slice is copied at once, so next may reuse it,
// unless several goroutines share the graph.
func Unweighted[N comparable](next func(N) []N) Graph[N, int] {
	return appender[N, int](func(dst []Edge[N, int], from N) []Edge[N, int] {
		for _, to := range next(from) {
			dst = append(dst, Edge[N, int]{to, 1})
		}
		return dst
	})
}

// FromFunc returns the graph in which edges lists a node's edges. The slice is
// copied at once, so edges may reuse it, unless several goroutines share the graph.
func FromFunc[N comparable, C Cost](edges func(N) []Edge[N, C]) Graph[N, C] {
	return appender[N, C](func(dst []Edge[N, C], from N) []Edge[N, C] {
		return append(dst, edges(from)...)
	})
}

// FromSeq returns the graph in which edges yields a node's neighbours, each with
// the cost of getting there.
func FromSeq[N comparable, C Cost](edges func(N) iter.Seq2[N, C]) Graph[N, C] {
	return appender[N, C](func(dst []Edge[N, C], from N) []Edge[N, C] {
		for to, cost := range edges(from) {
			dst = append(dst, Edge[N, C]{to, cost})
		}
		return dst
	})
}

// FromMap returns a view of m as a graph. A node that is not a key has no edges.
func FromMap[N comparable, C Cost](m map[N][]Edge[N, C]) Graph[N, C] {
	return FromFunc(func(from N) []Edge[N, C] { return m[from] })
}

// FromFallible returns the [Fallible] graph in which edges lists a node's edges.
// Its plain AppendEdges gives a failing node none, so a wrapper around it that
// wants the errors must be Fallible itself.
func FromFallible[N comparable, C Cost](edges func(N) ([]Edge[N, C], error)) Fallible[N, C] {
	return fallible[N, C](edges)
}

type fallible[N comparable, C Cost] func(N) ([]Edge[N, C], error)

func (f fallible[N, C]) Self() Graph[N, C] { return f }

func (f fallible[N, C]) AppendEdges(dst []Edge[N, C], from N) []Edge[N, C] {
	dst, _ = f.TryAppendEdges(dst, from)
	return dst
}

func (f fallible[N, C]) TryAppendEdges(dst []Edge[N, C], from N) ([]Edge[N, C], error) {
	edges, err := f(from)
	if err != nil {
		return dst, err
	}
	return append(dst, edges...), nil
}

// WithReverse makes a graph [Reversible], given the same graph with every edge
// turned around. For an undirected graph, pass it twice. Of the optional
// interfaces, only [Fallible] and [Editable] carry over.
func WithReverse[N comparable, C Cost](g, reverse Graph[N, C]) Reversible[N, C] {
	t := traitsOf(g)
	return &twoWay[N, C]{Graph: g, fallible: t.fallible, editable: t.editable, reverse: reverse}
}

type twoWay[N comparable, C Cost] struct {
	Graph[N, C]
	fallible edgeTrier[N, C]
	editable reviser
	reverse  Graph[N, C]
}

func (t *twoWay[N, C]) Self() Graph[N, C]    { return t }
func (t *twoWay[N, C]) Reverse() Graph[N, C] { return t.reverse }

func (t *twoWay[N, C]) Revision() uint64 {
	if t.editable == nil {
		return 0
	}
	return t.editable.Revision()
}

func (t *twoWay[N, C]) TryAppendEdges(dst []Edge[N, C], from N) ([]Edge[N, C], error) {
	if t.fallible != nil {
		return t.fallible.TryAppendEdges(dst, from)
	}
	return t.AppendEdges(dst, from), nil
}
