package adjacency

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

var placeColumns = schema{
	{"name", "city", "town", "place", "node", "id"},
	{"latitude", "lat", "y"},
	{"longitude", "lon", "long", "lng", "x"},
}

// ReadCoordinates reads the places for heuristic.GreatCircle: rows of "name,
// latitude, longitude" in degrees, or a DIMACS .co file. It names nodes as [Read]
// does.
func ReadCoordinates(r io.Reader, opts *Options) (map[string]heuristic.LatLon, error) {
	if opts == nil {
		opts = new(Options)
	}
	s := text.NewScanner(r, opts.Limits)
	if opts.Separator == 0 && isDIMACS(s, "v") {
		return readCO(s, strconv.Itoa)
	}
	t, err := newRows(s, opts, placeColumns, 3)
	if err != nil {
		return nil, err
	}
	all := places[string]{}
	for {
		row, more, err := t.next()
		if err != nil {
			return nil, err
		} else if !more {
			return all.done(nil)
		}
		// Degrees are never in the thousands, so any mark is a decimal one.
		var degrees [2]float64
		for i, cell := range row[1:] {
			if degrees[i], err = new(table.Numbers).Float(t.Line, cell); err != nil {
				return nil, t.FailAtCell(cell, err)
			}
		}
		if err := all.add(s, strings.Clone(names.Compose(row[0])), degrees[0], degrees[1]); err != nil {
			return nil, t.Line.Fail(err)
		}
	}
}

// ReadDIMACSCoordinates reads a DIMACS .co file, and names nodes as [ReadDIMACS] does.
func ReadDIMACSCoordinates(r io.Reader, opts *Options) (map[int]heuristic.LatLon, error) {
	if opts == nil {
		opts = new(Options)
	}
	return readCO(text.NewScanner(r, opts.Limits), func(n int) int { return n })
}

func readCO[N comparable](s *text.Scanner, name func(int) N) (map[N]heuristic.LatLon, error) {
	all := places[N]{}
	p, err := scanDIMACS(s, "v", "p aux sp co N", func(p *problem, values []string) error {
		id, err := p.node(values[0])
		lon, lonErr := strconv.ParseInt(values[1], 10, 32)
		lat, latErr := strconv.ParseInt(values[2], 10, 32)
		if lonErr != nil || latErr != nil {
			err = fmt.Errorf("want whole millionths of a degree, but found %s", text.Quote(s.Line.Text))
		}
		return cmp.Or(err, all.add(s, name(int(id)), float64(lat)/1e6, float64(lon)/1e6))
	})
	if err == nil && p.counts != nil && p.counts[0] != len(all) {
		err = p.line.Errorf("this line declares %d nodes, but the file has %d", p.counts[0], len(all))
	}
	return all.done(err)
}

type places[N comparable] map[N]heuristic.LatLon

func (all places[N]) add(s *text.Scanner, n N, lat, lon float64) error {
	place := heuristic.LatLon{Lat: lat, Lon: lon}
	switch old, known := all[n]; {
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

func (all places[N]) done(err error) (map[N]heuristic.LatLon, error) {
	switch {
	case err != nil:
		return nil, err
	case len(all) == 0:
		return nil, input.Errorf("the file has no coordinates")
	}
	return all, nil
}
