package main

import (
	"math"
	"slices"

	"github.com/paulmach/osm"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
)

// A roadMap is the input of roads.Build. Its junctions keep the ids of their nodes.
type roadMap struct {
	roads         []roads.Road
	bans          [][]roads.Leg
	used, skipped int // restrictions

	roadsOf map[osm.WayID][]int        // in the order of the way
	exits   map[osm.NodeID][]roads.Leg // the open legs that leave a junction
}

// newRoadMap cuts ways into roads: where they meet each other or themselves, and at barriers.
func newRoadMap(e *extract) *roadMap {
	visits := map[osm.NodeID]int{}
	for _, way := range e.ways {
		for _, node := range nodesOf(way) {
			visits[node]++
		}
	}
	m := &roadMap{roadsOf: map[osm.WayID][]int{}, exits: map[osm.NodeID][]roads.Leg{}}
	for _, way := range e.ways {
		for _, part := range e.knownParts(way) {
			start := 0
			for i := 1; i < len(part); i++ {
				if i == len(part)-1 || visits[part[i]] > 1 || e.barriers[part[i]] {
					m.addRoad(way, e.newRoad(way.Tags, part[start:i+1]))
					start = i
				}
			}
		}
	}
	return m
}

// nodesOf returns the nodes of a way, without any that is given twice in a row.
func nodesOf(way *osm.Way) []osm.NodeID { return slices.Compact(way.Nodes.NodeIDs()) }

// knownParts splits a way where it leaves the extract. To join the parts would invent a road.
func (e *extract) knownParts(way *osm.Way) [][]osm.NodeID {
	var parts [][]osm.NodeID
	var part []osm.NodeID
	for _, node := range nodesOf(way) {
		if _, isKnown := e.places[node]; isKnown {
			part = append(part, node)
		} else {
			parts, part = append(parts, part), nil
		}
	}
	return append(parts, part)
}

func (e *extract) newRoad(tags osm.Tags, nodes []osm.NodeID) roads.Road {
	road := roads.Road{From: int64(nodes[0]), To: int64(nodes[len(nodes)-1]), Forward: math.Inf(1), Backward: math.Inf(1)}
	metres := 0.0
	for i, node := range nodes {
		road.Shape = append(road.Shape, e.places[node])
		if i > 0 {
			metres += geo.Distance(road.Shape[i-1], road.Shape[i])
		}
	}
	const kmhPerMetreASecond = 3.6
	forward, backward := directions(tags)
	if forward {
		road.Forward = kmhPerMetreASecond * metres / speed(tags, "forward")
	}
	if backward {
		road.Backward = kmhPerMetreASecond * metres / speed(tags, "backward")
	}
	return road
}

func (m *roadMap) addRoad(way *osm.Way, road roads.Road) {
	id := len(m.roads)
	m.roads = append(m.roads, road)
	m.roadsOf[way.ID] = append(m.roadsOf[way.ID], id)
	for _, leg := range bothWays(id) {
		if m.isOpen(leg) {
			m.exits[m.start(leg)] = append(m.exits[m.start(leg)], leg)
		}
	}
}

func bothWays(road int) []roads.Leg { return []roads.Leg{{Road: road}, {Road: road, Backward: true}} }

func reverse(leg roads.Leg) roads.Leg { return roads.Leg{Road: leg.Road, Backward: !leg.Backward} }

func (m *roadMap) isOpen(leg roads.Leg) bool {
	if leg.Backward {
		return !math.IsInf(m.roads[leg.Road].Backward, 1)
	}
	return !math.IsInf(m.roads[leg.Road].Forward, 1)
}

func (m *roadMap) start(leg roads.Leg) osm.NodeID {
	if leg.Backward {
		return osm.NodeID(m.roads[leg.Road].To)
	}
	return osm.NodeID(m.roads[leg.Road].From)
}

func (m *roadMap) end(leg roads.Leg) osm.NodeID { return m.start(reverse(leg)) }
