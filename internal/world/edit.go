package world

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A Link is a way from one place to another, for those who hold the keys that it needs.
type Link struct {
	From, To Place
	Cost     float64
	Needs    uint64
	Index    int // in World.Links, or removed
}

const removed = -1

// StartOf returns l.From.
func StartOf(l *Link) Place { return l.From }

// EndOf returns l.To.
func EndOf(l *Link) Place { return l.To }

// AddLink adds a copy of a link.
func (w *World) AddLink(l Link) {
	l.Index = len(w.Links)
	w.Links = append(w.Links, &l)
	w.changeLists(&l, func(links []*Link) []*Link { return append(links, &l) })
}

// RemoveLink removes one link that is like the one given, and reports whether there was any.
func (w *World) RemoveLink(like Link) bool {
	from := w.Floors[like.From.Floor]
	exits := from.ExitsAt(from.CellOf(like.From.Spot))
	i := slices.IndexFunc(exits, func(l *Link) bool { return l.To == like.To && l.Cost == like.Cost && l.Needs == like.Needs })
	if i < 0 {
		return false
	}
	l := exits[i]
	w.changeLists(l, func(links []*Link) []*Link {
		return slices.DeleteFunc(links, func(other *Link) bool { return other == l })
	})

	last := w.Links[len(w.Links)-1]
	last.Index = l.Index
	w.Links[l.Index] = last
	w.Links = w.Links[:len(w.Links)-1]
	l.Index = removed
	return true
}

// changeLists applies a change to each list of a floor in which a link belongs.
func (w *World) changeLists(l *Link, change func([]*Link) []*Link) {
	from, to := w.Floors[l.From.Floor], w.Floors[l.To.Floor]
	from.Exits = change(from.Exits)
	to.Arrivals = change(to.Arrivals)

	cell := from.CellOf(l.From.Spot)
	j := *from.junctions.at(cell)
	j.exits = change(j.exits)
	from.junctions.set(cell, j)
	from.refresh(areaOf(l.From.Point()))

	cell = to.CellOf(l.To.Spot)
	j = *to.junctions.at(cell)
	j.arrivals = change(j.arrivals)
	to.junctions.set(cell, j)
	to.refresh(areaOf(l.To.Point()))
	w.edits++
}

// Lock makes a place a wall to whoever lacks one of some keys.
func (w *World) Lock(door Place, needs uint64) {
	f := w.Floors[door.Floor]
	cell := f.CellOf(door.Spot)
	j := *f.junctions.at(cell)
	if j.needs == needs {
		return
	}
	j.needs = needs
	f.junctions.set(cell, j)
	for p := range terrain.PointsIn(f.Around(areaOf(door.Point()))) {
		f.findNeedsAround(f.Cell(p))
	}
	f.refresh(areaOf(door.Point()))
	w.edits++
}

func (f *Floor) findNeedsAround(cell int32) {
	j := *f.junctions.at(cell)
	j.needsAround = 0
	for _, offset := range &f.Offsets {
		j.needsAround |= f.needs(cell + offset)
	}
	f.junctions.set(cell, j)
}
