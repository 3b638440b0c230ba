package search

import (
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/paged"
)

// A record is what a search knows of one slot.
type record[C Cost] struct {
	cost   C     // of the best route so far, or the largest C
	parent int32 // the depth-first engine keeps the depth here
	state  state
}

type state uint32

const (
	unseen state = iota
	pruned       // by an estimate of +Inf
	open         // queued, or on the depth-first path
	closed       // the depth-first engine adds the number of its round
)

// records holds a record per slot.
type records[C Cost] struct{ paged.Array[record[C]] }

// reset forgets every record.
func (rs *records[C]) reset(largest C) {
	if rs.Reset(); rs.Initial == nil {
		rs.Initial = &record[C]{cost: largest}
	}
}

// prune marks a record so that no route improves on it.
func (r *record[C]) prune() { r.cost, r.state = 0, pruned }

// improving lists in hits the indexes of the edges, from a node reached at base, that lead anywhere
// more cheaply. It also returns the greatest num.Key of their costs, which it has not checked.
//
// This is the hottest loop of UCS and A*. It has no calls, so that all stays in registers, and no
// branch on the data.
func (rs *records[C]) improving(hits []int32, edges []Edge[int32, C], base C) (_ []int32, dearest uint64) {
	n, all := 0, rs.View()
	for i := range edges {
		dearest, hits[n] = max(dearest, num.Key(edges[i].Cost)), int32(i)
		n += count(base+edges[i].Cost < all.At(edges[i].To).cost)
	}
	return hits[:n], dearest
}

// unseen is improving for BFS: it lists the edges that lead anywhere new.
func (rs *records[C]) unseen(hits []int32, edges []Edge[int32, C]) (_ []int32, dearest uint64) {
	n, all := 0, rs.View()
	for i := range edges {
		dearest, hits[n] = max(dearest, num.Key(edges[i].Cost)), int32(i)
		n += count(all.At(edges[i].To).state == unseen)
	}
	return hits[:n], dearest
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
