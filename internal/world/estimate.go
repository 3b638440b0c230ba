package world

import (
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// Estimate is a consistent heuristic for any keys. It is the greater of two bounds.
//
// One lays the floors on top of each other, and takes the distance across them, shrunk by as much as any link
// shortens it. The other is the cost of the way across an empty floor, or else of that to the nearest link,
// through the cheapest, and on from the nearest to the goal.
func (w *World) Estimate(from, goal Cell) float64 {
	if uint(from.Floor) >= uint(len(w.Floors)) || uint(goal.Floor) >= uint(len(w.Floors)) {
		return 0
	}
	w.updatePrices()
	p := &w.Prices
	here, there := w.Floors[from.Floor], w.Floors[goal.Floor]
	toLink := here.nearestEnd(from.At, here.Exits, StartOf)
	fromLink := there.nearestEnd(goal.At, there.Arrivals, EndOf)
	least := toLink + p.cheapestLink + fromLink
	if here == there {
		least = min(least, across(&here.original.Prices, from.At, goal.At))
	}
	// The conversion forbids a fused multiply-add, which differs between platforms.
	return max(least, float64(p.LinkShare*across(&p.plane, from.At, goal.At)))
}

// nearestEnd returns a lower bound on the cost between a point and an end of any of some links.
func (f *Floor) nearestEnd(p image.Point, links []*Link, end func(*Link) Place) float64 {
	const mostConsidered = 32 // beyond that, one is seldom far
	if len(links) > mostConsidered {
		return 0
	}
	least := math.Inf(1)
	for _, l := range links {
		least = min(least, across(&f.original.Prices, p, end(l).Point()))
	}
	return least
}

func across(prices *terrain.Prices, a, b image.Point) float64 {
	return prices.Estimate(terrain.Distance(a.X, b.X), terrain.Distance(a.Y, b.Y))
}
