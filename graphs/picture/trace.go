package picture

import "github.com/pathfinder/pathfinder/search"

// A Trace is one search of a map. Fill in its fields, and make Observe the query's Observer.
type Trace[N comparable] struct {
	Title       string // shown in capitals; letters other than A to Z are left blank
	Start, Goal N
	Path        []N

	explored []N // in the order of their first expansion
	seen     map[N]bool
}

// Observe records an expansion.
func (t *Trace[N]) Observe(v search.Visit[N, float64]) {
	if t.seen == nil {
		t.seen = map[N]bool{}
	}
	if !t.seen[v.Node] {
		t.seen[v.Node] = true
		t.explored = append(t.explored, v.Node)
	}
}
