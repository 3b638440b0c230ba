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

// A batch is how many edges are sifted at once: the bits of a word.
const batch = 64

// improving sets bit i of hits if edge i of a batch, from a node reached at base, leads anywhere
// more cheaply. It also returns the greatest num.Key of their costs, which it has not checked.
//
// This is the hottest loop of UCS and A*. It has no calls or stores, so that all stays in registers,
// and no branch on the data.
func (rs *records[C]) improving(edges []Edge[int32, C], base C) (hits, dearest uint64) {
	all := rs.View()
	for i := len(edges) - 1; i >= 0; i-- {
		e := &edges[i]
		hits, dearest = 2*hits+count(base+e.Cost < all.At(e.To).cost), max(dearest, num.Key(e.Cost))
	}
	return hits, dearest
}

// unseen is improving for BFS: it marks the edges that lead anywhere new.
func (rs *records[C]) unseen(edges []Edge[int32, C]) (hits, dearest uint64) {
	all := rs.View()
	for i := len(edges) - 1; i >= 0; i-- {
		e := &edges[i]
		hits, dearest = 2*hits+count(all.At(e.To).state == unseen), max(dearest, num.Key(e.Cost))
	}
	return hits, dearest
}

func count(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
