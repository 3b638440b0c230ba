package geo_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/geo"
)

// This snaps two positions to a road network, and writes the route between them as GeoJSON.
func Example() {
	places := map[string]geo.LatLon{
		"harbour": {Lat: 53.10, Lon: 8.75},
		"market":  {Lat: 53.08, Lon: 8.81},
		"park":    {Lat: 53.09, Lon: 8.83},
		"island":  {Lat: 53.11, Lon: 8.74},
	}
	var b adjacency.Builder[string, int]
	b.AddUndirected("harbour", "market", 9)
	b.AddUndirected("market", "park", 4)
	b.AddNode("island")
	g, _ := b.Build()

	// The island is nearest to the first position, but no road leads there.
	index, _ := geo.NewIndex(slices.Values(g.StrongComponents()[0]), places)
	start, _, _ := index.Nearest(geo.LatLon{Lat: 53.11, Lon: 8.74})
	goal, _, _ := index.Nearest(geo.LatLon{Lat: 53.09, Lon: 8.84})
	res, _ := g.Find(context.Background(), start, goal)

	feature, _ := geo.NewFeature(res.Path, places)
	feature.Properties["minutes"] = res.Cost
	text, _ := json.Marshal(feature)
	fmt.Println(string(text))
	// Output: {"type":"Feature","geometry":{"type":"LineString","coordinates":[[8.75,53.1],[8.81,53.08],[8.83,53.09]]},"properties":{"minutes":13}}
}

func ExampleDistance() {
	metres := geo.Distance(geo.LatLon{Lon: 179.5}, geo.LatLon{Lon: -179.5})
	fmt.Printf("%.1f km\n", metres/1000)
	// Output: 111.2 km
}
