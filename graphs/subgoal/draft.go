package subgoal

import "math"

// A draft is a label that is still growing. It is a chain of blocks, newest first, because a
// slice would leave several times its final size in garbage. The zero draft is empty.
type draft struct {
	newest *block
	length int
}

const blockEntries = 16

type block struct {
	older  *block
	length int
	hubs   [blockEntries]int32
	costs  [blockEntries]float64
}

func (d *draft) add(hub int32, cost float64) {
	if d.length%blockEntries == 0 {
		d.newest = &block{older: d.newest}
	}
	b := d.newest
	b.hubs[b.length] = hub
	b.costs[b.length] = cost
	b.length++
	d.length++
}

// spread writes the draft's costs into a table by hub.
func (d *draft) spread(table []float64) {
	for b := d.newest; b != nil; b = b.older {
		for i, hub := range b.hubs[:b.length] {
			table[hub] = b.costs[i]
		}
	}
}

// erase undoes spread, leaving +Inf.
func (d *draft) erase(table []float64) {
	for b := d.newest; b != nil; b = b.older {
		for _, hub := range b.hubs[:b.length] {
			table[hub] = math.Inf(1)
		}
	}
}

// meetsWithin reports whether the draft shares a hub with another that has been spread into a
// table, at a total cost of at most limit.
func (d *draft) meetsWithin(table []float64, limit float64) bool {
	for b := d.newest; b != nil; b = b.older {
		for i, hub := range b.hubs[:b.length] {
			if table[hub]+b.costs[i] <= limit {
				return true
			}
		}
	}
	return false
}
