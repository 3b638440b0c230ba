// Package peers benchmarks this library beside gonum, gruid and Boost on the same queries. It is
// a module of its own, so that they are no dependency of the library.
//
// Each benchmark checks that the costs agree. Its ns/op is this library's time per query, and a
// metric such as x-gonum is how many times as long the peer took.
package peers
