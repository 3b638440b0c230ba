package ch

// CoreSize returns the number of nodes that are not contracted.
func (h *Hierarchy[N, C]) CoreSize() int { return len(h.router.plan.order) - int(h.router.plan.core) }
