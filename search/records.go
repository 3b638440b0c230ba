package search

import "github.com/pathfinder/pathfinder/internal/paged"

// A record is what a search knows of one slot.
type record[C Cost] struct {
	cost     C // of the best route so far
	estimate C
	parent   int32 // the depth-first engine keeps the depth here
	stamp    uint32
}

// records holds a record per slot. Nothing is cleared between queries: a record
// counts only if its stamp is recent.
type records[C Cost] struct {
	paged.Array[record[C]]
	first uint32 // the least stamp of this query
	open  uint32 // the stamp of a slot that is queued, or on the depth-first path
}

func (rs *records[C]) closed() uint32         { return rs.open + 1 }
func (rs *records[C]) seen(r *record[C]) bool { return r.stamp >= rs.first }

// nextRound leaves every record seen, but neither open nor closed.
func (rs *records[C]) nextRound() { rs.open += 2 }

// reset forgets every record.
func (rs *records[C]) reset() {
	if rs.open > 1<<31 { // stamps must not wrap
		*rs = records[C]{}
	}
	rs.Reset()
	rs.nextRound()
	rs.first = rs.open
}
