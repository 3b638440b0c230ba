package navmesh

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A Polygon is some rings, of either winding, closed or not. A point that is within an odd number
// of them is inside, so a ring within another is a hole.
type Polygon [][]Point

// Options say how to build a mesh. A nil *Options is the defaults.
type Options struct {
	// Radius is that of a round agent, whose centre then never comes nearer to a wall. A gap
	// that is 2% wider than the agent lets it through, and a path is within 1% of the shortest
	// for a disc. The ends of a path may have to be up to 1% more than Radius from a corner.
	// A build is slow if hundreds of the walls' points are within a Radius of each other.
	Radius float64
	// MaxMemory limits the bytes of a build, and has the default of search.Query.MaxMemory.
	// A point takes about 400, and so does each crossing of two edges. A Radius makes six points of a right angle.
	MaxMemory int64
}

// Build returns the mesh of all that is in any walkable polygon and in no obstacle. Polygons may
// overlap, touch and cross themselves, and may have repeated points and points in line. An
// obstacle with no area is no obstacle.
//
// A point on a slanting edge is rounded to one side of it. So polygons that must meet should share
// both ends of an edge, or overlap a little.
//
// A coordinate that is NaN or beyond ±1e60 gives [search.ErrBadNode], and a ring of under three
// points, not counting one that closes it, [search.ErrBadQuery]. Build keeps neither slice.
//
// It makes a constrained Delaunay triangulation, as a rule in O(n log n) for n points and crossings.
//
// Where two edges cross, both are bent to the rounded point, so that no gap opens. That moves a slanting
// edge by up to 1e-14 of its largest coordinate.
func Build(ctx context.Context, walkable, obstacles []Polygon, opts *Options) (*Mesh, error) {
	o := new(outline)
	for i, polygon := range slices.Concat(walkable, obstacles) {
		if err := o.addPolygon(polygon, i); err != nil {
			if i < len(walkable) {
				return nil, fmt.Errorf("walkable polygon %d: %w", i, err)
			}
			return nil, fmt.Errorf("obstacle %d: %w", i-len(walkable), err)
		}
	}
	return build(ctx, o, newOverlay(len(walkable), len(obstacles)), opts)
}

func build(ctx context.Context, o *outline, rule rule, opts *Options) (*Mesh, error) {
	opts = cmp.Or(opts, new(Options))
	if isFit := opts.Radius >= 0 && opts.Radius <= largest; !isFit {
		return nil, fmt.Errorf("%w: the radius is %v", search.ErrBadQuery, opts.Radius)
	}
	if opts.MaxMemory < 0 {
		return nil, fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
	}
	meter := budget.New(ctx, 0, opts.MaxMemory)
	r, err := fill(&meter, o, rule)
	if err == nil && opts.Radius > 0 {
		r, err = fill(&meter, inset(ctx, r.rings(&meter), opts.Radius), new(winding))
	}
	if err == nil && r.hasVertexInTheOpen() { // which a Mesh may not have
		walls := new(outline)
		for _, ring := range r.rings(&meter) {
			walls.addRing(ring, 0)
		}
		r, err = fill(&meter, walls, new(winding))
	}
	if err != nil {
		return nil, err
	}
	return newMesh(&meter, r, opts.Radius)
}
