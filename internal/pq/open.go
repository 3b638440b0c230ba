package pq

import "github.com/pathfinder/pathfinder/internal/sparse"

// An Open is the open list of a best-first search: a Calendar that can break ties first in, first out.
// It may hold several items for one id.
type Open struct {
	Calendar
	isFIFO  bool
	issued  uint32               // the last ticket
	tickets sparse.Array[uint32] // under FIFO, that of each id's latest item
}

// Clear empties the list, for keys that are integers or the bits of a float64.
func (o *Open) Clear(hasFloatKeys, isFIFO bool) {
	if hasFloatKeys {
		o.ResetForFloats()
	} else {
		o.Reset()
	}
	o.isFIFO = isFIFO
	o.issued = 0
	o.tickets.Reset()
}

// Bytes returns the memory that has been used since Clear.
func (o *Open) Bytes() int64 { return o.Calendar.Bytes() + o.tickets.Bytes() }

// Queue adds an id. Among equal keys the least tie goes first, or under FIFO the item that was queued first.
func (o *Open) Queue(id int32, key uint64, tie uint32) {
	o.Push(Item[int32]{Key: key, Tie: o.Tie(id, tie), Value: id})
}

// Tie returns the tie that Queue would give an item. With Push it saves a call.
func (o *Open) Tie(id int32, tie uint32) uint32 {
	if o.isFIFO {
		return o.issueTicket(id)
	}
	return tie
}

func (o *Open) issueTicket(id int32) uint32 {
	o.tickets.Reserve(int(id) + 1)
	if o.tickets.Items[id] == 0 {
		o.tickets.Claim(id)
	}
	o.issued++
	o.tickets.Items[id] = o.issued
	return o.issued
}

// IsCurrent reports whether an item may stand for its id. Under FIFO, only the latest one does.
func (o *Open) IsCurrent(item Item[int32]) bool {
	return !o.isFIFO || o.tickets.Items[item.Value] == item.Tie
}
