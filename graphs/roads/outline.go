package roads

import (
	"context"
	"encoding/json"
	"math"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/sphere"
)

// MarshalJSON writes the outline as a GeoJSON feature, whose properties are seconds, unless that
// is +Inf, and from_distance.
func (iso Isochrone) MarshalJSON() ([]byte, error) {
	type ring = [][2]float64
	polygons := make([][]ring, len(iso.Outline))
	for i, places := range iso.Outline {
		polygons[i] = []ring{nil}
		for _, p := range places {
			polygons[i][0] = append(polygons[i][0], [2]float64{p.Lon, p.Lat})
		}
	}
	geometry := map[string]any{"type": "MultiPolygon", "coordinates": polygons}
	if len(polygons) == 1 {
		geometry = map[string]any{"type": "Polygon", "coordinates": polygons[0]}
	}
	properties := map[string]float64{"from_distance": iso.From.Distance}
	if !math.IsInf(iso.Seconds, 1) {
		properties["seconds"] = iso.Seconds
	}
	return json.Marshal(map[string]any{"type": "Feature", "geometry": geometry, "properties": properties})
}

// A flatMap has roads as straight lines in latitude and longitude.
type flatMap struct {
	*layout
	centre float64 // a longitude near which they do not jump at the date line
	lines  [][2]geo.LatLon
}

// addSpan adds the part of a road from one spot to a later one.
func (m *flatMap) addSpan(from, to spot) {
	metres := m.metresTo(from.road, from.segment)
	for segment := from.segment; segment <= to.segment; segment++ {
		whole := m.metresOf(segment)
		first := min(max(from.metres-metres, 0), whole)
		last := max(to.metres-metres, 0)
		m.addArc(segment, [2]float64{0, whole}, [2]float64{first, last})
		metres += whole
	}
}

// addArc adds what is wanted of a part of a segment, where both are in metres along that. It halves
// an arc that would not look straight, in the same way whatever is wanted.
func (m *flatMap) addArc(segment int32, part, wanted [2]float64) {
	const straightDegrees, straightMetres = 0.05, 1
	if wanted[1] < part[0] || wanted[0] > part[1] {
		return
	}
	a, b := m.placeAt(segment, part[0]), m.placeAt(segment, part[1])
	a.Lon = m.centre + math.Remainder(a.Lon-m.centre, 360)
	rise, run, length := b.Lat-a.Lat, math.Remainder(b.Lon-a.Lon, 360), part[1]-part[0]
	if max(math.Abs(rise), math.Abs(run)) > straightDegrees && length > straightMetres {
		middle := part[0] + length/2
		m.addArc(segment, [2]float64{part[0], middle}, wanted)
		m.addArc(segment, [2]float64{middle, part[1]}, wanted)
		return
	}
	line := [2]geo.LatLon{a, a}
	for i, metres := range wanted {
		if metres > part[0] && length > 0 {
			share := min((metres-part[0])/length, 1)
			line[i] = geo.LatLon{Lat: a.Lat + float64(share*rise), Lon: a.Lon + float64(share*run)}
		}
	}
	m.lines = append(m.lines, line)
}

// placeAt returns the place that is some metres along a segment.
func (y *layout) placeAt(segment int32, metres float64) (place geo.LatLon) {
	switch metres {
	case 0:
		return y.places[segment]
	case y.metresOf(segment):
		return y.places[segment+1]
	}
	p := sphere.Toward(&y.points[segment], &y.points[segment+1], metres/sphere.EarthRadius)
	place.Lat, place.Lon = p.LatLon()
	return place
}

// outline returns the rings round some lines.
//
// It marks the cells that they cross, and those next to them. A cell's sides are 90° halved some
// times, so the cells of a larger outline are made of whole cells of a smaller, and it holds that.
func outline(ctx context.Context, lines [][2]geo.LatLon) ([][]geo.LatLon, error) {
	r := newRaster(lines)
	for i, line := range lines {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, err
		}
		r.markLine(line[0], line[1])
	}
	r.fillHoles()
	return r.rings(), nil
}
