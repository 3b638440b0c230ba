package ch

import (
	"cmp"
	"slices"
)

// This file lists the routes that a viaFinder tries.

// explore finds the exact weights from the starts and to the goals, for the nodes one edge off
// the cheapest route and all that lie above them. Those are the important junctions near each part
// of it.
func (f *viaFinder) explore() error {
	s, net := f.search, f.router.net
	for _, node := range f.nodes {
		for _, head := range net.heads[net.first[node]:net.first[node+1]] {
			s.pending.add(f.router.plan.ranks[head])
		}
	}
	if err := s.climbAll(); err != nil {
		return err
	}
	for d := range direction(2) {
		if err := s.searchCore(d); err != nil {
			return err
		}
		s.descend(d)
	}
	return nil
}

// A via is what a candidate route goes by: one rank, or an edge from that to another.
type via struct {
	weight           weight // of the route
	tail, edge, head int32  // for one rank, the edge is none
}

// candidates returns the vias whose routes are light enough, the lightest first.
func (f *viaFinder) candidates() (vias []via) {
	s := f.search
	for _, rank := range s.reached {
		if !f.isOnCheapest(f.router.plan.order[rank]) {
			vias = append(vias, via{weight: s.weightThrough(rank), tail: rank, edge: none, head: rank})
		}
	}
	if f.endsOf != nil {
		vias = f.appendBypasses(vias)
	}
	limit := min(f.router.metric.heaviest(), weight(f.limit))
	vias = slices.DeleteFunc(vias, func(v via) bool { return v.weight > limit || !f.keepsStretch(v.weight, f.length) })
	slices.SortFunc(vias, func(a, b via) int {
		return cmp.Or(cmp.Compare(a.weight, b.weight), cmp.Compare(a.tail, b.tail), cmp.Compare(a.edge, b.edge))
	})
	return slices.Compact(vias)
}

func (f *viaFinder) isOnCheapest(node int32) bool {
	_, found := slices.BinarySearch(f.nodes, node)
	return found
}

// appendBypasses appends the other edges that join two nodes of the cheapest route. Where an edge
// is a whole road, as in package roads, a detour often has no node of its own.
func (f *viaFinder) appendBypasses(vias []via) []via {
	rt, labels := f.router, f.search.labels
	for _, node := range f.nodes {
		for edge := rt.net.first[node]; edge < rt.net.first[node+1]; edge++ {
			if f.uses[rt.net.origins.roadOf(edge)] == byCheapest || !f.isOnCheapest(rt.net.heads[edge]) {
				continue
			}
			v := via{tail: rt.plan.ranks[node], edge: edge, head: rt.plan.ranks[rt.net.heads[edge]]}
			if labels[v.head][forward].weight <= labels[v.tail][forward].weight {
				continue // it leads back
			}
			v.weight = f.addCapped(labels[v.tail][forward].weight, rt.metric.weight(edge))
			v.weight = f.add(v.weight, labels[v.head][backward].weight)
			vias = append(vias, v)
		}
	}
	return vias
}
