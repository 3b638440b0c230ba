package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// A world is the polygons of a GeoJSON file (RFC 7946).
type world struct{ walkable, obstacles []navmesh.Polygon }

// A geoJSON is an object of any type, with those members that a world needs.
type geoJSON struct {
	Type        string
	Features    []geoJSON
	Geometry    *geoJSON
	Geometries  []geoJSON
	Coordinates json.RawMessage
	Properties  struct{ Obstacle bool }
}

func readWorld(r io.Reader, limits graphs.Limits) (w world, err error) {
	if r, err = text.Open(r, input.Resolve(limits).MaxBytes, nil); err != nil {
		return w, input.Fail(err)
	}
	data, err := io.ReadAll(unicode.UTF8BOM.NewDecoder().Reader(r))
	if err != nil {
		return w, input.Fail(err)
	}
	var root geoJSON
	if err := json.Unmarshal(data, &root); err != nil {
		return w, input.Errorf("not GeoJSON: %w", reword(err))
	}
	if err := w.add(&root, false); err != nil {
		return w, input.Fail(err)
	}
	if len(w.walkable) == 0 {
		return w, input.Errorf("there is no Polygon or MultiPolygon to walk on")
	}
	return w, nil
}

// reword takes this program's types out of an error of package json, and adds where it is.
func reword(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Type.Name() == "bool" {
			return fmt.Errorf(`"obstacle" must be true or false, but is a %s`, wrong.Value)
		}
		return fmt.Errorf("found an unexpected %s", wrong.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	return err
}

// add adds the polygons of an object, and passes over its points and lines.
func (w *world) add(object *geoJSON, isObstacle bool) error {
	isObstacle = isObstacle || object.Properties.Obstacle
	switch object.Type {
	case "FeatureCollection", "GeometryCollection":
		for i, member := range slices.Concat(object.Features, object.Geometries) {
			if err := w.add(&member, isObstacle); err != nil {
				return fmt.Errorf("member %d of a %s: %w", i, object.Type, err)
			}
		}
		return nil
	case "Feature":
		if object.Geometry == nil {
			return nil
		}
		return w.add(object.Geometry, isObstacle)
	case "Polygon":
		return w.addPolygons(slices.Concat([]byte("["), object.Coordinates, []byte("]")), isObstacle)
	case "MultiPolygon":
		return w.addPolygons(object.Coordinates, isObstacle)
	case "Point", "MultiPoint", "LineString", "MultiLineString":
		if isObstacle {
			return fmt.Errorf("a %s has no area, so it cannot be an obstacle", object.Type)
		}
		return nil
	}
	return fmt.Errorf("%s is not a type of GeoJSON", text.Quote(object.Type))
}

// addPolygons adds the coordinates of a MultiPolygon, without any heights.
func (w *world) addPolygons(coordinates []byte, isObstacle bool) error {
	var polygons [][][][]*float64 // so that null is not taken for 0
	if err := json.Unmarshal(coordinates, &polygons); err != nil {
		return fmt.Errorf("its coordinates are not rings of positions: %w", reword(err))
	}
	for _, rings := range polygons {
		polygon := make(navmesh.Polygon, len(rings))
		for i, ring := range rings {
			for j, position := range ring {
				if len(position) < 2 || slices.Contains(position[:2], nil) {
					return fmt.Errorf("position %d of ring %d needs two numbers", j, i)
				}
				polygon[i] = append(polygon[i], navmesh.Point{X: *position[0], Y: *position[1]})
			}
		}
		if isObstacle {
			w.obstacles = append(w.obstacles, polygon)
		} else {
			w.walkable = append(w.walkable, polygon)
		}
	}
	return nil
}
