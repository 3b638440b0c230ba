package main

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/geo"
)

// makeTown returns the streets of a made-up town, with their travel times in seconds. A real
// service would call adjacency.Read and adjacency.ReadCoordinates.
func makeTown() (*adjacency.Graph[string, int], map[string]geo.LatLon, error) {
	const side = 4
	name := func(row, column int) string { return fmt.Sprintf("%c%d", 'A'+row, 1+column) }
	var streets adjacency.Builder[string, int]
	places := make(map[string]geo.LatLon)
	for row := range side {
		for column := range side {
			here := name(row, column)
			places[here] = geo.LatLon{Lat: float64(5200+row) / 100, Lon: float64(500+column) / 100}
			if column > 0 {
				streets.AddUndirected(here, name(row, column-1), 60+7*((row+column)%3)+row)
			}
			if row > 0 {
				streets.AddUndirected(here, name(row-1, column), 95+5*(row*column%4)+2*column)
			}
		}
	}
	g, err := streets.Build()
	return g, places, err
}
