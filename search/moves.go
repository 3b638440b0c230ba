package search

import "github.com/pathfinder/pathfinder/internal/num"

// A Move is an edge with the action that takes it.
type Move[N comparable, A any, C Cost] struct {
	Action A
	To     N
	Cost   C
}

// Moves is a graph whose edges are actions: it lists the moves from a node.
type Moves[N comparable, A any, C Cost] func(from N) []Move[N, A, C]

// FromMoves returns moves as a graph, with its type arguments inferred. Each
// slice is done with before the next call, so moves may reuse it, unless several
// goroutines share the graph.
func FromMoves[N comparable, A any, C Cost](moves func(from N) []Move[N, A, C]) Moves[N, A, C] {
	return moves
}

// AppendEdges implements [Graph].
func (f Moves[N, A, C]) AppendEdges(dst []Edge[N, C], from N) []Edge[N, C] {
	for _, m := range f(from) {
		dst = append(dst, Edge[N, C]{m.To, m.Cost})
	}
	return dst
}

// Actions returns the action behind each step of a path through f, or nil if res
// is no such path. Of parallel moves it takes the one in res.Edges, or failing
// that the cheapest, so a query with Reprice should also set RecordEdges.
func (f Moves[N, A, C]) Actions(res Result[N, C]) []A {
	var actions []A
	for step := range len(res.Path) - 1 {
		moves := f(res.Path[step])
		taken := cheapestMove(moves, res.Path[step+1])
		if step < len(res.Edges) {
			taken = res.Edges[step]
		}
		if taken < 0 || taken >= len(moves) || moves[taken].To != res.Path[step+1] {
			return nil
		}
		actions = append(actions, moves[taken].Action)
	}
	return actions
}

// cheapestMove returns the index of the first cheapest move to a node, or -1.
func cheapestMove[N comparable, A any, C Cost](moves []Move[N, A, C], to N) int {
	best := -1
	for i, m := range moves {
		if m.To == to && !num.IsInf(m.Cost) && (best < 0 || m.Cost < moves[best].Cost) {
			best = i
		}
	}
	return best
}
