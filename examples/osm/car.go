package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/osm"
)

// defaultSpeeds has the km/h of each class of highway that a car may use.
var defaultSpeeds = map[string]float64{
	"motorway": 100, "motorway_link": 50,
	"trunk": 80, "trunk_link": 40,
	"primary": 60, "primary_link": 30,
	"secondary": 50, "secondary_link": 25,
	"tertiary": 40, "tertiary_link": 20,
	"unclassified": 30, "residential": 25, "service": 15, "living_street": 10,
}

// carClasses are the kinds of traffic that include a car, the most specific first.
var carClasses = []string{"motorcar", "motor_vehicle", "vehicle"}

// forCars returns the value of the first key that is a prefix and one of carClasses, or else of a general key.
func forCars(tags osm.Tags, prefix, general string) string {
	for _, class := range carClasses {
		if value := tags.Find(prefix + class); value != "" {
			return value
		}
	}
	return tags.Find(general)
}

// hasAny reports whether a list such as "bus;taxi" has any of some values.
func hasAny(list string, values ...string) bool {
	return slices.ContainsFunc(strings.Split(list, ";"), func(item string) bool {
		return slices.Contains(values, strings.TrimSpace(item))
	})
}

// admitsCars reads the access tags, and returns byDefault if there are none for a car.
func admitsCars(tags osm.Tags, byDefault bool) bool {
	access := forCars(tags, "", "access")
	if access == "" || access == "unknown" {
		return byDefault
	}
	return hasAny(access, "yes", "public", "permissive", "designated", "destination", "customers")
}

// isForCars reports whether a way is a road that a car may use.
func isForCars(tags osm.Tags) bool {
	return defaultSpeeds[tags.Find("highway")] > 0 && tags.Find("area") != "yes" && admitsCars(tags, true)
}

// blocksCars reports whether a node is a barrier that a car cannot pass.
func blocksCars(tags osm.Tags) bool {
	switch tags.Find("barrier") {
	case "", "no":
		return false
	case "gate", "lift_gate", "swing_gate", "sliding_gate", "toll_booth", "border_control",
		"cattle_grid", "entrance", "height_restrictor", "sally_port", "kerb":
		return !admitsCars(tags, tags.Find("locked") != "yes")
	}
	return !admitsCars(tags, false) // a bollard, a block, a chain and the like
}

// directions reports whether a car may drive a way in the order of its nodes, and against it.
func directions(tags osm.Tags) (forward, backward bool) {
	switch forCars(tags, "oneway:", "oneway") {
	case "yes", "true", "1":
		return true, false
	case "-1", "reverse":
		return false, true
	case "no", "false", "0":
		return true, true
	case "alternating": // each side soon has its turn, as at a narrow bridge
		return true, true
	case "reversible": // it changes with the hour, so neither way is safe
		return false, false
	}
	isOneWay := tags.Find("highway") == "motorway" || hasAny(tags.Find("junction"), "roundabout", "circular")
	return true, !isOneWay
}

// speed returns the km/h of a way, "forward" or "backward". A limit that is not one sensible
// number, such as "none" or "40;60", leaves the default of its class.
func speed(tags osm.Tags, direction string) float64 {
	limit := cmp.Or(tags.Find("maxspeed:"+direction), tags.Find("maxspeed"))
	if limit == "walk" {
		limit = "7"
	}
	limit, isMiles := strings.CutSuffix(strings.TrimSuffix(limit, "km/h"), "mph")
	number, err := strconv.ParseFloat(strings.TrimSpace(limit), 64)
	if isMiles {
		number *= 1.609344
	}
	if err == nil && number >= 1 && number <= 300 {
		return number
	}
	return defaultSpeeds[tags.Find("highway")]
}

// restrictionForCars returns the kind of a relation, such as "no_left_turn", or "" if it does not bind a car.
func restrictionForCars(tags osm.Tags) string {
	kind := forCars(tags, "restriction:", "restriction")
	class, isRestriction := strings.CutPrefix(tags.Find("type"), "restriction")
	binds := class == "" || hasAny(strings.TrimPrefix(class, ":"), carClasses...) // not restriction:hgv
	if !isRestriction || !binds || hasAny(tags.Find("except"), carClasses...) || strings.HasSuffix(kind, "_on_red") {
		return ""
	}
	return kind
}
