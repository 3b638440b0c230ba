// Traffic finds a route between two addresses. Then a jam and a closure come in while other
// drivers go on asking the way, and it finds the new route and an alternative.
//
//	go run ./examples/traffic
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"sync"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
)

var (
	home = geo.LatLon{Lat: 52.0002, Lon: 5.0013}
	work = geo.LatLon{Lat: 52.0291, Lon: 5.0308}
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	network, err := roads.Build(ctx, makeTown(), nil, nil)
	if err != nil {
		return err
	}
	usual, err := network.Route(ctx, home, work)
	if err != nil {
		return err
	}
	describe("usually", usual)

	// A network never changes, so a query that has the old one just finishes with it.
	var current atomic.Pointer[roads.Network]
	current.Store(network)
	errs := make([]error, 4)
	var drivers sync.WaitGroup
	for i := range errs {
		drivers.Go(func() { _, errs[i] = current.Load().Route(ctx, home, work) })
	}
	jammed, err := network.WithTraffic(ctx, map[roads.Leg]float64{usual.Legs[1]: 400, usual.Legs[3]: math.Inf(1)})
	if err == nil {
		current.Store(jammed)
	}
	drivers.Wait()
	if err := errors.Join(append(errs, err)...); err != nil {
		return err
	}

	routes, err := current.Load().Alternatives(ctx, home, work, &ch.AlternativeOptions{MaxRoutes: 2})
	for _, route := range routes {
		describe("now", route)
	}
	return err
}

func describe(when string, r roads.Route) {
	fmt.Printf("%s %.0f s and %.0f m, by roads", when, r.Seconds, r.Metres)
	for _, leg := range r.Legs {
		fmt.Print(" ", leg.Road)
	}
	fmt.Println()
}
