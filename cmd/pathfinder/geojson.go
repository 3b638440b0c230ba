package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/search"
)

// geoJSONDrawer writes a feature for each path that was found, and then for each alternative.
func geoJSONDrawer(places map[string]geo.LatLon) drawer[string, float64] {
	write := func(w io.Writer, f findings[string, float64]) error {
		var features geo.FeatureCollection
		add := func(name string, route search.Result[string, float64]) error {
			feature, err := geo.NewFeature(route.Path, places)
			feature.Properties = map[string]any{"name": name, "cost": route.Cost, "path": route.Path}
			features = append(features, feature)
			return err
		}
		for _, o := range f.outcomes {
			if !o.hasPath() {
				continue
			}
			if err := add(o.algorithm.name, o.Result); err != nil {
				return err
			}
		}
		for _, route := range f.alternatives {
			if err := add("alternative", route); err != nil {
				return err
			}
		}
		encoded, err := json.Marshal(features)
		if err == nil {
			_, err = fmt.Fprintln(w, escape(string(encoded)))
		}
		return err
	}
	return drawer[string, float64]{write: write}
}
