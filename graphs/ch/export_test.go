package ch

// CoreSize returns the number of nodes that are not contracted.
func (h *Hierarchy[N, C]) CoreSize() int { return len(h.plan.order) - int(h.plan.core) }
