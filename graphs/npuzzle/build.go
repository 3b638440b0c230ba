package npuzzle

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// BuildPatterns builds pattern databases for a goal with one blank, on all cores. Groups
// divide its tiles, at most 8 to a group; with none it uses a partition that builds in
// about a second.
//
// A group of k tiles on n cells has n!/(n-k)! entries of four bits, and takes time linear
// in that. On 4 by 4, 6-6-3 is 5.5 MiB and 7-8 is 275 MiB; on 5 by 5, 6-6-6-6 is 243 MiB.
// Building needs up to about four times the largest table besides, and returns
// search.ErrLimit rather than pass Options.MaxMemory.
func (p *Puzzle) BuildPatterns(ctx context.Context, goal Board, groups ...[]int) (*Patterns, error) {
	blank, only := goal.blank()
	if !only || !p.fits(&goal) {
		return nil, fmt.Errorf("%w: pattern databases need a %d by %d goal with one blank", search.ErrBadQuery, p.rows, p.cols)
	}
	cells, tiles := p.defaultGroups(blank), goal.Tiles()
	if len(groups) > 0 {
		cells = make([][]uint8, len(groups))
	}
	for g, group := range groups {
		for _, tile := range group {
			cells[g] = append(cells[g], uint8(slices.Index(tiles, tile)))
		}
	}
	db, err := p.newPatterns(blank, cells)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", search.ErrBadQuery, err)
	}

	job := buildJob{meter: budget.New(ctx, 0, p.opts.MaxMemory), progress: p.opts.Progress}
	for _, t := range db.groups {
		job.tables += tableBytes(p.cells, len(t.homes))
	}
	for g := range db.groups {
		b := tableBuilder{shape: &p.shape, pattern: &db.groups[g], buildJob: &job}
		if err := b.build(blank); err != nil {
			return nil, err
		}
	}
	job.report(2 * job.tables)
	return db, nil
}

// A buildJob is what the builds of all the tables share.
type buildJob struct {
	meter    budget.Meter
	progress func(done, total int64)
	tables   int64        // bytes
	filled   atomic.Int64 // entries
}

func (j *buildJob) report(done int64) {
	if j.progress != nil {
		j.progress(done, 2*j.tables)
	}
}

// A tableBuilder fills a table by breadth-first search back from the goal.
//
// Only moves of the group's own tiles count, so a state is the cells that they occupy, their
// order on those cells, and the region of other cells that the blank is in. Which moves are
// possible does not depend on the order, so the search handles all orders of a situation at
// once, as a bit set. Each situation pulls from its neighbours, so workers share no writes.
type tableBuilder struct {
	*shape
	*pattern
	*buildJob

	sets       []uint64    // of cells, by rank
	situations []situation // those of set i are situations[first[i]:first[i+1]]
	first      []int32
	orders     [][maxGroup]uint8            // the labels in each order
	shifted    [maxGroup][maxGroup][]uint16 // the order after the ith label moves to be the jth

	words            int      // in a bit set of orders
	seen, last, next []uint64 // a bit set per situation
}

type situation struct {
	region uint64
	links  []link
}

// A link says that a move leads here from a situation, and turns its ith tile into the jth.
type link struct {
	from int32
	i, j uint8
}

func (b *tableBuilder) build(blank int) error {
	const situationBytes = 150
	k := len(b.homes)
	b.words = (b.block + 63) / 64
	need := func(situations int) int64 { return b.tables + int64(situations)*int64(3*8*b.words+situationBytes) }
	if err := b.meter.Check(0, need(int(choose[b.cells][k]))); err != nil {
		return err
	}
	b.findSituations()
	if err := b.meter.Check(0, need(len(b.situations))); err != nil {
		return err
	}
	b.findOrders()
	b.eachSet(b.findLinks)
	b.packed = make([]byte, tableBytes(b.cells, k))
	n := len(b.situations) * b.words
	b.seen, b.last, b.next = make([]uint64, n), make([]uint64, n), make([]uint64, n)

	var home uint64
	for _, cell := range b.homes {
		home |= 1 << cell
	}
	// The labels are in order at home, which has rank 0.
	goal := int(b.situationOf(home, blank)) * b.words
	b.seen[goal], b.last[goal] = 1, 1
	for depth := 1; slices.ContainsFunc(b.last, func(w uint64) bool { return w != 0 }); depth++ {
		b.eachSet(func(set int) { b.advance(set, depth) })
		b.last, b.next = b.next, b.last
		if err := b.meter.Ctx.Err(); err != nil {
			return err
		}
		b.report(b.filled.Load())
	}
	return b.meter.Ctx.Err()
}

// eachSet calls do for the rank of every set, on all cores, until the context ends.
func (b *tableBuilder) eachSet(do func(set int)) {
	const chunk = 32
	parallel.For((len(b.sets)+chunk-1)/chunk, func(i int) {
		for set := i * chunk; set < min((i+1)*chunk, len(b.sets)) && b.meter.Ctx.Err() == nil; set++ {
			do(set)
		}
	})
}

func (b *tableBuilder) findSituations() {
	all := uint64(1)<<b.cells - 1
	b.first = []int32{0}
	// Gosper's hack gives the sets in ascending order, which is that of their ranks.
	for set := uint64(1)<<len(b.homes) - 1; set <= all; {
		for free := all &^ set; free != 0; {
			region := b.flood(free&-free, free)
			b.situations, free = append(b.situations, situation{region: region}), free&^region
		}
		b.sets, b.first = append(b.sets, set), append(b.first, int32(len(b.situations)))
		carried := set + set&-set
		set = carried | (set^carried)>>2>>bits.TrailingZeros64(set)
	}
}

// flood returns the cells of free that are connected to those of fresh.
func (b *tableBuilder) flood(fresh, free uint64) (region uint64) {
	for ; fresh != 0; fresh &^= region {
		cell := bits.TrailingZeros64(fresh)
		region |= 1 << cell
		for _, near := range b.neighbours[cell] {
			fresh |= 1 << near & free
		}
	}
	return region
}

func (b *tableBuilder) situationOf(cells uint64, blank int) int32 {
	set, _ := index(cells, new([cellRoom]uint8))
	s := b.first[set]
	for b.situations[s].region>>blank&1 == 0 {
		s++
	}
	return s
}

func (b *tableBuilder) findLinks(set int) {
	cells := b.sets[set]
	for s := b.first[set]; s < b.first[set+1]; s++ {
		here := &b.situations[s]
		for j, rest := uint8(0), cells; rest != 0; j, rest = j+1, rest&(rest-1) {
			cell := bits.TrailingZeros64(rest)
			for _, blank := range b.neighbours[cell] {
				if here.region>>blank&1 != 0 { // moves are reversible
					there := cells ^ (1<<cell | 1<<blank)
					here.links = append(here.links, link{b.situationOf(there, cell), uint8(bits.OnesCount64(there & (1<<blank - 1))), j})
				}
			}
		}
	}
}

func (b *tableBuilder) findOrders() {
	k := len(b.homes)
	rank := func(order []uint8) uint16 {
		var labels [cellRoom]uint8
		copy(labels[:], order)
		_, r := index(1<<k-1, &labels)
		return uint16(r)
	}
	all := [][]uint8{nil}
	for label := range uint8(k) {
		var longer [][]uint8
		for _, order := range all {
			for at := range len(order) + 1 {
				longer = append(longer, slices.Insert(slices.Clone(order), at, label))
			}
		}
		all = longer
	}
	b.orders = make([][maxGroup]uint8, len(all))
	for _, order := range all {
		copy(b.orders[rank(order)][:], order)
	}
	for i := range k {
		for j := range k {
			for _, order := range b.orders {
				moved := order[i]
				b.shifted[i][j] = append(b.shifted[i][j], rank(slices.Insert(slices.Delete(order[:k], i, i+1), j, moved)))
			}
		}
	}
}

func (b *tableBuilder) ordersOf(all []uint64, s int32) []uint64 {
	return all[int(s)*b.words:][:b.words]
}

// advance finds the states of a set that are depth moves from the goal.
func (b *tableBuilder) advance(set, depth int) {
	for s := b.first[set]; s < b.first[set+1]; s++ {
		next := b.ordersOf(b.next, s)
		clear(next)
		for _, l := range b.situations[s].links {
			shifted := b.shifted[l.i][l.j]
			for w, word := range b.ordersOf(b.last, l.from) {
				if l.i == l.j { // as for every sideways move
					next[w] |= word
					continue
				}
				for ; word != 0; word &= word - 1 {
					order := shifted[w*64+bits.TrailingZeros64(word)]
					next[order/64] |= 1 << (order % 64)
				}
			}
		}
	}
	// An entry takes the least depth of any region.
	filled := 0
	for w := range b.words {
		var known, fresh uint64
		for s := int(b.first[set]); s < int(b.first[set+1]); s++ {
			at := s*b.words + w
			b.next[at] &^= b.seen[at]
			known, fresh = known|b.seen[at], fresh|b.next[at]
			b.seen[at] |= b.next[at]
		}
		for fresh &^= known; fresh != 0; fresh &= fresh - 1 {
			b.store(set, w*64+bits.TrailingZeros64(fresh), depth)
			filled++
		}
	}
	if filled > 0 {
		b.filled.Add(int64(filled))
	}
}

func (b *tableBuilder) store(set, order, depth int) {
	for i, cells := 0, b.sets[set]; cells != 0; i, cells = i+1, cells&(cells-1) {
		depth -= int(b.distances[bits.TrailingZeros64(cells)][b.homes[b.orders[order][i]]])
	}
	b.packed[set*(b.block/2)+order/2] |= byte(min(depth/2, 15)) << (order % 2 * 4)
}
