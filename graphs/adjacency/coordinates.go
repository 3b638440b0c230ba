package adjacency

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/edgelist"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/text"
)

// ReadCoordinates reads the places for heuristic.GreatCircle: rows of "name,
// latitude, longitude" in degrees, or a DIMACS .co file. It names nodes as [Read]
// does.
func ReadCoordinates(r io.Reader, opts *Options) (map[string]heuristic.LatLon, error) {
	opts = cmp.Or(opts, new(Options))
	s := text.NewScanner(r, opts.Limits)
	if opts.Separator == 0 && isDIMACS(s, "v") {
		return readDIMACSPlaces(s, opts, strconv.Itoa)
	}
	all := places[string]{}
	add := func(name string, lat, lon float64) error {
		return all.add(s, strings.Clone(names.Compose(name)), lat, lon)
	}
	has := func(name string) bool {
		_, ok := all[names.Compose(name)]
		return ok
	}
	return all.done(edgelist.ReadPlaces(s, edgelist.Options(*opts), add, has))
}

// ReadDIMACSCoordinates reads a DIMACS .co file, and names nodes as [ReadDIMACS] does.
func ReadDIMACSCoordinates(r io.Reader, opts *Options) (map[int]heuristic.LatLon, error) {
	opts = cmp.Or(opts, new(Options))
	return readDIMACSPlaces(text.NewScanner(r, opts.Limits), opts, func(n int) int { return n })
}

func readDIMACSPlaces[N comparable](s *text.Scanner, opts *Options, name func(int) N) (map[N]heuristic.LatLon, error) {
	all := places[N]{}
	p, err := scanDIMACS(s, opts, "v", "p aux sp co N", func(p *problemLine, values []string) error {
		id, err := p.node(values[0])
		lon, lonErr := strconv.ParseInt(values[1], 10, 32)
		lat, latErr := strconv.ParseInt(values[2], 10, 32)
		if lonErr != nil || latErr != nil {
			err = fmt.Errorf("want whole millionths of a degree, but found %s", text.Quote(s.Line.Text))
		}
		return cmp.Or(err, all.add(s, name(int(id)), float64(lat)/1e6, float64(lon)/1e6))
	})
	if err == nil && p.exists() && p.nodes != len(all) {
		err = p.Errorf("this line declares %d nodes, but the file has %d", p.nodes, len(all))
	}
	return all.done(err)
}

// places collects the coordinates of a file.
type places[N comparable] map[N]heuristic.LatLon

func (all places[N]) add(s *text.Scanner, n N, lat, lon float64) error {
	place := heuristic.LatLon{Lat: lat, Lon: lon}
	old, known := all[n]
	switch {
	case math.Abs(lat) > 90 || math.Abs(lon) > 360:
		return fmt.Errorf("latitude %v, longitude %v is not on the globe", lat, lon)
	case known && old != place:
		return fmt.Errorf("%s has two places", text.Quote(fmt.Sprint(n)))
	case !known && len(all) >= s.Limits.MaxNodes:
		return input.TooLarge("MaxNodes", s.Limits.MaxNodes, "places")
	}
	all[n] = place
	return nil
}

// done returns the result of a reader that ended with err.
func (all places[N]) done(err error) (map[N]heuristic.LatLon, error) {
	if err != nil || len(all) == 0 {
		return nil, cmp.Or(err, input.Errorf("the file has no coordinates"))
	}
	return all, nil
}
