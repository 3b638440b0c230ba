package geo_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

const metresPerDegree = 6_371_008.8 * math.Pi / 180

func at(lat, lon float64) geo.LatLon { return geo.LatLon{Lat: lat, Lon: lon} }

var offTheGlobe = []geo.LatLon{at(90.1, 0), at(0, -361), at(math.NaN(), 0), at(0, math.Inf(1))}

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b    geo.LatLon
		degrees float64
	}{
		{at(12, 34), at(12, 34), 0},
		{at(90, 10), at(90, -100), 0},
		{at(5, 350), at(5, -10), 0},
		{at(50, 8), at(50.000001, 8), 0.000001},
		{at(89, 0), at(89, 180), 2},
		{at(0, 175), at(0, -174.9), 10.1},
		{at(0, 175), at(0, -174.8), 10.2},
		{at(45, 0), at(45, 90), 60},
		{at(0, 0), at(0, 179.999999), 179.999999},
		{at(30, 20), at(-30, -160), 180},
	} {
		want := c.degrees * metresPerDegree
		if got := geo.Distance(c.a, c.b); math.Abs(got-want) > 1e-6 || math.IsNaN(got) {
			t.Errorf("%v to %v is %v m, want %v", c.a, c.b, got, want)
		}
	}
	for _, p := range offTheGlobe {
		if !math.IsNaN(geo.Distance(p, at(0, 0))) || !math.IsNaN(geo.Distance(at(0, 0), p)) {
			t.Errorf("%v has a distance", p)
		}
	}
}

// randomPlace favours the awkward ones: the poles, the date line, a tight cluster and repeats.
func randomPlace(rng *rand.Rand) geo.LatLon {
	switch rng.IntN(5) {
	case 0:
		return at(math.Copysign(90-rng.Float64()/100, rng.NormFloat64()), 360*rng.Float64())
	case 1:
		return at(rng.NormFloat64(), math.Copysign(180-rng.Float64(), rng.NormFloat64()))
	case 2:
		return at(53+rng.Float64()*1e-13, 8+rng.Float64()*1e-13)
	case 3:
		return at(float64(rng.IntN(2)), 0)
	}
	return at(180*rng.Float64()-90, 360*rng.Float64()-180)
}

func TestNearestAgreesWithAScan(t *testing.T) {
	rng := workload.Random(1)
	for range 40 {
		nodes := rng.Perm(1 + rng.IntN(600))
		places := map[int]geo.LatLon{}
		for _, n := range nodes {
			places[n] = randomPlace(rng)
		}
		index := testkit.Must(geo.NewIndex(slices.Values(nodes), places))(t)
		for range 100 {
			position := randomPlace(rng)
			want := math.Inf(1)
			for _, n := range nodes {
				want = min(want, geo.Distance(position, places[n]))
			}
			node, metres, err := index.Nearest(position)
			if err != nil || metres != geo.Distance(position, places[node]) || metres > want+1e-6 {
				t.Fatalf("%v gave %v at %v m, %v; want %v m", position, places[node], metres, err, want)
			}
			if first := nodes[slices.IndexFunc(nodes, func(n int) bool { return places[n] == places[node] })]; node != first {
				t.Fatalf("%v gave node %d, but %d is at the same place and was given first", position, node, first)
			}
		}
	}
}

func TestBadPlaces(t *testing.T) {
	path := []string{"A"}
	index := testkit.Must(geo.NewIndex(slices.Values(path), map[string]geo.LatLon{"A": {}}))(t)
	for _, p := range offTheGlobe {
		if _, _, err := index.Nearest(p); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("the nearest to %v gave %v", p, err)
		}
		if _, err := json.Marshal(geo.Feature{Places: []geo.LatLon{p}}); err == nil {
			t.Errorf("%v was written", p)
		}
	}
	for _, places := range []map[string]geo.LatLon{nil, {"A": offTheGlobe[0]}} {
		_, indexErr := geo.NewIndex(slices.Values(path), places)
		_, featureErr := geo.NewFeature(path, places)
		if !errors.Is(indexErr, search.ErrBadNode) || !errors.Is(featureErr, search.ErrBadNode) {
			t.Errorf("%v gave %v and %v", places, indexErr, featureErr)
		}
	}
	_, nilErr := geo.NewIndex[string](nil, nil)
	_, emptyErr := geo.NewIndex(slices.Values(path[:0]), nil)
	_, _, zeroErr := new(geo.Index[string]).Nearest(at(0, 0))
	for _, err := range []error{nilErr, emptyErr, zeroErr} {
		if !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("no nodes gave %v", err)
		}
	}
}

func TestGeoJSON(t *testing.T) {
	type line = []geo.LatLon
	for _, c := range []struct {
		places   line
		geometry string
	}{
		{nil, `null`},
		{line{at(1, 350)}, `{"type":"Point","coordinates":[-10,1]}`},
		{line{at(1, 2), at(1, 2)}, `{"type":"LineString","coordinates":[[2,1],[2,1]]}`},
		{line{at(0, 170), at(1, -180), at(2, 175)}, `{"type":"LineString","coordinates":[[170,0],[180,1],[175,2]]}`},
		{line{at(0, 180), at(1, -170)}, `{"type":"LineString","coordinates":[[-180,0],[-170,1]]}`},
		{line{at(0, 179), at(4, -177)}, `{"type":"MultiLineString","coordinates":[[[179,0],[180,1]],[[-180,1],[-177,4]]]}`},
		{line{at(4, 183), at(0, 179)}, `{"type":"MultiLineString","coordinates":[[[-177,4],[-180,1]],[[180,1],[179,0]]]}`},
		{line{at(0, 170), at(5, 180), at(6, -170), at(7, -160)}, `{"type":"MultiLineString","coordinates":[[[170,0],[180,5]],[[-180,5],[-170,6],[-160,7]]]}`},
	} {
		got := testkit.Must(json.Marshal(geo.FeatureCollection{{Places: c.places}}))(t)
		if string(got) != `{"type":"FeatureCollection","features":[{"type":"Feature","geometry":`+c.geometry+`,"properties":null}]}` {
			t.Errorf("%v gave %s, want the geometry %s", c.places, got, c.geometry)
		}
	}
	if got := testkit.Must(json.Marshal(geo.FeatureCollection(nil)))(t); string(got) != `{"type":"FeatureCollection","features":[]}` {
		t.Errorf("no features gave %s", got)
	}
}
