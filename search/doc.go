// Package search finds paths in graphs of any node and cost type.
//
// A [Graph] is anything that lists a node's edges, so it may be implicit or
// infinite. [Unweighted], [FromFunc] and their kin make one from a function, and
// the packages under graphs are ready-made.
//
// The functions [BFS], [UCS], [AStar] and so on answer one query. They borrow
// pooled memory, are safe from any goroutine, and allocate only their result once
// warm. A [Searcher] takes a [Query], which adds limits, several starts and
// goals, changes to the graph, pausing, and answers of more than one path. Each
// of its methods states its guarantee and complexity.
//
// # Promises
//
// Every algorithm keeps these.
//
//   - A start that is a goal gives a path of one node and cost 0.
//   - [ErrNoPath] means that there is no path. A search that a limit cut short
//     returns [ErrLimit], and one whose context ended returns its error. That takes
//     one call of the graph or a millisecond, unless a queue of millions is being moved.
//   - A limit that cuts no route off adds no work, except under [Query.FIFO]. One that binds
//     can make a search keep several routes to a node, but never more than there are nodes.
//   - An infinite graph ends in [ErrLimit] at the memory bound.
//   - Costs never wrap. UCS, A* and IDA* drop a route too dear for its type and
//     return [ErrOverflow] if that may have hidden a goal; the others return it if
//     the cost of their path does not fit.
//   - The same edges and estimates give the same path on every platform. Which
//     of several equally good paths it is may change between releases, except
//     under [Query.FIFO].
//   - Graphs hold no search state, so any number of goroutines may query one.
//
// A graph can offer more than its edges: see [Extended].
//
// # Reading the source
//
// This package only turns nodes into array indexes and back. The algorithms are in
// internal/engine, in files named for them, each with its guarantee above its loop.
//
// Begin with bfs.go, or with astar.go and records.go. ucs.go is the same loop pared down,
// and bestfirst.go the same with every option, and greedy search. Then read dfs.go with
// stack.go, which iterativedeepening.go and idastar.go share. Paths is in yen.go, and Within
// and CostTable in sweep.go. To add an algorithm, read engine.go.
package search
