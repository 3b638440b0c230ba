package roads

import (
	"context"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/numbered"
)

// Table returns the trip of [Network.Route] from each of some positions to each of others, up to
// rounding. It takes one small search for each position, on all cores. A position that cannot be
// snapped fails the whole table, with an error that gives its index.
func (n *Network) Table(ctx context.Context, from, to []geo.LatLon) ([][]Trip, error) {
	if err := n.check(ctx); err != nil {
		return nil, err
	}
	rows, err := n.newAxis(ctx, from, start)
	if err != nil {
		return nil, err
	}
	columns, err := n.newAxis(ctx, to, goal)
	if err != nil {
		return nil, err
	}
	trips := make([][]Trip, len(rows.stops))
	err = n.hierarchy.Table(ctx, rows.ends, columns.ends, func(row int, costs, lengths []float64) {
		trips[row] = n.tripsFrom(rows.stops[row], columns.stops, costs, lengths)
	})
	if err != nil {
		return nil, err
	}
	for row := range from {
		for column := range to {
			if math.IsInf(trips[row][column].Seconds, 1) {
				trips[row][column] = trips[rows.offFragment[row]][columns.offFragment[column]]
			}
		}
	}
	for row := range from {
		trips[row] = trips[row][:len(to):len(to)]
	}
	return trips[:len(from):len(from)], nil
}

// An axis is the rows or the columns of a table: a stop for each position, and then another for
// each of those that is on a fragment.
type axis struct {
	stops       []stop
	ends        [][]numbered.End // by stop
	offFragment []int            // by position: the stop to use if its own has no route
}

func (n *Network) newAxis(ctx context.Context, positions []geo.LatLon, r role) (*axis, error) {
	main, err := n.main(ctx)
	if err != nil {
		return nil, err
	}
	a := &axis{stops: make([]stop, len(positions)), offFragment: make([]int, len(positions))}
	for i, position := range positions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s, err := n.snap(position)
		if err != nil {
			return nil, badEnd(fmt.Sprint(r, " ", i), err)
		}
		a.stops[i] = s
		a.offFragment[i] = i
		if moved := n.offFragment(main, s, r); moved != s {
			a.offFragment[i] = len(a.stops)
			a.stops = append(a.stops, moved)
		}
	}
	for _, s := range a.stops {
		a.ends = append(a.ends, n.appendEnds(make([]numbered.End, 0, 2), s.spot, r))
	}
	return a, nil
}

// tripsFrom returns a row of a table, given the cost and the length of each path by way of junctions.
func (n *Network) tripsFrom(from stop, goals []stop, costs, lengths []float64) []Trip {
	trips := make([]Trip, len(goals))
	for i, cost := range costs {
		trips[i] = noTrip
		if !math.IsInf(cost, 1) {
			trips[i] = Trip{Seconds: max(cost-float64(tieBreak*lengths[i]), 0), Metres: lengths[i]}
		}
		if goals[i].road != from.road {
			continue
		}
		if _, direct := n.direct(from.spot, goals[i].spot); costOf(direct) <= cost {
			trips[i] = direct
		}
	}
	return trips
}
