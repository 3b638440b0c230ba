package main

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/paulmach/osm"
	"github.com/paulmach/osm/osmpbf"
	"github.com/paulmach/osm/osmxml"

	"github.com/pathfinder/pathfinder/graphs/geo"
)

// An extract is what a car needs to know of a file.
type extract struct {
	places       map[osm.NodeID]geo.LatLon // of all nodes, as they come before the ways that use them
	barriers     map[osm.NodeID]bool
	ways         []*osm.Way
	restrictions []*osm.Relation
}

// load returns the roads and the bans of a file.
func load(ctx context.Context, path string, progress func(done, total int64)) (*roadMap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	e, err := read(ctx, file, progress)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	m := newRoadMap(e)
	if len(m.roads) == 0 {
		return nil, fmt.Errorf("%s has no roads for a car", path)
	}
	m.addBarriers(e.barriers)
	m.addRestrictions(e.restrictions)
	return m, nil
}

func read(ctx context.Context, file *os.File, progress func(done, total int64)) (*extract, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	scanner, err := newScanner(ctx, file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = scanner.Close() }()

	e := &extract{places: map[osm.NodeID]geo.LatLon{}, barriers: map[osm.NodeID]bool{}}
	for count := 1; scanner.Scan(); count++ {
		e.add(scanner.Object())
		if count%10_000 == 0 {
			offset, _ := file.Seek(0, io.SeekCurrent) // a pipe has none, and shows no progress
			progress(offset, info.Size())
		}
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	progress(info.Size(), info.Size())
	return e, nil
}

func newScanner(ctx context.Context, file *os.File) (osm.Scanner, error) {
	switch strings.ToLower(filepath.Ext(file.Name())) {
	case ".pbf":
		return osmpbf.New(ctx, file, runtime.GOMAXPROCS(0)), nil
	case ".osm":
		return osmxml.New(ctx, file), nil
	case ".gz":
		text, err := gzip.NewReader(file)
		if err != nil {
			return nil, err
		}
		return osmxml.New(ctx, text), nil
	}
	return nil, errors.New("the name must end in .osm.pbf, .osm.gz or .osm")
}

func (e *extract) add(object osm.Object) {
	switch o := object.(type) {
	case *osm.Node:
		e.places[o.ID] = geo.LatLon{Lat: o.Lat, Lon: o.Lon}
		if blocksCars(o.Tags) {
			e.barriers[o.ID] = true
		}
	case *osm.Way:
		if isForCars(o.Tags) {
			e.ways = append(e.ways, o)
		}
	case *osm.Relation:
		if restrictionForCars(o.Tags) != "" {
			e.restrictions = append(e.restrictions, o)
		}
	}
}
