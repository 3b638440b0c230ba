// Package pathfinder is the root of a module of graph search algorithms. It has no code, only the
// benchmarks; import its packages.
//
//   - search has the algorithms, for any node and cost type: BFS, DFS, UCS, A*, IDA* and their kin.
//     Start there.
//   - heuristic has the estimates that guide them.
//   - graphs/adjacency, graphs/grid, graphs/elevation, graphs/wordladder, graphs/npuzzle and
//     graphs/blocks are ready-made graphs. Each has a Find method that picks the quickest way to
//     an optimal path.
//   - graphs/roads finds trips between positions on a map. Under it, graphs/ch prepares a road
//     network for queries in microseconds, and graphs/geo places one on the globe.
//   - graphs/subgoal prepares a grid likewise, graphs/anyangle crosses one at any angle, and
//     graphs/hex is a map of hexagons.
//   - graphs/navmesh crosses a world of polygons, as a point or a round agent.
//   - search/replan keeps a path up to date as the graph changes.
//   - search/agents moves many agents so that they never collide.
//   - graphs/picture draws searches and solutions.
//   - search/searchtest checks a graph or heuristic of your own.
//
// The command cmd/pathfinder runs them all on files.
package pathfinder
