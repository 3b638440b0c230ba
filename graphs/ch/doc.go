// Package ch answers shortest-path queries on a road network in microseconds, with
// contraction hierarchies.
//
// A hierarchy ranks the nodes, and adds a shortcut wherever a cheapest path runs through
// a node that ranks below both its neighbours. A query then searches only upward from
// each end, which on roads touches a few hundred nodes. Paths are cheapest, and made of
// the graph's own edges.
//
// There are two ways to get a [Hierarchy]:
//
//   - [Build] makes one for the costs that the graph has.
//   - [Prepare] ranks the nodes by the shape of the graph alone. [Topology.Customize] then
//     makes a hierarchy for any costs, such as live travel times, in a small part of the
//     time that Build takes.
//
// Both bound their work and their shortcuts. The nodes that they do not get to form a
// core, which queries search as UCS would. So a dense graph is still answered rightly,
// but gains little.
//
// A Hierarchy and a [Topology] are immutable, and safe for concurrent use.
package ch
