package ch

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
)

// The origins of a turn graph are the real junctions and roads for which its nodes and edges
// stand. Those of any other graph are nil.
type origins struct {
	*csr.Origins
	siblings []int32 // by node: the next in a ring of those of its junction
}

func newOrigins(of *csr.Origins) *origins {
	if of == nil {
		return nil
	}
	o := &origins{Origins: of, siblings: make([]int32, len(of.Junctions))}
	first := slices.Repeat([]int32{none}, len(of.Junctions))
	for i, junction := range of.Junctions {
		if first[junction] == none {
			first[junction] = int32(i)
		}
		o.siblings[i] = o.siblings[first[junction]]
		o.siblings[first[junction]] = int32(i)
	}
	return o
}

// originsOf returns those of an adjacency.Graph.
func originsOf(g interface{ Len() int }) *origins {
	if rows := csr.HeldBy(g); rows != nil {
		return newOrigins(rows.Origins)
	}
	return nil
}

// roadOf returns the road of an edge, or none if it drives along no road.
func (o *origins) roadOf(edge int32) int32 {
	if o == nil {
		return edge
	}
	return o.Roads[edge]
}

// siblingOf returns the next node of the same junction, which may be the node itself.
func (o *origins) siblingOf(node int32) int32 {
	if o == nil {
		return node
	}
	return o.siblings[node]
}

// passesTwice reports whether a route, which has no node twice, has a junction twice.
func (o *origins) passesTwice(r *route) bool {
	if o == nil {
		return false
	}
	junctions := append(make([]int32, 0, len(r.steps)+1), o.Junctions[r.start])
	for _, step := range r.steps {
		if o.Roads[step.edge] != none {
			junctions = append(junctions, o.Junctions[step.head])
		}
	}
	slices.Sort(junctions)
	return len(slices.Compact(junctions)) < len(junctions)
}
