package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
)

const (
	maxAlternatives = 5
	maxCells        = 250_000
)

// A service turns requests into questions for a network, and its answers into JSON.
type service struct{ network *roads.Network }

// route gives a GeoJSON feature. With alternatives=N it gives a collection of that and up to N more.
func (s service) route(ctx context.Context, r *http.Request) ([]byte, error) {
	from, err := position(r, "from")
	if err != nil {
		return nil, err
	}
	to, err := position(r, "to")
	if err != nil {
		return nil, err
	}
	if r.URL.Query().Has("alternatives") {
		return s.alternatives(ctx, from, to, r.FormValue("alternatives"))
	}
	route, err := s.network.Route(ctx, from, to)
	if err != nil {
		return nil, err
	}
	return json.Marshal(route)
}

func (s service) alternatives(ctx context.Context, from, to geo.LatLon, count string) ([]byte, error) {
	n, err := strconv.Atoi(count)
	if err != nil || n < 0 || n > maxAlternatives {
		return nil, fmt.Errorf("%w: alternatives is %q, but must be from 0 to %d", errBadRequest, count, maxAlternatives)
	}
	routes, err := s.network.Alternatives(ctx, from, to, &ch.AlternativeOptions{MaxRoutes: 1 + n})
	if err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		Type     string        `json:"type"`
		Features []roads.Route `json:"features"`
	}{"FeatureCollection", routes})
}

// isochrone gives a GeoJSON feature: the outline of all that a car reaches in some seconds.
func (s service) isochrone(ctx context.Context, r *http.Request) ([]byte, error) {
	from, err := position(r, "from")
	if err != nil {
		return nil, err
	}
	seconds, err := strconv.ParseFloat(r.FormValue("seconds"), 64)
	if err != nil {
		return nil, fmt.Errorf("%w: seconds is %q, but must be a number", errBadRequest, r.FormValue("seconds"))
	}
	isochrone, err := s.network.Isochrone(ctx, from, seconds)
	if err != nil {
		return nil, err
	}
	return json.Marshal(isochrone)
}

// table gives seconds and metres, with a row for each start and a column for each goal.
func (s service) table(ctx context.Context, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errBadRequest, err)
	}
	var ends struct{ From, To positions }
	if err := json.Unmarshal(body, &ends); err != nil {
		if _, isMistyped := errors.AsType[*json.UnmarshalTypeError](err); isMistyped {
			err = errors.New("from and to must be lists of [lat,lon]")
		}
		return nil, fmt.Errorf("%w: %w", errBadRequest, err)
	}
	if len(ends.From) == 0 || len(ends.To) == 0 {
		return nil, fmt.Errorf("%w: from and to each need at least one [lat,lon]", errBadRequest)
	}
	if len(ends.From) > maxCells/len(ends.To) {
		return nil, fmt.Errorf("%w: a table may have %d cells", errTooLarge, maxCells)
	}
	trips, err := s.network.Table(ctx, ends.From, ends.To)
	if err != nil {
		return nil, err
	}
	seconds, metres := make([][]*float64, len(trips)), make([][]*float64, len(trips))
	for i, row := range trips {
		for _, trip := range row {
			seconds[i] = append(seconds[i], orNull(trip.Seconds))
			metres[i] = append(metres[i], orNull(trip.Metres))
		}
	}
	return json.Marshal(map[string][][]*float64{"seconds": seconds, "metres": metres})
}

// orNull is for the +Inf of a pair with no route, which JSON cannot hold.
func orNull(number float64) *float64 {
	if math.IsInf(number, 1) {
		return nil
	}
	return &number
}

// position reads a parameter that is LAT,LON. The network checks that it is on the globe.
func position(r *http.Request, name string) (geo.LatLon, error) {
	latText, lonText, _ := strings.Cut(r.FormValue(name), ",")
	lat, latErr := strconv.ParseFloat(strings.TrimSpace(latText), 64)
	lon, lonErr := strconv.ParseFloat(strings.TrimSpace(lonText), 64)
	if latErr != nil || lonErr != nil {
		return geo.LatLon{}, fmt.Errorf("%w: %s is %q, but must be LAT,LON", errBadRequest, name, r.FormValue(name))
	}
	return geo.LatLon{Lat: lat, Lon: lon}, nil
}

// positions are written [[lat,lon],...].
type positions []geo.LatLon

func (p *positions) UnmarshalJSON(text []byte) error {
	var pairs [][]*float64 // a [2]float64 would take a missing number, or null, for 0
	if err := json.Unmarshal(text, &pairs); err != nil {
		return err
	}
	*p = make(positions, len(pairs))
	for i, pair := range pairs {
		if len(pair) != 2 || pair[0] == nil || pair[1] == nil {
			return fmt.Errorf("position %d is not [lat,lon]", i)
		}
		(*p)[i] = geo.LatLon{Lat: *pair[0], Lon: *pair[1]}
	}
	return nil
}
