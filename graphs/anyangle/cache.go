package anyangle

import (
	"image"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// openMedia are those that a path can be in. It stays in one.
var openMedia = [...]terrain.Medium{land: terrain.Land, water: terrain.Water}

// These index openMedia.
const (
	land = iota
	water
)

// A cache holds all that has been worked out from a grid.
type cache struct {
	cells    *terrain.Map
	revision atomic.Uint64 // of the cells, up to which it has followed their edits
	spaces   [len(openMedia)]*space
	edited   []image.Rectangle // memory for follow
}

func newCache(cells *terrain.Map) *cache {
	c := &cache{cells: cells}
	c.revision.Store(cells.Revision())
	for i, m := range openMedia {
		c.spaces[i] = newSpace(cells, m)
	}
	return c
}

func (c *cache) isCurrent() bool { return c.revision.Load() == c.cells.Revision() }

// follow brings the cache up to date. It reports false if so many walls have changed that a new one is better,
// which also keeps this work, that no context can stop, to a few milliseconds.
func (c *cache) follow() bool {
	const mostAreas = 1024
	c.edited = c.cells.WallEdits.AppendSince(c.edited[:0], c.revision.Load())
	if len(c.edited) > mostAreas {
		return false
	}
	for _, s := range c.spaces {
		s.follow(c.edited)
	}
	c.revision.Store(c.cells.Revision())
	return true
}

// spaceAt returns the space of an open cell.
func (c *cache) spaceAt(cell image.Point) *space {
	if c.cells.MediumAt(cell) == terrain.Water {
		return c.spaces[water]
	}
	return c.spaces[land]
}
