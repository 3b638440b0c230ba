package roads

import (
	"context"
	"errors"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/search"
)

// A mainNetwork is the strong component of the open turn graph that has the most edges.
type mainNetwork struct {
	hasRoad []bool // whether it has either leg
	hub     int32  // any of its nodes, or none if no component has an edge
}

// findMain takes O(V+E). It is not cut short, as all later queries share it.
func (n *Network) findMain() *mainNetwork {
	g := &n.turns
	open := csr.WithRoom(int(g.nodeCount()), len(g.Heads))
	var legs []leg // by edge of that
	for node := range g.nodeCount() {
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			if n.isOpen(g.legOf(edge)) {
				open.AddEdge(g.Heads[edge], 0)
				legs = append(legs, g.legOf(edge))
			}
		}
		open.EndRow()
	}
	componentOf, count, _ := open.Components(context.Background())
	eachInnerEdge := func(visit func(tail int32, l leg)) {
		for tail := range g.nodeCount() {
			for edge := open.First[tail]; edge < open.First[tail+1]; edge++ {
				if componentOf[tail] == componentOf[open.Edges[edge].To] {
					visit(tail, legs[edge])
				}
			}
		}
	}
	sizes := make([]int, count+1)
	eachInnerEdge(func(tail int32, _ leg) { sizes[componentOf[tail]]++ })
	largest := int32(slices.Index(sizes, slices.Max(sizes)))

	main := &mainNetwork{hasRoad: make([]bool, n.roadCount()), hub: none}
	eachInnerEdge(func(tail int32, l leg) {
		if componentOf[tail] == largest {
			main.hasRoad[l.road()] = true
			main.hub = tail
		}
	})
	return main
}

// A role is that of an end of a trip.
type role string

const (
	start role = "start"
	goal  role = "goal"
)

// offFragment returns a stop as it is, unless it is cut off from the main network and that is near enough.
func (n *Network) offFragment(ctx context.Context, s stop, r role) (stop, error) {
	main := n.main()
	if main.hub == none || main.hasRoad[s.road] {
		return s, nil
	}
	hub := []numbered.End{{Node: main.hub}}
	trip := numbered.Trip{Starts: hub, Goals: hub}
	if r == start {
		trip.Starts = n.appendStarts(nil, s.spot)
	} else {
		trip.Goals = n.appendGoals(nil, s.spot)
	}
	if _, err := n.hierarchy.Cheapest(ctx, trip, nil); !errors.Is(err, search.ErrNoPath) {
		return s, err
	}
	if moved, _ := n.snapAmong(s.position, func(road int32) bool { return main.hasRoad[road] }); n.isNear(moved) {
		return moved, nil
	}
	return s, nil
}
