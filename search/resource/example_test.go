package resource_test

import (
	"context"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/search/resource"
)

type road struct {
	to            string
	toll, minutes int
}

var roads = map[string][]road{
	"home":   {{"ferry", 1, 40}, {"bridge", 2, 10}, {"work", 9, 10}},
	"bridge": {{"ferry", 1, 10}},
	"ferry":  {{"work", 1, 30}},
}

// The least toll within an hour. The label is the time used.
func ExampleFind() {
	ctx := context.Background()
	type step = resource.Step[string, int, int] // node, label, cost
	res, err := resource.Find(ctx, resource.Problem[string, int, int]{
		Start:  "home",
		IsGoal: func(town string) bool { return town == "work" },
		Extend: func(dst []step, from string, minutes, _ int) []step {
			for _, r := range roads[from] {
				if minutes+r.minutes <= 60 {
					dst = append(dst, step{To: r.to, Label: minutes + r.minutes, Cost: r.toll})
				}
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a <= b },
	})
	fmt.Println(res.Path, res.Cost, res.Labels, err)
	// Output: [home bridge ferry work] 4 [0 10 20 50] <nil>
}

// Every trade of toll against time. Time only grows, so a route that is already as slow as the last one
// found can be left out. On a large map that ends the search much sooner.
func ExampleFront() {
	type step = resource.Step[string, int, int]
	quickest := math.MaxInt
	commute := resource.Problem[string, int, int]{
		Start:  "home",
		IsGoal: func(town string) bool { return town == "work" },
		Extend: func(dst []step, from string, minutes, _ int) []step {
			for _, r := range roads[from] {
				if minutes+r.minutes < quickest {
					dst = append(dst, step{To: r.to, Label: minutes + r.minutes, Cost: r.toll})
				}
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a <= b },
	}
	for res, err := range resource.Front(context.Background(), commute) {
		if err != nil {
			fmt.Println(err)
			return
		}
		quickest = res.Labels[len(res.Labels)-1]
		fmt.Println(res.Path, "costs", res.Cost, "and takes", quickest)
	}
	// Output:
	// [home ferry work] costs 2 and takes 70
	// [home bridge ferry work] costs 4 and takes 50
	// [home work] costs 9 and takes 10
}

// The quickest trip for an electric car. The label is the charge left, and charging is a step that stays
// in a town. It adds one unit at a time, so that the search decides how long to stay.
func Example_electricCar() {
	type leg struct {
		to              string
		minutes, charge int
	}
	legs := map[string][]leg{
		"coast":   {{"hills", 50, 6}, {"plain", 60, 3}},
		"hills":   {{"capital", 40, 3}},
		"plain":   {{"capital", 70, 4}, {"charger", 5, 1}},
		"charger": {{"plain", 5, 1}},
	}
	const battery, minutesPerUnit = 6, 4

	type step = resource.Step[string, int, int]
	res, err := resource.Find(context.Background(), resource.Problem[string, int, int]{
		Start:  "coast",
		Label:  battery,
		IsGoal: func(town string) bool { return town == "capital" },
		Extend: func(dst []step, from string, charge, _ int) []step {
			for _, l := range legs[from] {
				if l.charge <= charge {
					dst = append(dst, step{To: l.to, Label: charge - l.charge, Cost: l.minutes})
				}
			}
			if from == "charger" && charge < battery {
				dst = append(dst, step{To: from, Label: charge + 1, Cost: minutesPerUnit})
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a >= b },
	})
	fmt.Println(res.Path, err)
	fmt.Println(res.Cost, "minutes, with the charges", res.Labels)
	// Output:
	// [coast plain charger charger charger charger plain capital] <nil>
	// 152 minutes, with the charges [6 3 2 3 4 5 4 0]
}

// Costs that depend on the hour need no label: the time is that of leaving plus what has been paid.
func Example_departureTime() {
	// The jam builds from seven to eight and clears by nine. It clears by less than a minute
	// each minute, so nobody gains by leaving later.
	motorway := func(clock int) int { return 20 + max(0, 60-max(clock-8*60, 8*60-clock))/2 }

	type step = resource.Step[string, struct{}, int]
	for _, hour := range []int{6, 8} {
		res, err := resource.Find(context.Background(), resource.Problem[string, struct{}, int]{
			Start:  "home",
			IsGoal: func(place string) bool { return place == "work" },
			Extend: func(dst []step, from string, _ struct{}, paid int) []step {
				switch from {
				case "home":
					return append(dst, step{To: "motorway", Cost: 5}, step{To: "lanes", Cost: 10})
				case "motorway":
					return append(dst, step{To: "work", Cost: motorway(hour*60 + paid)})
				}
				return append(dst, step{To: "work", Cost: 30})
			},
		})
		fmt.Println("at", hour, res.Path, res.Cost, err)
	}
	// Output:
	// at 6 [home motorway work] 25 <nil>
	// at 8 [home lanes work] 40 <nil>
}

// The cheapest way to arrive by ten, with a train at nine. The label is the clock. Waiting is part of the
// step that follows it, so that whoever is early can do all that a later traveller can.
func Example_timetable() {
	type step = resource.Step[string, int, int]
	const train, deadline = 9 * 60, 10 * 60
	res, err := resource.Find(context.Background(), resource.Problem[string, int, int]{
		Start:  "home",
		Label:  8 * 60,
		IsGoal: func(place string) bool { return place == "work" },
		Extend: func(dst []step, from string, clock, _ int) []step {
			if from == "home" {
				dst = append(dst, step{To: "station", Label: clock + 15})
			}
			if from == "station" && clock <= train {
				dst = append(dst, step{To: "work", Label: train + 40, Cost: 4})
			}
			if clock+25 <= deadline {
				dst = append(dst, step{To: "work", Label: clock + 25, Cost: 30}) // a taxi
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a <= b },
	})
	fmt.Println(res.Path, res.Cost, res.Labels, err)
	// Output: [home station work] 4 [480 495 580] <nil>
}
