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
//     returns [ErrLimit], and one whose context ended returns its error. The context
//     is asked before each expansion, so the wait is short unless a queue of
//     millions is being moved.
//   - A limit that cuts no route off adds no work, except under [Query.FIFO].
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
// Each algorithm is in the file named for it, with its guarantee above its loop.
// Begin with bfs.go or astar.go. A* draws on three other files: records.go for what
// it knows of each node, ranking.go for the order of its open list, and monitor.go for
// its limits. UCS and greedy search are the same loop with another ranking, and
// options.go, weighted.go and anytime.go add to it what a plain query does not need.
//
// Then read dfs.go with stack.go, which iterativedeepening.go and idastar.go share.
// beam.go and bellmanford.go each stand alone. Where a limit makes one route to each
// node too few, labelsetting.go takes the place of A*, UCS, greedy search or BFS.
//
// To add an algorithm, read engine.go. It declares what an engine must do, and the
// three things that it is given: a space, which turns nodes into array indexes; a
// problem, which holds the starts, goals and limits; and the monitor. run.go joins them.
package search
