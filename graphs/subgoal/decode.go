package subgoal

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/pathfinder/pathfinder/internal/input"
)

// A decoder reads varints. Once one is missing or out of range, it has failed.
type decoder struct {
	data   []byte
	failed bool
}

// unsigned returns the next number, which must be from 0 to most, or else 0.
func (d *decoder) unsigned(most int) int {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || most < 0 || n > uint64(most) {
		d.failed = true
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// signed returns the next number, which must be from least to most, or else 0.
func (d *decoder) signed(least, most int) int {
	n, size := binary.Varint(d.data)
	if size <= 0 || n < int64(least) || n > int64(most) {
		d.failed = true
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// decodeLabels is the inverse of labels.encode, for so many subgoals.
func decodeLabels(data []byte, subgoals int, m *meter) (labels, error) {
	d := decoder{data: data}
	total := d.unsigned(len(data) / 2) // an entry takes two bytes at least
	if err := m.reserve(bytesPerEntry * int64(total)); err != nil {
		return labels{}, input.Errorf("the subgoal index cannot be used: %w", err)
	}
	l := labels{first: make([]int32, 1, subgoals+1), entries: make([]entry, 0, total)}
	for subgoal := range subgoals {
		hub := -1
		for range d.unsigned(total - len(l.entries)) {
			hub += 1 + d.unsigned(subgoals-hub-2)
			next := subgoal + d.signed(-subgoal, subgoals-1-subgoal)
			if next == subgoal {
				next = none
			}
			l.entries = append(l.entries, entry{hub: int32(hub), next: int32(next)})
		}
		l.first = append(l.first, int32(len(l.entries)))
	}
	if d.failed || len(d.data) > 0 || len(l.entries) != total {
		return labels{}, errMalformed()
	}
	return l, nil
}

// These stand for the cost of an entry until price has worked it out.
const (
	unpriced = -1
	pending  = -2 // it waits for the cost of the next entry on its way
)

// price works out the costs of decoded labels. It checks all that a query relies on to end with
// a path of the map: that the way from each entry follows edges, has no loop, and ends at the one
// subgoal that is its hub.
func (l *labels) price(g *graph) error {
	if err := l.priceHubs(); err != nil {
		return err
	}
	// A hop is an entry that is pending, and the cost of its edge.
	type hop struct {
		entry *entry
		cost  float64
	}
	var way []hop
	for subgoal := range int32(g.Len()) {
		own := l.of(subgoal)
		for i := range own {
			at, e := subgoal, &own[i]
			for e.cost == unpriced {
				cost, joined := edgeCost(g, at, e.next)
				next := l.of(e.next)
				j, labelled := next.find(e.hub)
				if !joined || !labelled {
					return format.Damaged("a way to a hub is not a path")
				}
				e.cost = pending
				way = append(way, hop{e, cost})
				at, e = e.next, &next[j]
			}
			if e.cost == pending {
				return format.Damaged("a way to a hub has a loop")
			}
			cost := e.cost
			for _, h := range slices.Backward(way) {
				cost += h.cost
				h.entry.cost = cost
			}
			way = way[:0]
		}
	}
	return nil
}

// priceHubs gives the entry at each hub its cost of 0, and marks the others as unpriced.
func (l *labels) priceHubs() error {
	seen := make([]bool, len(l.first)-1)
	for i, e := range l.entries {
		switch {
		case e.next != none:
			l.entries[i].cost = unpriced
		case seen[e.hub]:
			return format.Damaged("two hubs have the same rank")
		default:
			seen[e.hub] = true
		}
	}
	return nil
}

// edgeCost returns the cost of the edge between two subgoals, if there is one.
func edgeCost(g *graph, from, to int32) (cost float64, found bool) {
	edges := g.Out(from)
	i, found := slices.BinarySearchFunc(edges, to, func(e edge, to int32) int { return cmp.Compare(e.To, to) })
	if !found {
		return 0, false
	}
	return edges[i].Cost, true
}
