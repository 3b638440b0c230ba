package geo

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/sphere"
)

// A Feature is a route or a single place, which encoding/json writes as GeoJSON (RFC 7946).
// Its geometry is null for no places, a Point for one, and a LineString for more. A line
// that crosses the date line is cut there into a MultiLineString, so that a map does not
// draw it the long way round.
type Feature struct {
	Places     []LatLon
	Properties map[string]any // any values that encoding/json can write
}

// NewFeature returns the feature of a path, with an empty map of properties. A node that has
// no place on the globe gives search.ErrBadNode.
func NewFeature[N comparable](path []N, places map[N]LatLon) (Feature, error) {
	f := Feature{Places: make([]LatLon, len(path)), Properties: map[string]any{}}
	for i, n := range path {
		if _, err := sphere.Locate(places, n); err != nil {
			return Feature{}, err
		}
		f.Places[i] = places[n]
	}
	return f, nil
}

// MarshalJSON implements [json.Marshaler]. It fails if a place is not on the globe.
func (f Feature) MarshalJSON() ([]byte, error) {
	positions := make([]position, len(f.Places))
	for i, p := range f.Places {
		if _, err := sphere.At(p.Lat, p.Lon); err != nil {
			return nil, err
		}
		positions[i] = position{math.Remainder(p.Lon, 360), p.Lat}
	}
	return json.Marshal(struct {
		Type       string         `json:"type"`
		Geometry   *geometry      `json:"geometry"`
		Properties map[string]any `json:"properties"`
	}{"Feature", geometryOf(positions), f.Properties})
}

// A FeatureCollection is several features, which encoding/json writes as one GeoJSON object.
type FeatureCollection []Feature

// MarshalJSON implements [json.Marshaler].
func (c FeatureCollection) MarshalJSON() ([]byte, error) {
	features := []Feature(c)
	if features == nil {
		features = []Feature{} // GeoJSON does not allow null here
	}
	return json.Marshal(struct {
		Type     string    `json:"type"`
		Features []Feature `json:"features"`
	}{"FeatureCollection", features})
}

// A position is a place as GeoJSON has it: longitude first, and within ±180°.
type position [2]float64

func (p position) lon() float64 { return p[0] }
func (p position) lat() float64 { return p[1] }

type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"` // positions, nested as deep as the type needs
}

func geometryOf(positions []position) *geometry {
	switch len(positions) {
	case 0:
		return nil
	case 1:
		return &geometry{"Point", positions[0]}
	}
	lines := cutAtDateLine(positions)
	if len(lines) == 1 {
		return &geometry{"LineString", lines[0]}
	}
	return &geometry{"MultiLineString", lines}
}

// cutAtDateLine divides a line into parts that do not cross longitude 180°. Each step goes
// the shorter way round.
func cutAtDateLine(positions []position) [][]position {
	var lines [][]position
	line := []position{positions[0]}
	for _, to := range positions[1:] {
		from := line[len(line)-1]
		side := math.Copysign(180, from.lon())
		switch {
		case math.Abs(to.lon()) == 180:
			to = position{side, to.lat()} // touching the date line is not crossing it
		case math.Abs(to.lon()-from.lon()) > 180:
			fraction := (side - from.lon()) / (to.lon() + 2*side - from.lon())
			lat := from.lat() + float64(fraction*(to.lat()-from.lat()))
			if from.lon() != side {
				line = append(line, position{side, lat})
			}
			lines = append(lines, line)
			line = []position{{-side, lat}}
		}
		line = append(line, to)
	}
	lines = append(lines, line)
	// A route that begins on the date line may leave only its first position on one side.
	return slices.DeleteFunc(lines, func(line []position) bool { return len(line) < 2 })
}
