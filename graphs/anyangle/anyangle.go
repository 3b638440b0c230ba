// Package anyangle finds true shortest paths through the open space of a grid:
// straight lines at any angle, which bend only at the corners of walls. It also
// tests line of sight, and smooths a path of cells.
//
// Cell (x,y) is the square from (x,y) to (x+1,y+1), and a path may start and end
// anywhere in an open cell or on its outline. These rules hold throughout:
//
//   - A path may touch a wall's corner and run along its edge.
//   - It may not run between two walls that share an edge, nor pass through a point
//     where two walls meet diagonally. An end on such a point belongs to the cell to
//     its south-east.
//   - All that lies off the map is wall. Where the grid's rules keep water apart
//     from land, each is a wall to the other.
//   - A path costs its length. Terrain costs and the grid's diagonal rule play no part.
//
// Whether a line touches a wall is decided exactly, for any float64 coordinates.
// Only lengths are rounded.
package anyangle

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/search"
)

// A Map is the open space of a grid. It follows the grid's edits. Any number of
// goroutines may use it, as long as none edits the grid meanwhile.
//
// A Map reads the walls, and works out which corners see each other, only where
// queries go. It remembers that, so keep one Map for a grid. The first query in each part of
// the map is about ten times slower than later ones. After a wall is built or razed, a
// corner looks again only in that direction. A change of cost makes it forget nothing.
//
// If walls change in about a thousand places between two queries, it forgets everything. It takes about a
// byte for each cell that it has read and 48 for each corner, and keeps up to 64 MiB of edges on land and as
// much on water. It works out any further edges each time that it needs them.
type Map struct {
	grid    *grid.Grid
	cache   atomic.Pointer[cache]
	mu      sync.Mutex // held while the cache follows edits
	engines sync.Pool  // of *aStar
}

// New returns the Map of g, in O(1).
func New(g *grid.Grid) *Map { return &Map{grid: g} }

type result = search.Result[Point, float64]

var errNoGrid = fmt.Errorf("%w: the map has no grid", search.ErrBadQuery)

// current returns the cache for the grid as it is now.
func (m *Map) current() (*cache, error) {
	if m == nil || m.grid == nil {
		return nil, errNoGrid
	}
	if c := m.cache.Load(); c != nil && c.isCurrent() {
		return c, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if c := m.cache.Load(); c == nil || !c.follow() {
		m.cache.Store(newCache(terrain.Of(m.grid)))
	}
	return m.cache.Load(), nil
}
