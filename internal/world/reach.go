package world

import (
	"context"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A room is a region of a floor when all its doors are shut. Each door is a room of its own.
type room struct {
	floor  int32
	region terrain.Region
}

func (w *World) roomAt(p Place) room {
	return room{floor: p.Floor, region: w.Floors[p.Floor].RegionAt(p.Point())}
}

// passages is the graph of the rooms, whose edges are links and the steps into and out of doors.
type passages struct {
	first [][]int32 // by floor and region, the index of its first passage, or 0
	all   []passage // from index 1
}

type passage struct {
	to    room
	needs uint64
	next  int32 // the index of the next from the same room, or 0
}

// find lists the passages, in time linear in them and in the regions.
func (p *passages) find(w *World) {
	p.first = resized(p.first, len(w.Floors))
	p.all = append(p.all[:0], passage{})
	for i, f := range w.Floors {
		p.first[i] = resized(p.first[i], f.RegionCount())
		clear(p.first[i])
		for k := range f.junctions.all {
			if j := &f.junctions.all[k]; j.needs != 0 {
				p.addDoor(w, f.PlaceAt(j.cell), j.needs)
			}
		}
	}
	for _, l := range w.Links {
		if needs, isOpen := w.needsOf(l); isOpen {
			p.add(w.roomAt(l.From), w.roomAt(l.To), needs)
		}
	}
}

// addDoor adds the steps into and out of a door. Other doors cannot bar the moves that connect a map.
func (p *passages) addDoor(w *World, door Place, needs uint64) {
	f := w.Floors[door.Floor]
	for moves := f.original.Masks[f.CellOf(door.Spot)] & f.Moves.Connecting; moves != 0; moves &= moves - 1 {
		beside := Place{Spot: door.Moved(terrain.FirstOf(moves), 1), Floor: door.Floor}
		both := needs | f.needs(f.CellOf(beside.Spot))
		inside, outside := w.roomAt(door), w.roomAt(beside)
		p.add(inside, outside, both)
		p.add(outside, inside, both)
	}
}

func (p *passages) add(from, to room, needs uint64) {
	first := &p.first[from.floor][from.region]
	p.all = append(p.all, passage{to: to, needs: needs, next: *first})
	*first = int32(len(p.all) - 1)
}

// resized returns a slice of n items, which begins with those that the memory of s held.
func resized[T []int32 | []bool | int32 | bool](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}

// A Reach tells exactly which places a path leads to from some starts. It spreads from room to room,
// and only as far as the questions need. The regions of its world must be up to date.
type Reach struct {
	view    View
	reached [][]bool // by floor and region
	rooms   []room   // those reached, in order
	spread  int      // how many of them have had their passages followed
}

// Reset readies r for a view, with no starts.
func (r *Reach) Reset(v View) {
	for _, room := range r.rooms {
		r.reached[room.floor][room.region] = false
	}
	r.view = v
	r.rooms = r.rooms[:0]
	r.spread = 0
	r.reached = resized(r.reached, len(v.Floors))
	for i, f := range v.Floors {
		r.reached[i] = resized(r.reached[i], f.RegionCount())
	}
}

// Release keeps only the memory.
func (r *Reach) Release() { r.view = View{} }

// AddStart adds an open place.
func (r *Reach) AddStart(p Place) { r.add(r.view.roomAt(p)) }

func (r *Reach) add(room room) {
	if reached := &r.reached[room.floor][room.region]; !*reached {
		*reached = true
		r.rooms = append(r.rooms, room)
	}
}

// Has reports whether a path leads from a start to an open place.
func (r *Reach) Has(p Place) bool {
	wanted := r.view.roomAt(p)
	reached := &r.reached[wanted.floor][wanted.region]
	if !*reached {
		r.spreadUntil(reached)
	}
	return *reached
}

// spreadUntil follows passages until a flag of r.reached is set, or there are no more.
func (r *Reach) spreadUntil(reached *bool) {
	w := r.view.World
	if r.spread == len(r.rooms) || w.IsFlat() {
		return
	}
	w.passagesUpkeep.keep(w.Revision(), func() (done bool) {
		w.passages.find(w)
		return true
	})
	for ; !*reached && r.spread < len(r.rooms); r.spread++ {
		from := r.rooms[r.spread]
		for i := w.passages.first[from.floor][from.region]; i != 0; i = w.passages.all[i].next {
			if passage := &w.passages.all[i]; passage.needs&^r.view.Keys == 0 {
				r.add(passage.to)
			}
		}
	}
}

// Separated reports whether no path leads from one cell to another.
func (v View) Separated(from, to Cell) bool {
	if !v.IsOpen(from) || !v.IsOpen(to) {
		return true
	}
	_ = v.CatchUp(context.Background()) // that context never ends
	_ = v.UpdateRegions(context.Background())
	r := reaches.Get().(*Reach)
	defer reaches.Put(r)
	defer r.Release()
	r.Reset(v)
	r.AddStart(PlaceOf(from))
	return !r.Has(PlaceOf(to))
}

var reaches = sync.Pool{New: func() any { return new(Reach) }}

// Regions returns the regions of a floor that are in reach, in order and in the memory of dst.
func (r *Reach) Regions(dst []terrain.Region, floor int32) []terrain.Region {
	r.spreadUntil(new(false))
	dst = dst[:0]
	for _, room := range r.rooms {
		if room.floor == floor {
			dst = append(dst, room.region)
		}
	}
	slices.Sort(dst)
	return dst
}
