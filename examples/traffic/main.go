// Traffic is a small routing service. It snaps two positions to a road network and finds a route.
// Then it applies a traffic update and a closure while other goroutines go on querying, and prints
// the new route and an alternative as GeoJSON.
//
//	go run ./examples/traffic
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/search"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	g, places, err := makeTown()
	if err != nil {
		return err
	}
	// Between any two junctions of a strong component there is a route.
	index, err := geo.NewIndex(slices.Values(g.StrongComponents()[0]), places)
	if err != nil {
		return err
	}
	home, _, homeErr := index.Nearest(geo.LatLon{Lat: 52.0012, Lon: 4.9987})
	work, _, workErr := index.Nearest(geo.LatLon{Lat: 52.0291, Lon: 5.0308})
	if err := errors.Join(homeErr, workErr); err != nil {
		return err
	}
	trip := search.Query[string, int]{Starts: []string{home}, Goals: []string{work}, RecordEdges: true}

	s, err := newService(ctx, g)
	if err != nil {
		return err
	}
	usual, err := s.current.Load().FindQuery(ctx, trip)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "usually", usual.Cost, "seconds by", usual.Path)

	// The first road of that route jams and the last is closed, while four drivers ask the way.
	roads := g.EdgeIDs(usual)
	errs := make([]error, 4)
	var drivers sync.WaitGroup
	for i := range errs {
		drivers.Go(func() { errs[i] = s.askOften(ctx, trip) })
	}
	jamErr := s.delay(ctx, roads[0], 300)
	closureErr := s.closeRoad(ctx, roads[len(roads)-1])
	drivers.Wait()
	if err := errors.Join(append(errs, jamErr, closureErr)...); err != nil {
		return err
	}

	routes, err := s.current.Load().Alternatives(ctx, trip, &ch.AlternativeOptions{MaxRoutes: 2})
	if err != nil {
		return err
	}
	return printRoutes(routes, places)
}

func printRoutes(routes []search.Result[string, int], places map[string]geo.LatLon) error {
	var features geo.FeatureCollection
	for _, route := range routes {
		feature, err := geo.NewFeature(route.Path, places)
		if err != nil {
			return err
		}
		feature.Properties["seconds"] = route.Cost
		features = append(features, feature)
	}
	return json.NewEncoder(os.Stdout).Encode(features)
}
