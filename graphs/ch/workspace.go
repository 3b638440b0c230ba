package ch

import (
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A workspace is the memory of one query. It is as large as the network, and so is pooled.
type workspace[N comparable, C search.Cost] struct {
	upwardSearch[C]
	route route[N, C]
}

// borrow returns a workspace whose search has reached nothing. It must be given to release.
func (h *Hierarchy[N, C]) borrow(meter budget.Meter) *workspace[N, C] {
	s, pooled := h.net.workspaces.Get().(*workspace[N, C])
	if !pooled {
		s = &workspace[N, C]{upwardSearch: newUpwardSearch[C](h.net.nodeCount())}
	}
	s.attach(&h.upward, meter)
	return s
}

func (h *Hierarchy[N, C]) release(s *workspace[N, C]) {
	s.detach()
	h.net.workspaces.Put(s)
}
