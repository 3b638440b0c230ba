package main

import (
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
)

// makeTown returns the streets of a made-up town. The example osm reads those of a real one.
func makeTown() (streets []roads.Road) {
	const side = 4
	place := func(junction int64) geo.LatLon {
		return geo.LatLon{Lat: float64(5200+junction/side) / 100, Lon: float64(500+junction%side) / 100}
	}
	join := func(from, to, seconds int64) {
		shape := []geo.LatLon{place(from), place(to)}
		streets = append(streets, roads.Road{From: from, To: to, Shape: shape, Forward: float64(seconds), Backward: float64(seconds)})
	}
	for junction := range int64(side * side) {
		row, column := junction/side, junction%side
		if column > 0 {
			join(junction-1, junction, 60+7*((row+column)%3)+row)
		}
		if row > 0 {
			join(junction-side, junction, 95+5*(row*column%4)+2*column)
		}
	}
	return streets
}
