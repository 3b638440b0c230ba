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
	Properties  struct{ Obstacle json.RawMessage }
	Obstacle    json.RawMessage // which is out of place here
}

// isObstacle reads that property. A GIS may export it as a number.
func (g *geoJSON) isObstacle() (bool, error) {
	if g.Obstacle != nil {
		return false, errors.New(`"obstacle" belongs in the "properties" of a Feature`)
	}
	switch value := string(g.Properties.Obstacle); value {
	case "", "null", "false", "0":
		return false, nil
	case "true", "1":
		return true, nil
	default:
		return false, fmt.Errorf(`"obstacle" must be true or false, not %s`, text.Quote(value))
	}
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
		return fmt.Errorf("found an unexpected %s, at byte %d", wrong.Value, wrong.Offset)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	return err
}

// add adds the polygons of an object, and passes over its points and lines.
func (w *world) add(object *geoJSON, isInObstacle bool) error {
	isObstacle, err := object.isObstacle()
	if err != nil {
		return err
	}
	isObstacle = isObstacle || isInObstacle
	switch object.Type {
	case "FeatureCollection", "GeometryCollection":
		for i, member := range slices.Concat(object.Features, object.Geometries) {
			if err := w.add(&member, isObstacle); err != nil {
				return fmt.Errorf("member %d of a %s: %w", i, object.Type, err)
			}
		}
		return nil
	case "Polygon":
		return w.addPolygons(slices.Concat([]byte("["), object.Coordinates, []byte("]")), isObstacle)
	case "MultiPolygon":
		return w.addPolygons(object.Coordinates, isObstacle)
	case "Feature", "Point", "MultiPoint", "LineString", "MultiLineString":
		if object.Geometry != nil {
			return w.add(object.Geometry, isObstacle)
		}
		if isObstacle {
			return fmt.Errorf("this %s has no area, so it cannot be an obstacle", object.Type)
		}
		return nil
	}
	return fmt.Errorf("%s is not a type of GeoJSON", text.Quote(object.Type))
}

// addPolygons adds the coordinates of a MultiPolygon, without any heights.
func (w *world) addPolygons(coordinates []byte, isObstacle bool) error {
	var polygons [][][][]*float64 // so that null is not taken for 0
	if json.Unmarshal(coordinates, &polygons) != nil {
		return errors.New("its coordinates are not rings of positions, of finite numbers")
	}
	if isObstacle && len(slices.Concat(polygons...)) == 0 {
		return errors.New("it has no rings, so it cannot be an obstacle")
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
			if len(ring) < 3 || len(ring) == 3 && polygon[i][0] == polygon[i][2] {
				return fmt.Errorf("ring %d needs three corners", i)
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
