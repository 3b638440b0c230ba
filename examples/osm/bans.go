package main

import (
	"slices"
	"strings"

	"github.com/paulmach/osm"

	"github.com/pathfinder/pathfinder/graphs/roads"
)

// addBarriers lets a car drive up to a barrier from any side, but then only turn back.
func (m *roadMap) addBarriers(barriers map[osm.NodeID]bool) {
	for road := range m.roads {
		for _, leg := range bothWays(road) {
			if barriers[m.end(leg)] && m.isOpen(leg) {
				m.allowOnly([]roads.Leg{leg}, reverse(leg))
			}
		}
	}
}

// allowOnly bans every way to go on from a path but one. That includes the U-turn.
func (m *roadMap) allowOnly(path []roads.Leg, next roads.Leg) {
	for _, exit := range m.exits[m.end(path[len(path)-1])] {
		if exit != next {
			m.bans = append(m.bans, append(slices.Clone(path), exit))
		}
	}
}

func (m *roadMap) addRestrictions(restrictions []*osm.Relation) {
	for _, r := range restrictions {
		kind := restrictionForCars(r.Tags)
		paths := m.pathsOf(r)
		switch {
		case strings.HasPrefix(kind, "no_") && len(paths) > 0:
			m.bans = append(m.bans, paths...)
			m.used++
		case strings.HasPrefix(kind, "only_") && len(paths) == 1:
			for i := 1; i < len(paths[0]); i++ {
				m.allowOnly(paths[0][:i], paths[0][i])
			}
			m.used++
		default: // to keep an only_ whose way on is missing would make a dead end of a through road
			m.skipped++
		}
	}
}

// pathsOf returns the paths that a restriction is about: one, or for a no_entry or a no_exit
// perhaps several. It has none if it is malformed, off the map, or about what no car can drive.
func (m *roadMap) pathsOf(r *osm.Relation) (paths [][]roads.Leg) {
	members := map[string]osm.Members{}
	for _, member := range r.Members {
		members[member.Role] = append(members[member.Role], member)
	}
	if len(members["via"]) == 0 {
		return nil
	}
	for _, from := range members["from"] {
		for _, to := range members["to"] {
			// If a way runs on past the via there may be two, and no telling which is meant.
			found := m.pathsBetween(from, members["via"], to)
			if from.Ref == to.Ref && strings.HasSuffix(restrictionForCars(r.Tags), "u_turn") {
				found = slices.DeleteFunc(found, isStraightOn)
			}
			if len(found) == 1 {
				paths = append(paths, found[0])
			}
		}
	}
	return paths
}

// isStraightOn reports whether a path from a way into itself goes on along that.
func isStraightOn(path []roads.Leg) bool { return len(path) == 2 && path[1] != reverse(path[0]) }

// pathsBetween returns each open path that is a leg of one way, all of a via, and a leg of another.
func (m *roadMap) pathsBetween(from osm.Member, via osm.Members, to osm.Member) (paths [][]roads.Leg) {
	for _, first := range slices.Concat(m.legsOf(from)) {
		path := m.follow(first, via)
		for _, last := range slices.Concat(m.legsOf(to)) {
			if whole := append(slices.Clone(path), last); path != nil && m.isDrivable(whole) {
				paths = append(paths, whole)
			}
		}
	}
	return paths
}

// follow returns a leg and then those of a via, or nil if the via does not begin at its end.
func (m *roadMap) follow(first roads.Leg, via osm.Members) []roads.Leg {
	path := []roads.Leg{first}
	for _, member := range via {
		at := m.end(path[len(path)-1])
		forward, backward := m.legsOf(member)
		switch {
		case member.Type == osm.TypeNode && osm.NodeID(member.Ref) == at: // it adds no legs
		case len(forward) > 0 && m.start(forward[0]) == at:
			path = append(path, forward...)
		case len(backward) > 0 && m.start(backward[0]) == at:
			path = append(path, backward...)
		default:
			return nil
		}
	}
	return path
}

// legsOf returns the legs of a way from its first node to its last, and back. Other members have none.
func (m *roadMap) legsOf(member osm.Member) (forward, backward []roads.Leg) {
	if member.Type != osm.TypeWay {
		return nil, nil
	}
	for _, road := range m.roadsOf[osm.WayID(member.Ref)] {
		forward = append(forward, roads.Leg{Road: road})
		backward = append(backward, roads.Leg{Road: road, Backward: true})
	}
	slices.Reverse(backward)
	return forward, backward
}

// isDrivable reports whether some legs are open, and each begins where the one before it ends.
func (m *roadMap) isDrivable(path []roads.Leg) bool {
	for i, leg := range path {
		if !m.isOpen(leg) || i > 0 && m.start(leg) != m.end(path[i-1]) {
			return false
		}
	}
	return true
}
