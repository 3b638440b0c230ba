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
	Radius float64
	// MaxMemory limits the bytes of a build, and has the default of search.Query.MaxMemory.
	// A point takes about 400, and so does each place where two edges cross.
	MaxMemory int64
}

// Build returns the mesh of all that is in any walkable polygon and in no obstacle. Polygons may
// overlap, touch and cross themselves, and may have repeated points and points in line. An
// obstacle with no area is no obstacle.
//
// A coordinate that is NaN or beyond ±1e60 gives [search.ErrBadNode], and a ring of under three
// points [search.ErrBadQuery]. Build keeps neither slice.
//
// It makes a constrained Delaunay triangulation, as a rule in O(n log n) for n points and crossings.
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
	return build(ctx, o, &overlay{firstObstacle: int32(len(walkable)), inside: make([]bool, len(walkable)+len(obstacles))}, opts)
}

// addPolygon adds a caller's polygon, if it is well formed.
func (o *outline) addPolygon(polygon Polygon, number int) error {
	for i, ring := range polygon {
		if j := slices.IndexFunc(ring, func(p Point) bool { return !p.isInRange() }); j >= 0 {
			return fmt.Errorf("%w: point %d of ring %d is %v, and not within ±%v", search.ErrBadNode, j, i, ring[j], largest)
		}
		if len(ring) > 1 && ring[0] == ring[len(ring)-1] {
			ring = ring[1:]
		}
		if len(ring) < 3 {
			return fmt.Errorf("%w: ring %d has %d points, but needs 3", search.ErrBadQuery, i, len(ring))
		}
		o.addRing(ring, number)
	}
	return nil
}

func build(ctx context.Context, o *outline, rule rule, opts *Options) (*Mesh, error) {
	opts = cmp.Or(opts, new(Options))
	if isFit := opts.Radius >= 0 && opts.Radius <= largest; !isFit {
		return nil, fmt.Errorf("%w: the radius is %v", search.ErrBadQuery, opts.Radius)
	}
	if opts.MaxMemory < 0 {
		return nil, fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
	}
	m := budget.New(ctx, 0, opts.MaxMemory)
	r, err := fill(&m, o, rule)
	if err != nil {
		return nil, err
	}
	isRounded := r.isRounded || opts.Radius > 0
	if opts.Radius > 0 {
		if r, err = fill(&m, inset(r.rings(), opts.Radius), new(winding)); err != nil {
			return nil, err
		}
	}
	// Searches rely on there being none, so the walls are then drawn again alone.
	if r.hasVertexInTheOpen() {
		walls := new(outline)
		for _, ring := range r.rings() {
			walls.addRing(ring, 0)
		}
		if r, err = fill(&m, walls, new(winding)); err != nil {
			return nil, err
		}
	}
	r.isRounded = isRounded
	return newMesh(&m, r)
}
