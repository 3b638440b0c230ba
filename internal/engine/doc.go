// Package engine holds the algorithms of package search. Its API has no type parameters, so it is
// compiled once, and not again in every package that searches.
//
// Here a node is a slot: a small integer that indexes arrays. A cost is a [Cost], which
// calculates as the caller's own type would. Package search is the [Front] that translates.
//
// Each engine is in the file named for its algorithm. It owns its records and its queue, and is
// lent three things:
//
//   - the space (space.go), which lists edges;
//   - the problem (problem.go), which holds the starts, goals and limits;
//   - the monitor (monitor.go), which counts the work and stops it.
//
// engine.go says what an engine must do, and run.go joins the parts.
//
// A [Run] must not lead to a generic type through any field or method, or its importers would compile
// that type's methods. So the engines, which use generic arrays and heaps, stay behind interfaces.
package engine
