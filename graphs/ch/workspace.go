package ch

import (
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A workspace is the memory of one query. It is as large as the network, and so is pooled.
type workspace[C search.Cost] struct {
	upwardSearch[C]
	route route[C]
}

// borrow returns a workspace whose search has reached nothing. It must be given to release.
func (rt *router[C]) borrow(meter budget.Meter) *workspace[C] {
	s, pooled := rt.net.workspaces.Get().(*workspace[C])
	if !pooled {
		s = &workspace[C]{upwardSearch: newUpwardSearch[C](rt.net.nodeCount())}
	}
	s.attach(&rt.upward, meter)
	return s
}

func (rt *router[C]) release(s *workspace[C]) {
	s.detach()
	rt.net.workspaces.Put(s)
}
