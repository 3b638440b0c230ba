package adjacency

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A TurnGraph is a road network in which some turns cost extra or are banned. A cheapest
// route may then pass a junction twice, which no search of the roads themselves can find.
//
// It holds a plain [Graph] that gives a junction an extra node for each edge after which a
// turn is banned or not free. Other junctions stay single nodes, so a few bans add little.
// Search that graph from [TurnGraph.Start] to [TurnGraph.Goal], by any algorithm or through
// package ch, and give the result to [TurnGraph.Route].
//
// A TurnGraph is immutable, and safe for concurrent use.
type TurnGraph[N comparable, C search.Cost] struct {
	roads Graph[N, C]
	graph Graph[TurnNode[N], C]
	moves []move[C] // by id in graph; the edges after these lead to goal nodes, and are free
	heads []int32   // by id in roads: the number of the junction to which it leads
}

// A TurnNode is a node of the graph that a [TurnGraph] holds.
type TurnNode[N comparable] struct {
	Node  N // the junction
	state turnState
}

// A turnState says how a route may go on from a junction. Other than the two below, it is
// one more than the id of the edge by which the route came, whose turns apply.
type turnState int

const (
	anyTurn  turnState = 0  // every edge may be taken, with no cost for turning
	finished turnState = -1 // the route ends here
)

func after(edgeID int) turnState { return turnState(edgeID + 1) }

// String names the junction, and what sets this node apart from its others.
func (n TurnNode[N]) String() string {
	switch n.state {
	case anyTurn:
		return fmt.Sprint(n.Node)
	case finished:
		return fmt.Sprintf("%v (goal)", n.Node)
	}
	return fmt.Sprintf("%v (by edge %d)", n.Node, n.state-1)
}

// A move is a turn at a junction, and the drive along the edge that follows it.
type move[C search.Cost] struct {
	from     turnState
	edge     int32 // its id among the roads
	index    int32 // its index among the junction's edges
	turnCost C
}

// NewTurnGraph adds turns to g. It calls cost once for each two edges of which the second
// begins where the first ends, U-turns included. That returns what the turn adds to a route,
// or false or +Inf to ban it. A route makes no turn at its start or its goal. Any heuristic of
// g carries over.
//
// A negative or NaN cost, of a turn or an edge, gives search.ErrBadCost. A turn that does not
// fit C together with the edge after it gives search.ErrOverflow. Time and memory are
// O(V+E+turns). Turns grow with the square of a node's degree, so more than 2²⁵ + 16·E of them
// give graphs.ErrTooLarge.
func NewTurnGraph[N comparable, C search.Cost](ctx context.Context, g *Graph[N, C], cost func(in, out Edge[N, C]) (C, bool)) (*TurnGraph[N, C], error) {
	if g == nil || cost == nil {
		return nil, fmt.Errorf("%w: the graph or the cost of its turns is nil", search.ErrBadQuery)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := checkTurnCount(&g.net.edges); err != nil {
		return nil, err
	}
	b := turnBuilder[N, C]{roads: g, edges: g.Edges(), cost: cost, arrival: make([]turnState, g.EdgeCount())}
	for _, in := range b.edges {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := b.addMovesAfter(in); err != nil {
			return nil, err
		}
	}
	b.addFreeMoves()
	graph, err := b.build(ctx)
	if err != nil {
		return nil, err
	}
	noteOrigins(g, graph, b.moves)
	if h := g.heuristic; h != nil {
		graph = graph.WithHeuristic(func(from, goal TurnNode[N]) C { return h(from.Node, goal.Node) })
	}
	return &TurnGraph[N, C]{roads: *g, graph: *graph, moves: b.moves, heads: headsByID(&g.net.edges, g.net.ids)}, nil
}

func headsByID(g *csr.Graph, ids []int32) []int32 {
	heads := make([]int32, len(ids))
	for position, id := range ids {
		heads[id] = g.Edges[position].To
	}
	return heads
}

// noteOrigins tells package ch for which roads and junctions a graph of moves stands.
func noteOrigins[N comparable, C search.Cost](roads *Graph[N, C], graph *Graph[TurnNode[N], C], moves []move[C]) {
	origins := &csr.Origins{Junctions: make([]int32, graph.Len()), Roads: make([]int32, graph.EdgeCount())}
	for node := range origins.Junctions {
		origins.Junctions[node], _ = roads.Number(graph.Node(int32(node)).Node)
	}
	for position, id := range graph.net.ids {
		origins.Roads[position] = -1
		if int(id) < len(moves) {
			origins.Roads[position] = moves[id].edge
		}
	}
	csr.HeldBy(graph).Origins = origins
}

// checkTurnCount refuses a graph whose turns would take far more memory than it does.
func checkTurnCount(g *csr.Graph) error {
	var turns int64
	for _, in := range g.Edges {
		turns += int64(len(g.Out(in.To)))
	}
	limit := 1<<25 + 16*int64(len(g.Edges))
	if turns > limit {
		return fmt.Errorf("%w: %d turns, where the limit is %d", graphs.ErrTooLarge, turns, limit)
	}
	return nil
}

// Graph returns the graph to search. A path in it may end with one more edge than the
// route has, which counts toward Query.MaxDepth.
func (t *TurnGraph[N, C]) Graph() *Graph[TurnNode[N], C] { return &t.graph }

// Start returns the node at which the routes from a junction begin.
func (t *TurnGraph[N, C]) Start(n N) TurnNode[N] {
	if number, known := t.roads.Number(n); known {
		n = t.roads.Node(number) // a name may have other spellings
	}
	return TurnNode[N]{Node: n, state: anyTurn}
}

// After returns the node at which a route is once it has driven the original edge with an id.
// Start there for a position part of the way along that edge, so that its turns apply. An id that
// no edge has gives search.ErrBadQuery.
func (t *TurnGraph[N, C]) After(id int) (TurnNode[N], error) {
	if id < 0 || id >= len(t.heads) {
		return TurnNode[N]{}, fmt.Errorf("%w: there is no edge %d of %d", search.ErrBadQuery, id, len(t.heads))
	}
	junction := t.roads.Node(t.heads[id])
	arrival := TurnNode[N]{Node: junction, state: after(id)}
	if _, isSplit := t.graph.Number(arrival); isSplit {
		return arrival, nil
	}
	return TurnNode[N]{Node: junction, state: anyTurn}, nil
}

// Goal returns the node at which the routes to a junction end.
func (t *TurnGraph[N, C]) Goal(n N) TurnNode[N] {
	start := t.Start(n)
	goal := TurnNode[N]{Node: start.Node, state: finished}
	if _, isSplit := t.graph.Number(goal); isSplit {
		return goal
	}
	return start
}

// Route gives a path through [TurnGraph.Graph] in the original nodes. The cost of a turn
// counts in the step that leaves its junction. If the query set RecordEdges, the original
// graph's [Graph.EdgeIDs] accepts the result.
func (t *TurnGraph[N, C]) Route(res search.Result[TurnNode[N], C]) search.Result[N, C] {
	route := search.Result[N, C]{Cost: res.Cost, Stats: res.Stats, LowerBound: res.LowerBound}
	for i, n := range res.Path {
		if n.state != finished || i == 0 {
			route.Path = append(route.Path, n.Node)
		}
	}
	route.Costs = append(route.Costs, res.Costs[:min(len(res.Costs), len(route.Path))]...)
	for _, id := range t.graph.EdgeIDs(res) {
		if id < len(t.moves) {
			route.Edges = append(route.Edges, int(t.moves[id].index))
		}
	}
	return route
}

// Find returns a cheapest route in the original nodes, with its edges recorded.
func (t *TurnGraph[N, C]) Find(ctx context.Context, start, goal N) (search.Result[N, C], error) {
	res, err := t.graph.FindQuery(ctx, search.Query[TurnNode[N], C]{
		Starts:      []TurnNode[N]{t.Start(start)},
		Goals:       []TurnNode[N]{t.Goal(goal)},
		RecordEdges: true,
	})
	return t.Route(res), err
}

// Costs takes new costs for the original edges, by id, and returns those of the edges of
// [TurnGraph.Graph], as ch.Topology.Customize needs them. Turns keep their costs.
func (t *TurnGraph[N, C]) Costs(costs []C) ([]C, error) {
	if len(costs) != t.roads.EdgeCount() {
		return nil, fmt.Errorf("%w: %d costs for %d edges", search.ErrBadQuery, len(costs), t.roads.EdgeCount())
	}
	all := make([]C, t.graph.EdgeCount())
	for id, m := range t.moves {
		var err error
		all[id], err = m.cost(costs[m.edge])
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Closed takes the ids of original edges, and returns those of all the edges of [TurnGraph.Graph]
// that drive along them, as ch.Topology.CustomizeWithout needs them. An id that no edge has gives
// search.ErrBadQuery.
func (t *TurnGraph[N, C]) Closed(ids []int) ([]int, error) {
	isClosed := make([]bool, t.roads.EdgeCount())
	for _, id := range ids {
		if id < 0 || id >= len(isClosed) {
			return nil, fmt.Errorf("%w: cannot close edge %d of %d", search.ErrBadQuery, id, len(isClosed))
		}
		isClosed[id] = true
	}
	var closed []int
	for id, m := range t.moves {
		if isClosed[m.edge] {
			closed = append(closed, id)
		}
	}
	return closed, nil
}

// cost returns the cost of the whole move, given that of its edge.
func (m move[C]) cost(edgeCost C) (C, error) {
	if num.IsBad(edgeCost) {
		return 0, fmt.Errorf("%w: edge %d costs %v", search.ErrBadCost, m.edge, edgeCost)
	}
	if num.IsInf(edgeCost) {
		return edgeCost, nil
	}
	sum, fits := num.Add(m.turnCost, edgeCost)
	if !fits {
		return 0, fmt.Errorf("%w: a turn of %v into edge %d, which costs %v", search.ErrOverflow, m.turnCost, m.edge, edgeCost)
	}
	return sum, nil
}

// A turnBuilder lists the moves of a road network, and makes a graph of them.
type turnBuilder[N comparable, C search.Cost] struct {
	roads *Graph[N, C]
	edges []Edge[N, C] // of roads, by id
	cost  func(in, out Edge[N, C]) (C, bool)

	arrival []turnState // the state that each of edges leads to
	moves   []move[C]
}

// addMovesAfter prices the turns that follow an edge. If all are free, the edge needs
// neither a state nor moves of its own.
func (b *turnBuilder[N, C]) addMovesAfter(in Edge[N, C]) error {
	junction, _ := b.roads.Number(in.To)
	before := len(b.moves)
	allFree := true
	for index := range b.roads.net.edges.Out(junction) {
		out := b.roads.edge(junction, index)
		cost, allowed := b.cost(in, out)
		if !allowed || num.IsInf(cost) {
			allFree = false
			continue
		}
		if num.IsBad(cost) {
			return fmt.Errorf("%w: the turn from %v through %v to %v costs %v", search.ErrBadCost, in.From, in.To, out.To, cost)
		}
		allFree = allFree && cost == 0
		b.moves = append(b.moves, move[C]{from: after(in.ID), edge: int32(out.ID), index: int32(index), turnCost: cost})
	}
	if allFree {
		b.moves = b.moves[:before]
	} else {
		b.arrival[in.ID] = after(in.ID)
	}
	return nil
}

// addFreeMoves adds the moves that leave each junction in the state anyTurn.
func (b *turnBuilder[N, C]) addFreeMoves() {
	for _, junction := range b.roads.net.added {
		for index := range b.roads.net.edges.Out(junction) {
			out := b.roads.edge(junction, index)
			b.moves = append(b.moves, move[C]{from: anyTurn, edge: int32(out.ID), index: int32(index)})
		}
	}
}

// build returns the graph whose first edges are the moves, in order.
func (b *turnBuilder[N, C]) build(ctx context.Context) (*Graph[TurnNode[N], C], error) {
	var graph Builder[TurnNode[N], C]
	for n := range b.roads.Nodes() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		graph.AddNode(TurnNode[N]{n, anyTurn})
	}
	for _, m := range b.moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e := b.edges[m.edge]
		cost, err := m.cost(e.Cost)
		if err != nil {
			return nil, err
		}
		graph.AddEdge(TurnNode[N]{e.From, m.from}, TurnNode[N]{e.To, b.arrival[e.ID]}, cost)
	}

	// A junction with several states needs one goal node that they all lead to.
	for _, e := range b.edges {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if b.arrival[e.ID] == anyTurn {
			continue
		}
		goal := TurnNode[N]{e.To, finished}
		if _, exists := graph.table().Find(goal); !exists {
			graph.AddEdge(TurnNode[N]{e.To, anyTurn}, goal, 0)
		}
		graph.AddEdge(TurnNode[N]{e.To, b.arrival[e.ID]}, goal, 0)
	}
	return graph.Build()
}
