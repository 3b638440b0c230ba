package search

// A Result is what a search found. After an error only Stats and LowerBound are
// filled, unless the query asked for [Query.Closest].
type Result[N comparable, C Cost] struct {
	Path  []N   // start first, goal last; the caller owns it
	Costs []C   // cost so far at each node of Path
	Cost  C     // of the whole path, by the cheapest of any parallel edges
	Edges []int // with [Query.RecordEdges], each step's index among its node's edges
	Stats Stats

	// LowerBound is a cost that the search has proved no path to be below, if its
	// heuristic is admissible. Anytime sets it, and so does an IDA* that a limit or
	// its context stopped. It is otherwise 0.
	LowerBound C
}

// Stats measures the work of a search.
type Stats struct {
	Expanded   int   // times that a node's edges were followed; the goal's are not
	Generated  int   // edges that those expansions listed
	Stored     int   // nodes that the search kept a record of
	PeakMemory int64 // bytes, counted as for [Query.MaxMemory]
}

// A Visit is a node as a search came to it.
type Visit[N comparable, C Cost] struct {
	Node   N
	Parent N   // the node before it; a start is its own parent
	Cost   C   // from the start
	Depth  int // edges from the start
}
