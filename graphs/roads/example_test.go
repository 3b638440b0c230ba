package roads_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
)

var (
	quay   = geo.LatLon{Lat: 0, Lon: 0}
	market = geo.LatLon{Lat: 0, Lon: 0.01}
	church = geo.LatLon{Lat: 0.01, Lon: 0.01}
	mill   = geo.LatLon{Lat: 0.005, Lon: 0.015}
)

// village returns a network in which one who comes from the quay may not turn left at the market.
func village() *roads.Network {
	streets := []roads.Road{
		{From: 1, To: 2, Shape: []geo.LatLon{quay, market}, Forward: 80, Backward: 80},
		{From: 2, To: 3, Shape: []geo.LatLon{market, church}, Forward: 80, Backward: 80},
		{From: 2, To: 3, Shape: []geo.LatLon{market, mill, church}, Forward: 95, Backward: math.Inf(1)},
	}
	bans := [][]roads.Leg{{{Road: 0}, {Road: 1}}}
	n, err := roads.Build(context.Background(), streets, bans, &roads.Options{UTurn: 30})
	if err != nil {
		log.Fatal(err)
	}
	return n
}

func Example() {
	house := geo.LatLon{Lat: 0.0001, Lon: 0.005}
	r, err := village().Route(context.Background(), house, church)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("walk %.0f m to road %d, then drive %.0f m in %.0f s by %v\n", r.From.Distance, r.From.Road, r.Metres, r.Seconds, r.Legs)
	// Output: walk 11 m to road 0, then drive 2129 m in 135 s by [{0 false} {2 false}]
}

func ExampleNetwork_Table() {
	table, err := village().Table(context.Background(), []geo.LatLon{quay, church}, []geo.LatLon{market, mill})
	fmt.Printf("%.0f %v\n", table, err)
	// Output: [[{80 1112} {128 1898}] [{80 1112} {128 1898}]] <nil>
}

func ExampleNetwork_WithTraffic() {
	ctx := context.Background()
	jammed, err := village().WithTraffic(ctx, map[roads.Leg]float64{{Road: 1}: 600})
	if err != nil {
		log.Fatal(err)
	}
	r, err := jammed.Route(ctx, market, church)
	fmt.Println(r.Seconds, r.Legs, err)
	// Output: 95 [{2 false}] <nil>
}

func ExampleNetwork_Alternatives() {
	routes, err := village().Alternatives(context.Background(), geo.LatLon{Lat: 0.0002, Lon: 0.01}, church, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range routes {
		fmt.Printf("%.1f s by %v\n", r.Seconds, r.Legs)
	}
	// Output:
	// 78.4 s by [{1 false}]
	// 96.6 s by [{1 true} {2 false}]
}

func ExampleNetwork_Isochrone() {
	iso, err := village().Isochrone(context.Background(), market, 40)
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range iso.Stretches {
		fmt.Printf("road %d, from %.0f to %.0f m\n", s.Road, s.From, s.To)
	}
	feature, err := json.Marshal(iso)
	fmt.Println(bytes.Contains(feature, []byte(`"type":"Polygon"`)), err)
	// Output:
	// road 0, from 556 to 1112 m
	// road 1, from 0 to 556 m
	// road 2, from 0 to 662 m
	// true <nil>
}

func ExampleRead() {
	var file bytes.Buffer
	if _, err := village().WriteTo(&file); err != nil {
		log.Fatal(err)
	}
	n, err := roads.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	r, err := n.Route(context.Background(), quay, market)
	if err != nil {
		log.Fatal(err)
	}
	r.Metres = math.Round(r.Metres)
	feature, err := json.Marshal(r)
	fmt.Println(string(feature), err)
	// Output:
	// {"type":"Feature","geometry":{"type":"LineString","coordinates":[[0,0],[0.01,0]]},"properties":{"backward":[false],"from_distance":0,"metres":1112,"roads":[0],"seconds":80,"to_distance":0}} <nil>
}
