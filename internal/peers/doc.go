// Package peers benchmarks this library beside gonum, gruid, Boost and Detour on the same queries.
// It is a module of its own, so that they are no dependency of the library.
//
// Each benchmark checks the costs. Its ns/op is this library's time per query, and a metric such
// as x-gonum is how many times as long the peer took.
package peers
