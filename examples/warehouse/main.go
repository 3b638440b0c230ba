// Warehouse runs a fleet of robots while orders arrive. For each order a robot fetches an item from
// beside a shelf, and brings it to one of a few packing stations.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/rand/v2"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search/agents"
)

const (
	width, height = 46, 25
	robots        = 120
	ordersPerStep = 1
)

// An order lists the stops that a robot has yet to make for it.
type order []image.Point

type warehouse struct {
	floor    *grid.Grid
	shelves  []image.Point // the cells from which items are fetched
	stations []image.Point
	rng      *rand.Rand

	fleet   *agents.Fleet[image.Point]
	jobs    [robots]order // empty for a robot that is free
	waiting []order
	packed  int
}

func newWarehouse(ctx context.Context) (*warehouse, error) {
	floor, err := grid.New(width, height, grid.Rules{Diagonal: grid.Never})
	if err != nil {
		return nil, err
	}
	w := &warehouse{floor: floor, rng: rand.New(rand.NewPCG(1, 2))}
	for y := 1; y < height; y += 2 {
		for x := 6; x+8 < width; x += 10 {
			if err := floor.Fill(image.Rect(x, y, x+8, y+1), '@'); err != nil {
				return nil, err
			}
			w.shelves = append(w.shelves, image.Pt(x+2, y+1), image.Pt(x+5, y+1))
		}
		w.stations = append(w.stations, image.Pt(0, y))
	}
	var parked []image.Point
	for robot := range robots {
		parked = append(parked, image.Pt(1+robot/height, robot%height))
	}
	w.fleet, err = agents.NewFleet(ctx, floor, parked, nil)
	return w, err
}

// step takes new orders, moves the robots, and gives a goal to each that has reached its last or is free.
func (w *warehouse) step(ctx context.Context) error {
	for range ordersPerStep {
		shelf := w.shelves[w.rng.IntN(len(w.shelves))]
		station := w.stations[w.rng.IntN(len(w.stations))]
		w.waiting = append(w.waiting, order{shelf, station})
	}
	at, err := w.fleet.Step(ctx)
	if err != nil {
		return err
	}
	for robot, job := range w.jobs {
		if len(job) > 0 && at[robot] != job[0] {
			continue
		}
		job = w.nextJob(job)
		if len(job) > 0 {
			err = w.fleet.SetGoal(robot, job[0])
		} else {
			err = w.fleet.ClearGoal(robot)
		}
		if err != nil {
			return err
		}
		w.jobs[robot] = job
	}
	return nil
}

// nextJob returns what a robot is to do after a stop of its job, or when it has none.
func (w *warehouse) nextJob(job order) order {
	if len(job) > 1 {
		return job[1:]
	}
	if len(job) == 1 {
		w.packed++
	}
	if len(w.waiting) == 0 {
		return nil
	}
	job, w.waiting = w.waiting[0], w.waiting[1:]
	return job
}

func run(ctx context.Context) error {
	w, err := newWarehouse(ctx)
	if err != nil {
		return err
	}
	for step := 1; step <= 400; step++ {
		if err := w.step(ctx); err != nil {
			return err
		}
		if step%100 == 0 {
			fmt.Printf("step %d: %d orders are packed, and %d wait for a robot\n", step, w.packed, len(w.waiting))
		}
		if step == 200 {
			// The fleet learns of the edit by itself.
			fmt.Println("a spill closes an aisle")
			if err := w.floor.Set(image.Pt(19, 12), '@'); err != nil {
				return err
			}
		}
	}
	return nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
