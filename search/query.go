package search

// A Query is a question for a [Searcher]. It needs Starts, and Goals or IsGoal;
// every other field has a default, which its zero value selects. An algorithm
// ignores the fields it has no use for. If the graph rejects any one start or goal,
// the query fails with [ErrBadNode].
type Query[N comparable, C Cost] struct {
	Starts []N          // a path may begin at any of these
	Goals  []N          // and end at any of these,
	IsGoal func(N) bool // or wherever this is true

	// Heuristic guides the search toward the nearest of Goals: it is called for
	// each, and the least estimate counts. The default is the graph's own (see
	// [Estimator]), or zero if it has none or if IsGoal or Reprice is set.
	Heuristic Heuristic[N, C]
	// Estimate takes the place of Heuristic, as it must when IsGoal is set.
	Estimate func(N) C
	// Weight multiplies the estimates of A* and IDA*. Above 1 they tend to
	// finish sooner, with a path at most Weight times as dear as the cheapest.
	// It multiplies those of Beam too, and is the first weight of Anytime.
	Weight float64
	// FIFO breaks ties of priority first in, first out, not toward the goal. A
	// node whose cost improves queues anew, and an equally cheap route never
	// replaces a parent. The path is then the same in every release. That fixes
	// the order of the search, so it forgoes the savings that change the order
	// under Weight, MaxDepth, MaxCost and many Goals.
	FIFO bool

	// MaxExpanded limits Stats.Expanded. The default is no limit, except for a
	// random walk. [Searcher.Resume] goes on from there.
	MaxExpanded int
	// MaxDepth and MaxCost admit only paths of at most so many edges and so
	// much cost; an algorithm's guarantee holds among those. They are pointers
	// so that 0 can be a limit: write MaxDepth: new(3). MaxCost is compared
	// exactly with floating-point sums, so 0.1 + 0.2 is over a limit of 0.3.
	MaxDepth *int
	MaxCost  *C
	// MaxMemory limits the bytes of the engine's own memory that this query
	// touches, counting the text of nodes that are strings but nothing else that
	// nodes point to. A cost takes 8 bytes, whatever its type. The default is 2 GiB, or
	// 512 MiB on a 32-bit platform. Until the garbage is collected, the process may hold
	// about twice as much. It also reserves arrays for all of a Numbered graph, which take
	// no memory until they are touched.
	MaxMemory int64
	// TableSize is how many nodes DepthLimited, IterativeDeepening and IDAStar
	// remember the best depth or cost of, so as not to drown in cycles. The
	// default is 2²⁰, or every node of a [Numbered] graph; a negative size
	// switches the table off. It takes at most half of MaxMemory.
	TableSize int

	// Avoid blocks the nodes for which it is true, for this query alone.
	Avoid func(N) bool
	// Reprice gives an edge another cost for this query alone, or blocks it by
	// returning false. A Heuristic or Estimate given with it must be admissible
	// for the new costs.
	Reprice func(from, to N, cost C) (C, bool)

	// Closest asks a search that fails or stops to return, with its error, the
	// path to the visited node of least estimate, and among those of least cost.
	// With no heuristic at all, that is the start. It also searches toward goals
	// that are blocked or cut off. If every start costs more than MaxCost, there is no path.
	Closest bool
	// RecordEdges asks for Result.Edges.
	RecordEdges bool
	// Observer is called just before each expansion.
	Observer func(Visit[N, C])
	// Seed determines a random walk.
	Seed uint64

	// StartCosts gives the cost already paid at each of Starts, as for a position
	// part of the way along a road. It counts in Result.Costs and toward MaxCost.
	// UCS, A* and the others that find a cheapest path weigh it in choosing a
	// start. A start that costs +Inf is not used, and one that is negative or NaN
	// gives [ErrBadCost]. The default is zeros.
	StartCosts []C
}
