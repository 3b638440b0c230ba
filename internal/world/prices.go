package world

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// Prices is what follows from the costs of all the floors and links.
type Prices struct {
	Scale            terrain.Scale // the cost of the cheapest step
	BeyondAnyPath    float64       // a cost that no path without a loop reaches
	CheapestPaidLink float64       // the least cost above 0, or +Inf

	Open int // the number of cells that are not blocked

	FitsUnits bool // whether the steps of every floor fit the Scale
	Ordered   bool // whether canonical paths suffice on every floor
	Cluttered bool // whether most open cells are on floors where jumps do not pay

	// LinkShare is the least ratio, up to 1, of a link's cost to that of walking between its ends with all the
	// floors empty and laid on top of each other.
	LinkShare float64

	plane        terrain.Prices // of the cheapest steps on any floor
	cheapestLink float64        // the least cost, or +Inf
}

func (w *World) findPrices() Prices {
	p := Prices{FitsUnits: len(w.Floors) > 0, Ordered: true}
	least := [2]float64{math.Inf(1), math.Inf(1)}
	cluttered := 0
	for _, f := range w.Floors {
		prices := &f.original.Prices
		if prices.Open == 0 {
			continue
		}
		least = [2]float64{min(least[0], prices.Least[0]), min(least[1], prices.Least[1])}
		p.BeyondAnyPath += prices.BeyondAnyPath()
		p.Ordered = p.Ordered && prices.Ordered()
		p.Open += prices.Open
		if f.original.IsCluttered() {
			cluttered += prices.Open
		}
	}
	if p.Open == 0 {
		least = [2]float64{1, 1}
	}
	p.Cluttered = cluttered > p.Open/2
	p.plane = terrain.PricesOfPlain(least)
	p.Scale = terrain.Scale(p.plane.Cheapest())
	for _, f := range w.Floors {
		prices := &f.original.Prices
		p.FitsUnits = p.FitsUnits && (prices.Open == 0 || p.Scale.Fits(prices.Dearest(), max(f.Width, f.Height)))
	}
	p.addLinks(w.Links)
	return p
}

func (p *Prices) addLinks(links []*Link) {
	p.CheapestPaidLink = math.Inf(1)
	p.cheapestLink = math.Inf(1)
	p.LinkShare = 1
	for _, l := range links {
		if math.IsInf(l.Cost, 1) {
			continue
		}
		p.BeyondAnyPath += l.Cost
		p.cheapestLink = min(p.cheapestLink, l.Cost)
		if l.Cost > 0 {
			p.CheapestPaidLink = min(p.CheapestPaidLink, l.Cost)
		}
		if span := across(&p.plane, l.From.Point(), l.To.Point()); l.Cost < span {
			const allowanceForRounding = 1 - 1e-12
			p.LinkShare = min(p.LinkShare, allowanceForRounding*l.Cost/span)
		}
	}
}

// HasFreeLink reports whether any link costs 0.
func (p *Prices) HasFreeLink() bool { return p.cheapestLink == 0 }

// UnitsOf returns the cost of a link in units. It rounds down, so that no number of links makes a path
// seem dearer than it is.
func (p *Prices) UnitsOf(l *Link) terrain.Units {
	return terrain.Units(min(l.Cost/float64(p.Scale)*float64(terrain.CheapestStep), float64(2*terrain.MaxUnits)))
}
